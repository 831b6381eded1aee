//! From a file's text to its syntax tree. A file that fails here fails alone.

use super::file::BINARY;
use super::kind::{self, FileKind};
use super::{catalogue, tool_list};
use crate::api::Role;
use crate::limits::{MAX_TEXT_BYTES, too_large};
use crate::syntax::frontmatter::{self, Frontmatter};
use crate::syntax::parsers::{self, NO_PARSER};
use crate::syntax::source::{self, Scan};
use crate::syntax::{SyntaxError, Value, json, saved};
use crate::text::{Span, paths};

/// All that a file's parse depends on, besides its path and its text.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Treatment {
    /// As far as its path and its place in the project tell.
    pub kind: FileKind,
    pub role: Option<Role>,
    pub is_virtual: bool,
    /// The options say that it holds a catalogue, whatever it is called.
    pub is_catalogue: bool,
    /// It names a tool API, and that matters: it is context and nothing else says what is served, or it is no text.
    pub may_define_tools: bool,
    /// It is data, and some source has its name.
    pub is_named_by_source: bool,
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

const UNKNOWN_KIND: &str = "it is no kind of file that ax-check reads";

/// No client loads a manual, but a README is what the tools are checked against. A `.ts` file may be a video.
fn may_be_binary(path: &str, how: Treatment) -> bool {
    (how.kind == FileKind::Source && !how.may_define_tools)
        || (how.kind == FileKind::Doc && !paths::stem(path).eq_ignore_ascii_case("readme"))
}

pub fn parse<'a>(path: &str, text: Result<&'a str, &str>, how: Treatment) -> Parsed<'a> {
    let parsed = parse_by_kind(path, text, how);
    let may_be_table =
        how.is_named_by_source && !how.is_catalogue && matches!(parsed.kind, FileKind::Other | FileKind::Catalogue);
    match text.ok().filter(|_| may_be_table).and_then(|text| parsers::table(path, text)) {
        Some(scan) => Parsed { scan: Some(scan), skipped: None, ..parsed },
        None => parsed,
    }
}

fn parse_by_kind<'a>(path: &str, text: Result<&'a str, &str>, how: Treatment) -> Parsed<'a> {
    let kind = how.kind;
    let text = match text {
        Ok(text) => text,
        Err(BINARY) if may_be_binary(path, how) && how.role == Some(Role::Found) => {
            return Parsed::skipped(FileKind::Other, BINARY);
        }
        Err(cause) => return Parsed::failed(kind, SyntaxError::new(Span::default(), cause)),
    };
    if text.len() > MAX_TEXT_BYTES && (kind.is_markdown() || kind == FileKind::Source) {
        return Parsed::failed(kind, SyntaxError::new(Span::default(), too_large(MAX_TEXT_BYTES)));
    }
    match kind {
        _ if kind.is_markdown() => Parsed { frontmatter: frontmatter::parse(text), ..Parsed::new(kind) },
        FileKind::Source => parse_source(path, text, how),
        FileKind::JsonLines => parse_lines(text),
        FileKind::Json => parse_unknown_json(path, text, how),
        FileKind::Catalogue => Parsed::data(kind, saved_catalogue(text, how)),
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
        FileKind::Other if !how.is_virtual => {
            as_catalogue(text, how).unwrap_or_else(|| Parsed::skipped(kind, UNKNOWN_KIND))
        }
        _ => Parsed::new(kind),
    }
}

fn parse_toml(kind: FileKind, text: &str) -> Parsed<'_> {
    parsers::toml(text).map_or_else(|| Parsed::skipped(kind, NO_PARSER), |value| Parsed::data(kind, value))
}

fn saved_catalogue(text: &str, how: Treatment) -> Result<Value<'_>, SyntaxError> {
    // What a live server sent is judged as it is, however malformed.
    if how.is_virtual {
        return json::parse(text);
    }
    parsers::openapi(text).map_or_else(|| saved::parse(text).and_then(tool_list::among), Ok)
}

