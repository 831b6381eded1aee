//! The core's tests, in one binary so that it is linked once.

mod catalogue_drift;
mod claims;
mod code_names;
mod commands;
mod descriptions;
mod design;
mod engine;
mod examples;
mod fixture;
mod frontmatter;
mod generated_input;
mod governance;
mod history;
mod limits;
mod manifests;
mod names;
mod paths;
mod properties;
mod reports;
mod repository;
mod saved_files;
mod schemas;
mod source;
mod source_go;
mod source_lists;
mod source_rust;
