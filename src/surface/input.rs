//! From what the host passed to text, and from text to syntax trees. A file that fails here fails alone.

use std::borrow::Cow;

use rustc_hash::FxHashSet;

use super::kind::{self, FileKind};
use super::tree::Tree;
use crate::api::{Content, File, Role, Server, Unreadable};
use crate::limits::{MAX_FILE_BYTES, MAX_TEXT_BYTES};
use crate::syntax::frontmatter::{self, Frontmatter};
use crate::syntax::source::{self, Scan};
use crate::syntax::{SyntaxError, Value, json};
use crate::text::decode::decode;
use crate::text::order::Arrange;
use crate::text::{Span, paths};

/// The path of findings about the project as a whole.
pub const PROJECT_PATH: &str = ".";

pub struct Input<'a> {
    pub path: Cow<'a, str>,
    pub text: Cow<'a, str>,
    pub role: Option<Role>,
    pub is_virtual: bool,
    /// Why there is no text.
    failure: Option<String>,
    /// The options say that it holds a catalogue, whatever it is called.
    is_catalogue: bool,
    /// It is context, and nothing else says what is served.
    may_define_tools: bool,
}

impl<'a> Input<'a> {
    fn new(path: Cow<'a, str>, text: Result<Cow<'a, str>, String>, role: Option<Role>) -> Self {
        let (text, failure) = text.map_or_else(|cause| (Cow::Borrowed(""), Some(cause)), |text| (text, None));
        Self { path, text, role, is_virtual: false, failure, is_catalogue: false, may_define_tools: false }
    }
}

fn too_large(limit: usize) -> String {
    format!("it is larger than the limit of {} MiB", limit >> 20)
}

pub fn text_of(file: &File) -> Result<Cow<'_, str>, String> {
    match &file.content {
        Content::Text(text) if text.len() <= MAX_FILE_BYTES => Ok(Cow::Borrowed(text)),
        Content::Bytes(bytes) if bytes.len() <= MAX_FILE_BYTES => {
            decode(bytes).map(|(text, _)| text).ok_or_else(|| BINARY.to_owned())
        }
        _ => Err(too_large(MAX_FILE_BYTES)),
    }
}

/// The path under which a part of what a server sent is reported.
pub fn virtual_path(server: &Server, is_replaced: bool, part: &str) -> String {
    format!("{}:{}{part}", if is_replaced { "snapshot" } else { "mcp" }, server.name)
}

/// The parts of a server that come with the options, each with its path's suffix.
pub fn virtual_parts(server: &Server) -> impl Iterator<Item = (&'static str, &str)> {
    let tools = server.tools.as_ref().map(|tools| ("", tools.get()));
    let prompts = server.prompts.as_ref().map(|prompts| ("/prompts", prompts.get()));
    tools.into_iter().chain(prompts).chain(server.instructions.as_deref().map(|text| ("/instructions", text)))
}

pub fn is_replaced(snapshot: &Server, servers: &[Server]) -> bool {
    servers.iter().any(|server| server.name == snapshot.name)
}

/// Sorted by path, so that the order in which the host found the files changes nothing.
pub fn gather<'a>(
    files: impl IntoIterator<Item = &'a File>,
    servers: &'a [Server],
    snapshots: &'a [Server],
    unreadable: &'a [Unreadable],
) -> Vec<Input<'a>> {
    let failed = unreadable.iter().map(|file| Input::new(Cow::Borrowed(&file.path), Err(file.reason.clone()), None));
    let mut inputs: Vec<Input> = files
        .into_iter()
        .map(|file| Input::new(Cow::Borrowed(&file.path), text_of(file), file.role))
        .chain(failed)
        .collect();
    let pointed: FxHashSet<_> =
        servers.iter().chain(snapshots).filter_map(|server| server.path.as_deref().map(paths::normalise)).collect();
    let is_linted_source =
        |input: &Input| input.role != Some(Role::Context) && source::languages::of(&input.path).is_some();
    let has_no_catalogue = servers.is_empty() && !inputs.iter().any(is_linted_source);
    for input in &mut inputs {
        input.may_define_tools = has_no_catalogue && input.role == Some(Role::Context) && may_serve_tools(input);
        input.is_catalogue = pointed.contains(&paths::normalise(&input.path));
        if let Cow::Borrowed(path) = input.path {
            input.path = paths::normalise(path);
        }
    }
    let live = servers.iter().map(|server| (server, false));
    for (server, is_replaced) in live.chain(snapshots.iter().map(|snapshot| (snapshot, is_replaced(snapshot, servers))))
    {
        inputs.extend(virtual_parts(server).map(|(part, text)| Input {
            is_virtual: true,
            is_catalogue: part != "/instructions",
            ..Input::new(Cow::Owned(virtual_path(server, is_replaced, part)), Ok(Cow::Borrowed(text)), None)
        }));
    }
    inputs.push(Input { is_virtual: true, ..Input::new(Cow::Borrowed(PROJECT_PATH), Ok(Cow::Borrowed("")), None) });
    inputs.arrange_with(|a, b| (&a.path, a.role == Some(Role::Context)).cmp(&(&b.path, b.role == Some(Role::Context))));
    inputs.dedup_by(|later, kept| later.path == kept.path);
    inputs
}

