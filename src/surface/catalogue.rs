//! Lists of tools, wherever they come from, and which of them say what is served.

use rustc_hash::{FxHashMap, FxHashSet};

use super::Files;
use super::input::{is_replaced, virtual_path};
use super::kind::FileKind;
use super::schema;
use super::tool::{self, SCHEMA_KEYS, Tool};
use super::tree::Tree;
use super::{FileId, Place, SurfaceFile, packages, source_catalogues, standing};
use crate::api::{Options, Role, Server};
use crate::syntax::Value;
use crate::syntax::parsers;
use crate::syntax::source::languages;
use crate::text::order::sort_by_key;
use crate::text::{Span, Str, paths};

/// The key under which a snapshot file holds its format's version.
pub const SNAPSHOT_KEY: &str = "axCheckSnapshot";
/// Under this key, a snapshot of source lists the tools whose schemas it has only in part.
pub const PARTLY_READ_KEY: &str = "partlyRead";

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Shape {
    /// Tools with their definitions, as JSON.
    Definitions,
    /// Names and descriptions only, as in a manifest.
    Listing,
    Source,
}

#[derive(Debug, Clone)]
pub struct Catalogue<'a> {
    pub name: &'a str,
    /// For source that was not named: the folder that it was found in. Baselines know the catalogue by that.
    pub found_as: Option<&'a str>,
    /// Whether the name is a server's, as clients would put it before each tool's name.
    pub has_server_name: bool,
    pub place: Place,
    pub shape: Shape,
    pub tools: Vec<Tool<'a>>,
    pub prompts: Vec<Tool<'a>>,
    pub instructions: Option<(FileId, Str<'a>)>,
    pub origin: Option<&'a str>,
    pub observed_at: Option<&'a str>,
    /// Why it may lack tools; empty if it is complete.
    pub gaps: Vec<(Place, &'static str)>,
    /// Claims are compared with it.
    pub is_served: bool,
    /// The caller gave it as a server, with or without a name.
    pub is_given: bool,
    pub is_snapshot: bool,
    /// A snapshot whose server is present.
    pub is_replaced: bool,
    /// A snapshot of tools that the project defines elsewhere, where their faults are reported.
    pub is_copy: bool,
    /// A snapshot that was made from source, and lacks what could not be read there.
    pub is_from_source: bool,
    /// A snapshot that the source has replaced, with no server running.
    pub follows_source: bool,
    /// The catalogues in source that are of the same server.
    pub twins: Vec<usize>,
    /// For a server that the project only uses: the folders whose MCP config names it.
    pub used_in: Option<Vec<&'a str>>,
    /// Source that nobody named as a catalogue.
    pub is_implied: bool,
    /// Source in a package that creates an MCP server.
    pub is_in_a_server: bool,
    /// Source among the examples.
    pub is_aside: bool,
    /// For source: the folder whose docs are its own.
    pub territory: Option<&'a str>,
    /// Tools that its source defines and disables.
    pub switched_off: Vec<Tool<'a>>,
}

impl<'a> Catalogue<'a> {
    pub fn new(name: &'a str, place: Place, shape: Shape) -> Self {
        Self {
            name,
            found_as: None,
            has_server_name: false,
            place,
            shape,
            tools: Vec::new(),
            prompts: Vec::new(),
            instructions: None,
            origin: None,
            observed_at: None,
            gaps: Vec::new(),
            is_served: false,
            is_given: false,
            is_snapshot: false,
            is_replaced: false,
            is_copy: false,
            is_from_source: false,
            follows_source: false,
            twins: Vec::new(),
            used_in: None,
            is_implied: false,
            is_in_a_server: false,
            is_aside: false,
            territory: None,
            switched_off: Vec::new(),
        }
    }

    /// Whether its tools get findings of their own.
    pub fn is_linted(&self) -> bool {
        (!self.is_replaced || self.follows_source) && !self.is_copy
    }

    /// Whether this snapshot is of the server that the catalogue at `index` serves.
    pub fn is_snapshot_of(&self, index: usize, served: &Catalogue) -> bool {
        let has_same_source = self.twins.contains(&index) || self.twins.iter().any(|twin| served.twins.contains(twin));
        has_same_source || (!self.follows_source && served.name == self.name)
    }

    pub fn is_listing(&self) -> bool {
        self.shape == Shape::Listing
    }

    pub fn is_complete(&self) -> bool {
        self.gaps.is_empty()
    }

    /// Visits each description of a tool or of a parameter, with the tool's name, and the instructions.
    pub fn each_text(&self, visit: &mut dyn FnMut(FileId, &'a str, Str<'a>)) {
        self.each_text_where(|_| true, visit);
    }

    pub fn each_text_where(&self, is_wanted: impl Fn(FileId) -> bool, visit: &mut dyn FnMut(FileId, &'a str, Str<'a>)) {
        for tool in self.tools.iter().filter(|tool| is_wanted(tool.file)) {
            tool.description().into_iter().for_each(|text| visit(tool.file, tool.name(), text));
            let Some(input) = tool.input else { continue };
            schema::walk(input, &mut |node| {
                node.schema.string_of("description").into_iter().for_each(|text| visit(tool.file, tool.name(), text))
            });
        }
        self.instructions
            .into_iter()
            .filter(|(file, _)| is_wanted(*file))
            .for_each(|(file, text)| visit(file, "", text));
    }

    pub fn names(&self) -> impl Iterator<Item = &'a str> {
        self.tools.iter().filter_map(|tool| tool.name).map(|name| name.text)
    }
}

