//! What only the full build offers: all that may read source, and what no widget needs.

use serde::Deserialize;

use super::{Operation, Request, argument, json};
use crate::api;
use crate::drift::code;
use crate::engine::{config, context, selection, snapshot};
use crate::report;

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

#[derive(Deserialize)]
struct Explain {
    rule: String,
    markdown: bool,
}

#[derive(Deserialize)]
struct Context {
    options: api::Options,
    window: Option<u32>,
}

pub const OPERATIONS: &[(&str, Operation)] = &[
    ("context", |Request { given, files, .. }| {
        let Context { options, window } = argument("", given)?;
        json(&context::start_up(files, &options, window)?)
    }),
    ("config", |request| json(&config::parse(request.only_file()?)?)),
    ("explain", |Request { given, .. }| {
        let Explain { rule, markdown } = argument("", given)?;
        let pages = selection::resolve(&[rule])?.into_iter().map(|rule| report::reference::page(rule, markdown));
        Ok(pages.collect::<Vec<_>>().join("\n"))
    }),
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
