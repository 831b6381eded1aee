//! What may read source, and so is the full build's: making a snapshot, and searching code and its old versions.

use serde::Deserialize;

use super::{Operation, Request, argument, json};
use crate::api;
use crate::drift::code;
use crate::engine::snapshot;

#[derive(Deserialize)]
struct Search {
    names: Vec<String>,
    #[serde(default)]
    scripts: Vec<String>,
    #[serde(default)]
    tools: Vec<String>,
    #[serde(default)]
    removed: Vec<String>,
}

#[derive(Deserialize)]
struct SelectCode {
    paths: Vec<String>,
    r#use: api::CodeUse,
}

pub const OPERATIONS: &[(&str, Operation)] = &[
    ("snapshot", |Request { given, files, .. }| snapshot::create(files, argument("server", given)?)),
    ("selectCode", |Request { given, .. }| {
        let SelectCode { mut paths, r#use } = argument("", given)?;
        paths.retain(|path| code::is_wanted(path, r#use));
        json(&paths)
    }),
    ("search", |Request { given, files, .. }| {
        let Search { names, tools, removed, .. } = argument("", given)?;
        json(&code::search(files, &names, &tools, &removed))
    }),
    ("definitions", |Request { given, files, .. }| {
        let Search { names, scripts, tools, .. } = argument("", given)?;
        json(&code::definitions(files, &names, &scripts, &tools))
    }),
    ("successor", |Request { given, files, .. }| match files {
        [before, after] => json(&code::successor(&argument::<String>("name", given)?, before, after)),
        _ => Err("two files are needed".to_owned()),
    }),
];