/// For each file, the indexes of the linted catalogues that have a tool or their instructions there.
pub(super) fn by_file(catalogues: &[Catalogue]) -> FxHashMap<FileId, Vec<usize>> {
    let mut by_file: FxHashMap<FileId, Vec<usize>> = FxHashMap::default();
    for (index, catalogue) in catalogues.iter().enumerate().filter(|(_, catalogue)| catalogue.is_linted()) {
        for file in catalogue.tools.iter().map(|tool| tool.file).chain(catalogue.instructions.map(|(file, _)| file)) {
            let known = by_file.entry(file).or_default();
            known.extend((known.last() != Some(&index)).then_some(index));
        }
    }
    by_file
}

/// The list of tools in a bare array, `{tools}`, a JSON-RPC reply, or an API request.
pub fn tool_list<'v, 'a>(root: &'v Value<'a>) -> Option<&'v Value<'a>> {
    let holder = root.first_of(&["result", "toolConfig"]).unwrap_or(root);
    let list =
        holder.first_of(&["tools", "functions", "functionDeclarations", "function_declarations"]).unwrap_or(holder);
    list.is_array().then_some(list)
}

/// Whether a list in a file of unknown kind is one of agent tools.
pub fn holds_tools(root: &Value, list: &Value) -> bool {
    const MAX_NAMELESS: usize = 3;
    let mut tools = Vec::new();
    tool::read_list(FileId::of(""), list, &mut tools);
    let has_schema = |tool: &Tool| {
        tool.value.first_of(&SCHEMA_KEYS[..2]).is_some()
            || tool.is_gemini
            || (tool.name.is_some() && tool.input.is_some_and(|schema| schema.has("properties") || schema.has("type")))
    };
    let is_bare = |tool: &Tool| {
        let mut keys = tool.value.members().iter().map(|member| &*member.key);
        // Under `tools`, names with spaces are those of programs that a project uses.
        tool.name.is_some_and(|name| root.is_array() || !name.text.contains(' '))
            && keys.all(|key| matches!(key, "name" | "title" | "description" | "annotations"))
    };
    let is_wrapped = list.items().iter().any(|item| item.str_of("type") == Some("function") && item.has("function"));
    let is_called_tools = root.get("result").unwrap_or(root).has("tools");
    let is_described = || tools.iter().any(|tool| tool.value.has("description"));
    // Records about tools, as in a data set, keep the name under a key of their own.
    if tools.len() > MAX_NAMELESS && tools.iter().all(|tool| tool.name.is_none()) {
        return false;
    }
    is_wrapped || tools.iter().any(has_schema) || ((is_called_tools || is_described()) && tools.iter().all(is_bare))
}

/// Data for a reference page may hold the types of a programming language, such as `list[str]`, in place of schemas.
fn shows_signatures(tools: &[Tool]) -> bool {
    let inputs = || tools.iter().filter_map(|tool| tool.input);
    let parameters = inputs().filter_map(|input| input.get("properties")).flat_map(Value::members);
    let mut types = parameters.filter_map(|parameter| parameter.value.str_of("type"));
    !inputs().any(|input| input.has("type")) && types.any(|written| written.contains(['[', '|', '<']))
}