pub struct Parsed<'a> {
    pub kind: FileKind,
    /// One for JSON or TOML; one a line for JSON Lines.
    pub values: Vec<Value<'a>>,
    pub frontmatter: Option<Frontmatter<'a>>,
    pub scan: Option<Scan>,
    pub errors: Vec<SyntaxError>,
    /// False if nothing of it could be read.
    pub is_readable: bool,
    /// Why it was left alone, though nothing is wrong with it.
    pub skipped: Option<&'static str>,
}

impl<'a> Parsed<'a> {
    fn new(kind: FileKind) -> Self {
        Self {
            kind,
            values: Vec::new(),
            frontmatter: None,
            scan: None,
            errors: Vec::new(),
            is_readable: true,
            skipped: None,
        }
    }

    fn failed(kind: FileKind, error: SyntaxError) -> Self {
        Self { errors: vec![error], is_readable: false, ..Self::new(kind) }
    }

    fn skipped(kind: FileKind, reason: &'static str) -> Self {
        Self { skipped: Some(reason), ..Self::new(kind) }
    }

    fn data(kind: FileKind, value: Result<Value<'a>, SyntaxError>) -> Self {
        value.map_or_else(|error| Self::failed(kind, error), |value| Self { values: vec![value], ..Self::new(kind) })
    }
}

const BINARY: &str = "it is binary, not text";
const UNKNOWN_KIND: &str = "it is no kind of file that ax-check reads";

fn kind_of(input: &Input, tree: &Tree) -> FileKind {
    let kind = if input.is_virtual { FileKind::Other } else { FileKind::of_path(&input.path, tree) };
    let start = input.text.trim_start_matches(['\u{feff}', ' ', '\t', '\r', '\n']);
    let looks_like_json = start.starts_with('{')
        || start.strip_prefix('[').is_some_and(|rest| rest.trim_start().starts_with(['{', '"', ']']));
    match kind {
        FileKind::Source | FileKind::JsonLines => kind,
        _ if input.is_catalogue => FileKind::Catalogue,
        FileKind::Other if input.is_virtual || input.role == Some(Role::Context) => kind,
        FileKind::Other if looks_like_json => FileKind::Json,
        // Standard input, or a README without an extension.
        FileKind::Other if matches!(paths::extension(&input.path), "" | "txt") && input.role != Some(Role::Found) => {
            FileKind::Doc
        }
        _ => kind,
    }
}

pub fn parse<'a>(input: &'a Input, tree: &Tree) -> Parsed<'a> {
    let (path, text, kind) = (&*input.path, &*input.text, kind_of(input, tree));
    if let Some(cause) = &input.failure {
        // No client loads a manual, a compiler takes a NUL in a string, and a `.ts` file may be a video.
        if matches!(kind, FileKind::Source | FileKind::Doc) && input.role == Some(Role::Found) && cause == BINARY {
            return Parsed::skipped(FileKind::Other, BINARY);
        }
        return Parsed::failed(kind, SyntaxError::new(Span::default(), cause));
    }
    if text.len() > MAX_TEXT_BYTES && (kind.is_markdown() || kind == FileKind::Source) {
        return Parsed::failed(kind, SyntaxError::new(Span::default(), too_large(MAX_TEXT_BYTES)));
    }
    match kind {
        _ if kind.is_markdown() => Parsed { frontmatter: frontmatter::parse(text), ..Parsed::new(kind) },
        FileKind::Source => parse_source(input),
        FileKind::JsonLines => parse_lines(text),
        FileKind::Json => parse_unknown_json(input),
        FileKind::Catalogue => Parsed::data(kind, json::parse(text).and_then(require_tool_list)),
        FileKind::McpConfig | FileKind::Pyproject if path.ends_with(".toml") => parse_toml(kind, text),
        FileKind::McpConfig if paths::ends_with(path, ".well-known/mcp.json") => {
            let root = json::parse(text);
            Parsed::data(
                if root.as_ref().is_ok_and(|root| root.has("mcpServers")) { kind } else { FileKind::ServerCard },
                root,
            )
        }
        _ if kind.is_manifest() => Parsed::data(kind, json::parse(text)),
        FileKind::Settings | FileKind::PackageJson | FileKind::SkillsLock => Parsed::data(kind, json::parse(text)),
        FileKind::Other if !input.is_virtual => Parsed::skipped(kind, UNKNOWN_KIND),
        _ => Parsed::new(kind),
    }
}

