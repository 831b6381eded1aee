//! What only the full build offers: all that may read source, and what no widget needs.

use serde::Deserialize;

use super::operations::{Operation, only_file};
use super::values::{read, read_json, write, write_json};
use crate::api::{self, from_json};
use crate::drift::code;
use crate::engine::{config, context, selection, snapshot};
use crate::report;

/// It crosses as JSON, with each batch of code.
#[derive(Deserialize, Default)]
#[serde(default)]
struct Search {
    names: Vec<String>,
    scripts: Vec<String>,
    tools: Vec<String>,
    removed: Vec<String>,
}

#[derive(Deserialize)]
struct SelectCode {
    /// JSON.
    paths: String,
    r#use: api::CodeUse,
}

#[derive(Deserialize)]
struct Explain {
    rule: String,
    markdown: bool,
}

#[derive(Deserialize)]
struct Context {
    /// JSON.
    options: String,
    window: Option<u32>,
}

pub const OPERATIONS: &[(&str, Operation)] = &[
    ("context", |given, files| {
        let Context { options, window } = read(given)?;
        write(&context::start_up(files, &from_json("options", &options)?, window)?)
    }),
    ("config", |_, files| write(&config::parse(only_file(files)?)?)),
    ("explain", |given, _| {
        let Explain { rule, markdown } = read(given)?;
        let pages = selection::resolve(&[rule])?.into_iter().map(|rule| report::reference::page(rule, markdown));
        write(&pages.collect::<Vec<_>>().join("\n"))
    }),
    ("snapshot", |given, files| write(&snapshot::create(files, read_json("server", given)?)?)),
    ("selectCode", |given, _| {
        let SelectCode { paths, r#use } = read(given)?;
        let mut paths: Vec<String> = from_json("paths", &paths)?;
        paths.retain(|path| code::is_wanted(path, r#use));
        write_json(&paths)
    }),
    ("search", |given, files| {
        let Search { names, tools, removed, .. } = read_json("", given)?;
        write_json(&code::search(files, &names, &tools, &removed))
    }),
    ("definitions", |given, files| {
        let Search { names, scripts, tools, .. } = read_json("", given)?;
        write(&code::definitions(files, &names, &scripts, &tools))
    }),
    ("successor", |given, files| match files {
        [before, after] => write(&code::successor(&read::<String>(given)?, before, after)),
        _ => Err("two files are needed".to_owned()),
    }),
];
