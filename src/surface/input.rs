//! The files of one run, from those that the host passed and from the options, and how each is to be read.

use std::borrow::Cow;
use std::cell::Cell;
use std::rc::Rc;

use rustc_hash::FxHashSet;

use super::file::{Content, File, Reading};
use super::imports;
use super::kind::FileKind;
use super::parse::{Treatment, may_serve_tools};
use super::tree::Tree;
use crate::api::{Role, Server, Unreadable};
use crate::syntax::{parsers, saved, source};
use crate::text::order::sort_by;
use crate::text::paths;

/// The path of findings about the project as a whole.
pub const PROJECT_PATH: &str = ".";

pub struct Input<'a> {
    pub path: Cow<'a, str>,
    pub role: Option<Role>,
    pub is_virtual: bool,
    /// It is found out by reading the others.
    pub is_imported: Cell<bool>,
    /// Owned if it comes from the options.
    file: Cow<'a, File>,
    is_catalogue: bool,
    may_define_tools: bool,
    is_named_by_source: bool,
}

impl<'a> Input<'a> {
    fn new(path: Cow<'a, str>, file: Cow<'a, File>) -> Self {
        Self {
            path,
            role: file.role,
            file,
            is_virtual: false,
            is_imported: Cell::new(false),
            is_catalogue: false,
            may_define_tools: false,
            is_named_by_source: false,
        }
    }

    fn without_disk(path: String, text: &str) -> Self {
        let file = Cow::Owned(File::from_text(&path, text));
        Self { is_virtual: true, ..Self::new(Cow::Owned(path), file) }
    }

    /// Empty if the file cannot be read.
    pub fn text(&self) -> &str {
        self.file.text().unwrap_or_default()
    }

    pub fn reading(&self, tree: &Tree) -> Rc<Reading> {
        let Self { role, is_virtual, is_catalogue, may_define_tools, is_named_by_source, .. } = *self;
        let treatment = Treatment {
            kind: kind_of(self, tree),
            role,
            is_virtual,
            is_catalogue,
            may_define_tools,
            is_named_by_source,
        };
        self.file.reading(&self.path, treatment)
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
    let failed =
        unreadable.iter().map(|Unreadable { path, reason }| (path, Cow::Owned(File::unreadable(path, reason))));
    let passed = files.into_iter().map(|file| (&file.path, Cow::Borrowed(file)));
    let mut inputs: Vec<Input> =
        passed.chain(failed).map(|(path, file)| Input::new(paths::normalise(path), file)).collect();
    let pointed: FxHashSet<_> =
        servers.iter().chain(snapshots).filter_map(|server| server.path.as_deref().map(paths::normalise)).collect();
    let is_linted_source =
        |input: &Input| input.role != Some(Role::Context) && source::languages::of(&input.path).is_some();
    let has_no_catalogue = servers.is_empty() && !inputs.iter().any(is_linted_source);
    let is_data = |input: &Input| {
        matches!(paths::extension(&input.path), "json" | "yaml" | "yml") && input.role != Some(Role::Context)
    };
    let sources = inputs.iter().filter(|input| is_linted_source(input) && parsers::if_built_in(()).is_some());
    let named: FxHashSet<String> = sources.flat_map(|input| input.file.data_named().to_vec()).collect();
    for input in &mut inputs {
        input.is_named_by_source = is_data(input) && named.contains(paths::file_name(&input.path));
        let matters = if input.role == Some(Role::Context) { has_no_catalogue } else { input.file.text().is_err() };
        let bytes = match input.file.content() {
            Content::Bytes(bytes) if input.text().is_empty() => bytes,
            _ => input.text().as_bytes(),
        };
        input.may_define_tools = matters && may_serve_tools(&input.path, bytes);
        input.is_catalogue = pointed.contains(&input.path);
    }
    let live = servers.iter().map(|server| (server, false));
    for (server, is_replaced) in live.chain(snapshots.iter().map(|snapshot| (snapshot, is_replaced(snapshot, servers))))
    {
        inputs.extend(virtual_parts(server).map(|(part, text)| Input {
            is_catalogue: part != "/instructions",
            ..Input::without_disk(virtual_path(server, is_replaced, part), text)
        }));
    }
    inputs.push(Input::without_disk(PROJECT_PATH.to_owned(), ""));
    sort_by(&mut inputs, |a, b| {
        (&a.path, a.role == Some(Role::Context)).cmp(&(&b.path, b.role == Some(Role::Context)))
    });
    inputs.dedup_by(|later, kept| later.path == kept.path);
    inputs
}

fn kind_of(input: &Input, tree: &Tree) -> FileKind {
    let kind = if input.is_virtual { FileKind::Other } else { FileKind::of_path(&input.path, tree) };
    let start = input.text().trim_start_matches(['\u{feff}', ' ', '\t', '\r', '\n']);
    let looks_like_json = start.starts_with('{')
        || start.strip_prefix('[').is_some_and(|rest| rest.trim_start().starts_with(['{', '"', ']']));
    match kind {
        FileKind::Source | FileKind::JsonLines => kind,
        _ if input.is_catalogue => FileKind::Catalogue,
        FileKind::Doc | FileKind::Other if input.is_imported.get() => {
            if imports::instructs(&input.path, input.text()) {
                FileKind::Instructions
            } else {
                FileKind::Doc
            }
        }
        FileKind::Other if input.is_virtual || input.role == Some(Role::Context) => kind,
        FileKind::Other if looks_like_json || saved::is_transcript(start) => FileKind::Json,
        // Standard input, or a README without an extension.
        FileKind::Other if matches!(paths::extension(&input.path), "" | "txt") && input.role != Some(Role::Found) => {
            FileKind::Doc
        }
        _ => kind,
    }
}
