//! Completes the scans with what other files say: constants, lists of tools, and the prefixes of mounted servers.

mod index;
mod symbol;

use rustc_hash::FxHashMap;

use super::evaluate::{Constant, placed, text};
use super::{Definition, Gap, Hidden, Scan};
use crate::syntax::Data;
use crate::text::{Span, paths};
use index::Index;
pub use symbol::Symbol;

/// One of the things that a list of tools holds, or that is registered as a tool.
#[derive(Debug, Clone)]
pub enum Item {
    /// A definition that was read.
    Read,
    /// A function, as the tool that it makes if it is registered.
    Function(Box<Definition>),
    Elsewhere(Symbol),
    /// It comes in by a parameter or a field.
    PassedIn,
    Unknown,
}

/// A piece of a string that is not all in one file.
#[derive(Debug, Clone)]
pub enum Piece {
    Text(String),
    Constant(Symbol),
}

/// What a definition takes from other files.
#[derive(Debug, Clone, Default)]
pub struct Borrowed {
    pub description: Option<Vec<Piece>>,
    /// The struct of its parameters.
    pub schema: Option<Symbol>,
}

#[derive(Debug, Default)]
pub struct Export {
    pub text: Option<String>,
    /// Of a struct.
    pub schema: Option<Constant>,
    pub items: Vec<Item>,
    /// It is a list with "tools" in its name, or with a tool in it.
    pub is_tool_list: bool,
}

/// A place that registers or lists tools, and does not name them.
#[derive(Debug)]
pub struct Pending {
    /// It stands, unless the items turn out to be read or the name to be a constant.
    pub gap: Gap,
    pub items: Vec<Item>,
    pub named_by: Option<(Vec<Piece>, Definition)>,
    /// A function among the items becomes a tool.
    pub takes_functions: bool,
    /// The schema that each of them gets here.
    pub envelope: Option<Constant>,
}

/// What a file offers to others, and what it needs of them.
#[derive(Debug, Default)]
pub struct Ties {
    pub exports: Vec<(Vec<String>, Export)>,
    pub pending: Vec<Pending>,
    /// The server variables that the file registers tools on, each with where it comes from.
    pub owners: FxHashMap<String, Symbol>,
    /// Servers whose tools get a prefix.
    pub prefixes: Vec<(Symbol, String)>,
    /// It is a project file whose SDK does not respell the names of methods.
    pub keeps_method_names: bool,
}

impl Scan {
    fn without_ties(&self) -> Self {
        Self {
            definitions: self.definitions.clone(),
            gaps: self.gaps.clone(),
            server_name: self.server_name.clone(),
            swallowed_errors: self.swallowed_errors.clone(),
            ties: Ties::default(),
            ..*self
        }
    }
}

impl Definition {
    fn replace(&mut self, key: &str, value: impl FnOnce(Span) -> Constant) {
        let Data::Object(members) = &mut self.tool.data else { return };
        if let Some(member) = members.iter_mut().find(|member| member.key == key) {
            member.value = value(member.value.span);
        }
    }

    fn set(&mut self, key: &str, written: &str) {
        self.replace(key, |span| text(span, written.to_owned()));
    }

    /// All of what it borrows is placed where it refers to it.
    fn borrow(&mut self, index: &Index, file: usize) {
        let Borrowed { description, schema } = std::mem::take(&mut self.borrowed);
        if let Some(description) = description.and_then(|pieces| index.text(&pieces, file)) {
            self.set("description", &description);
        }
        if let Some(schema) = schema.and_then(|symbol| index.find(&symbol.fields(), file)?.export.schema.as_ref()) {
            self.replace("inputSchema", |span| placed(schema, &mut |_| span));
            self.has_derived_schema = true;
        }
    }
}

/// What holds for all the files together.
struct Project {
    are_lists_read: bool,
    has_prefixes: bool,
}