/// For a file that the user named, and whose name does not say that it is a catalogue.
fn as_catalogue<'a>(text: &'a str, how: Treatment) -> Option<Parsed<'a>> {
    let holds_tools = |root: &Value| catalogue::tool_list(root).is_some_and(|list| catalogue::holds_tools(root, list));
    let root = matches!(how.role, None | Some(Role::Named)).then(|| saved_catalogue(text, how).ok())??;
    holds_tools(&root).then(|| Parsed::data(FileKind::Catalogue, Ok(root)))
}

fn parse_unknown_json<'a>(path: &str, text: &'a str, how: Treatment) -> Parsed<'a> {
    const SURE_MARKERS: [&str; 5] =
        ["\"inputSchema\"", "\"input_schema\"", "\"mcpServers\"", "\"mcp_config\"", "server.schema.json"];
    match json::parse(text) {
        Ok(root) => {
            let catalogue =
                (saved::is_batch(root.items()) || root.has("paths")).then(|| as_catalogue(text, how)).flatten();
            catalogue.unwrap_or_else(|| match FileKind::of_json(path, &root) {
                FileKind::Other => {
                    let one_tool = tool_list::is_lone_tool(&root).then(|| as_catalogue(text, how)).flatten();
                    one_tool.unwrap_or_else(|| {
                        Parsed::skipped(FileKind::Other, "it is JSON, but no catalogue, MCP config or manifest")
                    })
                }
                kind => Parsed::data(kind, Ok(root)),
            })
        }
        // A template or a dump that a scan came across is none of our business.
        Err(_) if how.role == Some(Role::Found) && !SURE_MARKERS.iter().any(|marker| text.contains(marker)) => {
            Parsed::skipped(FileKind::Other, UNKNOWN_KIND)
        }
        Err(error) => as_catalogue(text, how).unwrap_or_else(|| Parsed::failed(FileKind::Json, error)),
    }
}

fn parse_lines(text: &str) -> Parsed<'_> {
    let mut parsed = Parsed::new(FileKind::JsonLines);
    let lines = text.trim_start_matches('\u{feff}').lines().filter(|line| !line.trim().is_empty());
    let read: Vec<_> = lines.map(|line| json::parse_within(text, Span::of(line, text))).collect();
    if !read.is_empty() && read.iter().all(|line| line.as_ref().is_ok_and(tool_list::is_lone_tool)) {
        return Parsed::data(parsed.kind, tool_list::among(read.into_iter().flatten().collect()));
    }
    for line in read {
        match line.and_then(tool_list::require) {
            Ok(value) => parsed.values.push(value),
            Err(error) => parsed.errors.push(error),
        }
    }
    if parsed.values.is_empty() && parsed.errors.is_empty() {
        Parsed::skipped(parsed.kind, "it is blank")
    } else {
        parsed
    }
}

fn parse_source<'a>(path: &str, text: &'a str, how: Treatment) -> Parsed<'a> {
    // The host leaves vendored code out of a scan, so what it found there was asked for.
    let is_foreign = kind::is_test_code(path) || (how.role.is_none() && kind::is_vendored(path));
    let is_only_searched = how.role == Some(Role::Context) && (is_foreign || !how.may_define_tools);
    if is_only_searched || (is_foreign && how.role.is_none() && !how.is_catalogue) {
        return Parsed::skipped(FileKind::Source, "tests, fixtures and vendored code are not the project's catalogue");
    }
    match parsers::scan(path, text) {
        None => Parsed::skipped(FileKind::Source, NO_PARSER),
        Some(Ok(scan)) => Parsed { scan: Some(scan), ..Parsed::new(FileKind::Source) },
        // A sketch that a scan came across is none of our business.
        Some(Err(_)) if how.role == Some(Role::Found) && !may_serve_tools(path, text.as_bytes()) => {
            Parsed::skipped(FileKind::Other, UNKNOWN_KIND)
        }
        Some(Err(error)) => Parsed::failed(FileKind::Source, error),
    }
}

pub(super) fn may_serve_tools(path: &str, bytes: &[u8]) -> bool {
    let markers = source::languages::of(path).map_or(&[][..], |language| language.markers);
    !kind::is_sample(path) && markers.iter().any(|marker| memchr::memmem::find(bytes, marker.as_bytes()).is_some())
}
