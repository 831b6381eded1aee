//! What a host may ask of the core, by name, with arguments and results as JSON.

#[cfg(feature = "source")]
mod full;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::api::{self, File, FixOptions, FormatOptions, Report, Scope};
use crate::drift::questions;
use crate::engine::{baseline, config, selection};
use crate::limits::MAX_FILE_BYTES;
use crate::surface::{clients, select, setup};
use crate::syntax::plain::Plain;
use crate::text::sanitize::sanitize;
use crate::{report, rules};

/// Reads JSON; an error names the place in it, under the name `root`.
pub fn argument<T: DeserializeOwned>(root: &str, json: &str) -> Result<T, String> {
    serde_json::from_str(json).map_err(|error| describe(&error, root, json))
}

/// serde_path_to_error would do this, at the price of a second copy of every deserializer in the WebAssembly.
fn describe(error: &serde_json::Error, root: &str, json: &str) -> String {
    let text = error.to_string();
    let cause = text.rsplit_once(" at line ").map_or(&*text, |(cause, _)| cause);
    let line_start: usize = json.split_inclusive('\n').take(error.line().saturating_sub(1)).map(str::len).sum();
    // The column is that of the value's last byte or, for a container of the wrong type, of the byte before it.
    let is_at_container = cause.starts_with("invalid type: map") || cause.starts_with("invalid type: sequence");
    let offset = (line_start + error.column() + usize::from(is_at_container)).saturating_sub(1);
    let path = crate::syntax::json::parse(json).map(|value| value.path_to(offset)).unwrap_or_default();
    format!("{}: {cause}", format!("{root}{path}").trim_matches('.'))
}

fn json(value: &impl Serialize) -> Result<String, String> {
    serde_json::to_string(value).map_err(|error| error.to_string())
}

#[derive(Deserialize)]
struct WithReport<T> {
    report: Report,
    #[serde(default)]
    options: T,
}

#[derive(Deserialize)]
struct Select {
    paths: Vec<String>,
    scope: Scope,
}

/// What an operation is given. Results that are not text go to `outputs`.
struct Request<'a> {
    given: &'a str,
    files: &'a [File],
    outputs: &'a mut Vec<Vec<u8>>,
}

impl Request<'_> {
    fn only_file(&self) -> Result<&File, &'static str> {
        self.files.first().ok_or("a file is needed")
    }
}

type Operation = fn(Request) -> Result<String, String>;

/// A table keeps them apart in the WebAssembly, where a function is compiled whole at its first call.
const OPERATIONS: &[(&str, Operation)] = &[
    ("lint", |Request { given, files, .. }| json(&crate::lint_surface(files, &argument("options", given)?)?)),
    ("inspect", |Request { given, files, .. }| json(&crate::inspect_surface(files, &argument("options", given)?)?)),
    ("format", |Request { given, files, .. }| {
        let WithReport::<FormatOptions> { report, options } = argument("", given)?;
        Ok(crate::format_report(&report, files, &options))
    }),
    ("fix", |Request { given, files, outputs }| {
        let WithReport::<FixOptions> { report, options } = argument("", given)?;
        let changed;
        (changed, *outputs) = crate::apply_fixes(files, &report, &options).into_iter().unzip::<_, _, Vec<_>, _>();
        json(&changed)
    }),
    ("baseline", |Request { given, .. }| {
        json(&baseline::create(&argument::<WithReport<FixOptions>>("", given)?.report))
    }),
    ("rules", |_| json(&rules::ALL.iter().map(|rule| report::reference::info(rule)).collect::<Vec<_>>())),
    ("resolve", |Request { given, .. }| {
        let rules = selection::resolve(&argument::<Vec<String>>("rules", given)?)?;
        json(&rules.iter().map(|rule| rule.id).collect::<Vec<_>>())
    }),
    ("select", |Request { given, .. }| {
        let Select { paths, scope } = argument("", given)?;
        json(&select::select(&api::Tree { paths, ..api::Tree::default() }, &scope))
    }),
    ("hasSetup", |Request { given, .. }| {
        json(&argument::<Vec<String>>("paths", given)?.iter().any(|path| setup::is_part(path)))
    }),
    ("questions", |Request { given, files, .. }| json(&questions::of_files(files, &argument("options", given)?)?)),
    ("json", |request| config::with_data(request.only_file()?, |value| Ok(json(&Plain::verbatim(value))))?),
    ("decode", |request| Ok(request.only_file()?.text()?.to_owned())),
    ("sanitize", |Request { given, .. }| Ok(sanitize(&argument::<String>("text", given)?))),
    ("about", |_| {
        json(&api::About {
            version: env!("CARGO_PKG_VERSION").to_owned(),
            max_file_bytes: MAX_FILE_BYTES as u32,
            clients: clients::CLIENTS.iter().map(|client| client.id.to_owned()).collect(),
        })
    }),
];

/// An `Err` says which argument is wrong.
pub fn run(operation: &str, given: &str, files: &[File], outputs: &mut Vec<Vec<u8>>) -> Result<String, String> {
    let operations = OPERATIONS.iter();
    #[cfg(feature = "source")]
    let operations = operations.chain(full::OPERATIONS);
    let found = operations.into_iter().find(|(name, _)| *name == operation);
    let (_, perform) = found.ok_or_else(|| format!("there is no operation `{operation}`"))?;
    perform(Request { given, files, outputs })
}