fn read<'a>(file: &SurfaceFile<'a>, root: &'a Value<'a>) -> Option<Catalogue<'a>> {
    let list = tool_list(root)?;
    let own_name = root
        .get("serverInfo")
        .and_then(|info| info.str_of("name"))
        .or_else(|| root.first_of(&["server", "name"])?.as_str());
    let file_name = paths::stem(file.path).trim_end_matches(".tools");
    let mut catalogue = Catalogue::new(own_name.unwrap_or(file_name), file.at(list.head()), Shape::Definitions);
    tool::read_list(file.id, list, &mut catalogue.tools);
    if root.first_of(&["functionDeclarations", "function_declarations"]).is_some() {
        catalogue.tools.iter_mut().for_each(|tool| *tool = tool.for_gemini());
    }
    let only_names = !catalogue.tools.is_empty() && catalogue.tools.iter().all(|tool| tool.value.as_str().is_some());
    let is_manifest = file.kind == FileKind::McpbManifest
        || paths::file_name(file.path) == "manifest.json"
        || file.kind.is_manifest();
    let has_no_schemas = (is_manifest && catalogue.tools.iter().all(|tool| tool.input.is_none()))
        || (file.role == Some(Role::Found) && shows_signatures(&catalogue.tools));
    if !file.is_virtual && (only_names || has_no_schemas) {
        catalogue.shape = Shape::Listing;
    }
    catalogue.prompts = root.items_of("prompts").iter().map(|prompt| Tool::new(file.id, prompt)).collect();
    catalogue.instructions = root.string_of("instructions").map(|text| (file.id, text));
    catalogue.origin = root.str_of("origin");
    catalogue.observed_at = root.str_of("observedAt");
    catalogue.is_from_source = root.has(SNAPSHOT_KEY) && root.is_true("fromSource");
    let holder = root.get("result").unwrap_or(root);
    if root.is_true("tools_generated") || root.get("complete").and_then(Value::as_bool) == Some(false) {
        catalogue.gaps.push((catalogue.place, "it says that it is incomplete"));
    } else if !file.parsed.errors.is_empty() && file.says_what_is_served() {
        catalogue.gaps.push((catalogue.place, "a line of its file cannot be read"));
    } else if holder.str_of("nextCursor").is_some() {
        catalogue.gaps.push((catalogue.place, "it is one page of several"));
    }
    Some(catalogue)
}

/// Marks the catalogues that `server` stands for, and adds what the options say of it.
fn serve<'a>(
    catalogues: &mut Vec<Catalogue<'a>>,
    files: &Files<'a>,
    server: &'a Server,
    is_snapshot: bool,
    is_replaced: bool,
) -> Result<(), String> {
    let part = |suffix| files.at(&virtual_path(server, is_replaced, suffix));
    let path = match (&server.tools, &server.path) {
        (Some(_), _) => virtual_path(server, is_replaced, "").into(),
        (None, Some(path)) => paths::normalise(path),
        (None, None) => return Err(format!("`{}` needs `tools` or `path`", server.name)),
    };
    let path = if path == "." { "" } else { path.trim_end_matches('/') };
    let exact = files.at(path);
    let is_member = |file: &SurfaceFile| {
        exact.map_or(
            (file.kind == FileKind::Source || file.scan().is_some()) && paths::is_within(file.path, path),
            |exact| exact.id == file.id,
        )
    };
    let Some(first) = files.iter().find(|file| is_member(file)) else {
        return Err(format!("the path `{path}` of `{}` is not among the files", server.name));
    };
    if parsers::ARE_BUILT_IN && (first.kind == FileKind::Source || first.scan().is_some()) {
        source_catalogues::restrict(catalogues, files, &is_member);
    }
    for catalogue in catalogues.iter_mut().filter(|catalogue| is_member(&files[catalogue.place.file])) {
        catalogue.is_given |= !is_snapshot;
        if !server.name.is_empty() {
            catalogue.name = &server.name;
        } else if catalogue.shape == Shape::Source {
            catalogue.name =
                packages::name_at(&packages::collect(files), first.path).unwrap_or(paths::file_name(catalogue.name));
        }
        (catalogue.is_served, catalogue.is_snapshot, catalogue.is_replaced) = (!is_replaced, is_snapshot, is_replaced);
        catalogue.has_server_name = !server.name.is_empty() && catalogue.shape != Shape::Source;
        catalogue.origin = server.origin.as_deref().or(catalogue.origin);
        catalogue.observed_at = server.observed_at.as_deref().or(catalogue.observed_at);
        if server.complete == Some(false) {
            catalogue.gaps.push((catalogue.place, "it is marked as incomplete"));
        }
        if let Some(file) = part("/prompts") {
            catalogue.prompts =
                file.root().map_or(&[][..], Value::items).iter().map(|prompt| Tool::new(file.id, prompt)).collect();
        }
        if let Some(file) = part("/instructions") {
            catalogue.instructions = Some((file.id, Str { text: file.text, span: Span::new(0, file.text.len()) }));
        }
    }
    Ok(())
}

