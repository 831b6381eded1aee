//! The core's tests, in one binary so that it is linked once.

mod claims;
mod descriptions;
mod design;
mod engine;
mod examples;
mod fixture;
mod generated_input;
mod manifests;
mod properties;
mod reports;
mod repository;
mod saved_files;
mod schemas;
mod source;