/// The completed scans, in the same order. Those that are given stay as they are, and can be linked again.
pub fn link(files: &[(&str, &Scan)]) -> Vec<Scan> {
    let ties: Vec<&Ties> = files.iter().map(|(_, scan)| &scan.ties).collect();
    let mut scans: Vec<Scan> = files.iter().map(|(_, scan)| scan.without_ties()).collect();
    let index = Index::new(files.iter().map(|(path, _)| *path).collect(), &ties);
    let project = Project {
        are_lists_read: index.are_lists_read(),
        has_prefixes: ties.iter().any(|own| !own.prefixes.is_empty()),
    };
    for (file, own) in ties.iter().enumerate() {
        own.pending.iter().for_each(|pending| settle(&mut scans, &index, file, pending, &project));
    }
    add_prefixes(&mut scans, &index, &ties);
    let old_projects: Vec<&str> = (0..ties.len())
        .filter(|&file| ties[file].keeps_method_names)
        .map(|file| paths::parent(index.paths[file]))
        .collect();
    for (file, (scan, path)) in scans.iter_mut().zip(&index.paths).enumerate() {
        let keeps_method_names =
            path.ends_with(".cs") && old_projects.iter().any(|folder| paths::is_within(path, folder));
        for definition in &mut scan.definitions {
            definition.borrow(&index, file);
            if let Some(name) = definition.written_name.clone().filter(|_| keeps_method_names) {
                definition.set("name", &name);
            }
        }
        scan.definitions.sort_by_key(|definition| definition.tool.span);
        scan.gaps.sort_by_key(|gap| gap.span);
        scan.gaps.dedup_by(|a, b| (a.span, &a.hides) == (b.span, &b.hides));
    }
    scans
}

fn settle<'s>(scans: &mut [Scan], index: &Index<'s>, file: usize, pending: &'s Pending, project: &Project) {
    let mut is_settled = !pending.items.is_empty();
    for (home, item) in index.gather(&pending.items, file) {
        match item {
            Item::Read if let Some(envelope) = &pending.envelope => {
                for definition in scans[home].definitions.iter_mut().filter(|definition| definition.is_guess) {
                    definition.replace("inputSchema", |span| placed(envelope, &mut |_| span));
                    (definition.borrowed.schema, definition.has_derived_schema) = (None, true);
                }
            }
            Item::Read => {}
            // A prefix reaches a tool through the file that registers it.
            Item::Function(_) if pending.named_by.is_some() && project.has_prefixes => is_settled = false,
            Item::Function(definition) if pending.takes_functions => {
                let known = &mut scans[home].definitions;
                if known.iter().all(|other| other.tool.span != definition.tool.span) {
                    known.push((**definition).clone());
                }
            }
            Item::PassedIn if project.are_lists_read && pending.gap.hides == Hidden::Written => {}
            _ => is_settled = false,
        }
    }
    if is_settled {
        return;
    }
    let scan = &mut scans[file];
    match pending.named_by.as_ref().and_then(|(name, definition)| Some((index.text(name, file)?, definition))) {
        Some((name, definition)) => scan.definitions.push_mut(definition.clone()).set("name", &name),
        None => scan.gaps.push(pending.gap.clone()),
    }
}

/// A server is known by the variable that it is first given, so its prefix reaches no other server of that name.
fn add_prefixes(scans: &mut [Scan], index: &Index, ties: &[&Ties]) {
    let identity =
        |symbol: &Symbol, file: usize| index.find(symbol, file).map_or(symbol, |found| &found.symbol).clone();
    let mut prefixes: FxHashMap<Symbol, Vec<&str>> = FxHashMap::default();
    for (file, own) in ties.iter().enumerate() {
        own.prefixes
            .iter()
            .for_each(|(server, prefix)| prefixes.entry(identity(server, file)).or_default().push(prefix));
    }
    for (file, scan) in scans.iter_mut().enumerate().filter(|_| !prefixes.is_empty()) {
        for definition in &mut scan.definitions {
            let server = ties[file].owners.get(&definition.owner.0).map(|owner| identity(owner, file));
            // Of several prefixes there is no telling whether they add up or are choices.
            match server.and_then(|server| prefixes.get(&server)).map(Vec::as_slice) {
                Some([prefix]) => {
                    let name = definition.tool.str_of("name").unwrap_or_default().to_owned();
                    definition.set("name", &format!("{prefix}_{name}"));
                    definition.written_name = Some(name);
                }
                Some(_) => scan.gaps.push(Gap {
                    span: definition.tool.span,
                    reason: "its server is given several prefixes",
                    hides: Hidden::Prefixed,
                }),
                None => {}
            }
        }
    }
}