#[cfg(feature = "source")]
fn parse_toml(kind: FileKind, text: &str) -> Parsed<'_> {
    Parsed::data(kind, crate::syntax::toml::parse(text))
}

#[cfg(not(feature = "source"))]
fn parse_toml(kind: FileKind, _: &str) -> Parsed<'_> {
    Parsed::skipped(kind, "the slim build reads no TOML")
}

fn require_tool_list(root: Value) -> Result<Value, SyntaxError> {
    let version = root.get(super::catalogue::SNAPSHOT_KEY).filter(|version| version.scalar() != Some("1"));
    if let Some(version) = version {
        return Err(SyntaxError::new(version.head(), "this snapshot's format is newer than this release of ax-check"));
    }
    match super::catalogue::tool_list(&root) {
        Some(_) => Ok(root),
        None => Err(SyntaxError::new(root.head(), "it holds no list of tools")),
    }
}

fn parse_unknown_json<'a>(input: &'a Input) -> Parsed<'a> {
    const SURE_MARKERS: [&str; 5] =
        ["\"inputSchema\"", "\"input_schema\"", "\"mcpServers\"", "\"mcp_config\"", "server.schema.json"];
    match json::parse(&input.text) {
        Ok(root) => match FileKind::of_json(&input.path, &root) {
            FileKind::Other => Parsed::skipped(FileKind::Other, "it is JSON, but no catalogue, MCP config or manifest"),
            kind => Parsed::data(kind, Ok(root)),
        },
        // A template or a dump that a scan came across is none of our business.
        Err(_) if input.role == Some(Role::Found) && !SURE_MARKERS.iter().any(|marker| input.text.contains(marker)) => {
            Parsed::skipped(FileKind::Other, UNKNOWN_KIND)
        }
        Err(error) => Parsed::failed(FileKind::Json, error),
    }
}

fn parse_lines(text: &str) -> Parsed<'_> {
    let mut parsed = Parsed::new(FileKind::JsonLines);
    for line in text.trim_start_matches('\u{feff}').lines().filter(|line| !line.trim().is_empty()) {
        match json::parse_within(text, Span::of(line, text)).and_then(require_tool_list) {
            Ok(value) => parsed.values.push(value),
            Err(error) => parsed.errors.push(error),
        }
    }
    parsed
}

fn parse_source<'a>(input: &'a Input) -> Parsed<'a> {
    // The host leaves vendored code out of a scan, so what it found there was asked for.
    let is_foreign = kind::is_test_code(&input.path) || (input.role.is_none() && kind::is_vendored(&input.path));
    let is_only_searched = input.role == Some(Role::Context) && (is_foreign || !input.may_define_tools);
    if is_only_searched || (is_foreign && input.role.is_none() && !input.is_catalogue) {
        return Parsed::skipped(FileKind::Source, "tests, fixtures and vendored code are not the project's catalogue");
    }
    match source::scan(&input.path, &input.text) {
        None => Parsed::skipped(FileKind::Source, "the slim build reads no source code"),
        Some(Ok(scan)) => Parsed { scan: Some(scan), ..Parsed::new(FileKind::Source) },
        // A sketch that a scan came across is none of our business.
        Some(Err(_)) if input.role == Some(Role::Found) && !may_serve_tools(input) => {
            Parsed::skipped(FileKind::Other, UNKNOWN_KIND)
        }
        Some(Err(error)) => Parsed::failed(FileKind::Source, error),
    }
}

fn may_serve_tools(input: &Input) -> bool {
    let markers = source::languages::of(&input.path).map_or(&[][..], |language| language.markers);
    !kind::is_sample(&input.path) && markers.iter().any(|marker| input.text.contains(marker))
}