pub fn collect<'a>(files: &Files<'a>, options: &'a Options, tree: &Tree) -> Result<Vec<Catalogue<'a>>, String> {
    let mut catalogues =
        parsers::if_built_in(source_catalogues::collect).map_or_else(Vec::new, |collect| collect(files, tree));
    let holds_prompts = |file: &SurfaceFile| file.is_virtual && file.path.ends_with("/prompts");
    let served_tables: FxHashSet<FileId> =
        catalogues.iter().flat_map(|source| &source.tools).map(|tool| tool.file).collect();
    for file in
        files.iter().filter(|file| !file.is_context() && !holds_prompts(file) && !served_tables.contains(&file.id))
    {
        if matches!(
            file.kind,
            FileKind::Catalogue
                | FileKind::JsonLines
                | FileKind::McpbManifest
                | FileKind::ServerCard
                | FileKind::ServerJson
        ) {
            catalogues.extend(file.parsed.values.iter().filter_map(|root| read(file, root)));
        }
    }
    for (index, server) in options.servers.iter().enumerate() {
        serve(&mut catalogues, files, server, false, false)
            .map_err(|cause| format!("options.servers[{index}]: {cause}"))?;
    }
    for (index, snapshot) in options.snapshots.iter().enumerate() {
        // A server that the host left unnamed has its name by now.
        let is_present = catalogues
            .iter()
            .any(|catalogue| catalogue.is_served && !catalogue.is_snapshot && catalogue.name == snapshot.name);
        let is_replaced = is_replaced(snapshot, &options.servers) || (is_present && snapshot.tools.is_none());
        serve(&mut catalogues, files, snapshot, true, is_replaced)
            .map_err(|cause| format!("options.snapshots[{index}]: {cause}"))?;
    }
    mark_copies(&mut catalogues, tree);
    sort_by_key(&mut catalogues, |catalogue| files.order(catalogue.place));
    standing::settle(&mut catalogues, files, options, tree);
    Ok(catalogues)
}

/// A copy has no tool that is not defined, with a description that can be read, somewhere else.
fn mark_copies(catalogues: &mut [Catalogue], tree: &Tree) {
    let originals = catalogues.iter().filter(|catalogue| !catalogue.is_snapshot && !catalogue.is_listing());
    let tools = originals
        .flat_map(|catalogue| &catalogue.tools)
        .filter(|tool| !tool.value.get("description").is_some_and(Value::is_unknown));
    let has_snapshot = catalogues.iter().any(|catalogue| catalogue.is_snapshot);
    let defined: FxHashSet<&str> = tools.take_while(|_| has_snapshot).map(Tool::name).collect();
    for snapshot in catalogues.iter_mut().filter(|catalogue| catalogue.is_snapshot) {
        // A snapshot of a server has a command or a URL as its origin, and one of a saved list a JSON file.
        let is_source = |origin: &str| {
            // A program is recorded alone if it is not known what it runs, and may have a folder's name, as `docker` does.
            let holds_source = || tree.files_under(origin).any(|path| languages::of(path).is_some());
            origin == "." || holds_source() || (tree.has_file(origin) && languages::of(origin).is_some())
        };
        snapshot.is_from_source |= snapshot.origin.is_some_and(is_source);
        snapshot.is_copy =
            snapshot.is_from_source || (!defined.is_empty() && snapshot.names().all(|name| defined.contains(name)));
    }
}
