//! The tools and the parameters that the base has and the project no longer does, with their new names.

use std::cell::{LazyCell, OnceCell};

use rustc_hash::{FxHashMap, FxHashSet};

use super::Changes;
use crate::surface::Surface;
use crate::surface::catalogue::{Catalogue, Shape};
use crate::surface::kind::FileKind;
use crate::surface::renames::{Object, pair_parameters, pair_tools};
use crate::surface::schema::{self, Facets};
use crate::surface::tool::Tool;
use crate::syntax::Value;
use crate::text::names;
use crate::text::occurrences::Finder;
use crate::text::order::grouped;

const MAX_DEPTH: usize = 3;

/// A tool of the base.
pub struct FormerTool<'a> {
    pub(super) tool: Tool<'a>,
    path: &'a str,
    is_in_source: bool,
    pub(super) is_served: bool,
    territory: Option<&'a str>,
    audience: Audience<'a>,
}

/// The files that may speak of a tool.
#[derive(Clone, Copy)]
pub enum Audience<'a> {
    All,
    /// It is an example's, and these are in the example's folder.
    Within(&'a str),
    /// It is of a server that the project only uses.
    Agents,
}

pub struct RetiredTool<'a> {
    pub name: &'a str,
    pub to: Option<&'a str>,
    /// The file that defined it.
    pub path: &'a str,
    pub audience: Audience<'a>,
    /// Worked out on first use, since it takes a search of the code.
    pub may_live_on: OnceCell<bool>,
}

pub struct RetiredParameter<'a> {
    pub name: &'a str,
    pub to: Option<&'a str>,
    /// The tool as it is now, and the name that it had.
    pub tool: Tool<'a>,
    pub former_tool: &'a str,
    pub path: &'a str,
}

#[derive(Default)]
pub struct Retired<'a> {
    pub tools: FxHashMap<&'a str, RetiredTool<'a>>,
    /// By name; several tools may have lost one.
    pub parameters: FxHashMap<&'a str, Vec<RetiredParameter<'a>>>,
    pub tool_names: Finder<'a>,
    pub parameter_names: Finder<'a>,
    /// The tools whose names the change writes anew as strings. It takes a search of the code.
    pub restated: OnceCell<FxHashSet<&'a str>>,
}

/// Those that a change to the files can change. A snapshot that is out of date says nothing.
fn defining<'s, 'a>(surface: &'s Surface<'a>) -> impl Iterator<Item = &'s Catalogue<'a>> {
    surface.catalogues.iter().filter(|catalogue| {
        let file = &surface.files[catalogue.place.file];
        !catalogue.is_listing() && !catalogue.is_replaced && !file.is_virtual && file.kind != FileKind::JsonLines
    })
}

pub fn former_tools<'a>(before: &Surface<'a>) -> Vec<FormerTool<'a>> {
    let mut former = Vec::new();
    for catalogue in defining(before) {
        let audience = match catalogue.territory {
            Some(folder) if catalogue.is_aside => Audience::Within(folder),
            _ if catalogue.used_in.is_some() => Audience::Agents,
            _ => Audience::All,
        };
        former.extend(catalogue.tools.iter().filter(|tool| tool.name.is_some()).map(|tool| FormerTool {
            tool: *tool,
            path: before.files[tool.file].path,
            is_in_source: catalogue.shape == Shape::Source,
            is_served: catalogue.is_served || catalogue.shape == Shape::Source,
            territory: catalogue.territory,
            audience,
        }));
    }
    former
}

impl<'a> Retired<'a> {
    pub(super) fn new(surface: &Surface<'a>, changes: &Changes<'a>) -> Self {
        // Code moves between files, so all source is compared as one. A list is compared with its own file.
        let mut now: FxHashMap<Option<&str>, Vec<(Option<&str>, Tool)>> = FxHashMap::default();
        for catalogue in defining(surface) {
            let list = (catalogue.shape != Shape::Source).then(|| surface.files[catalogue.place.file].path);
            let tools = catalogue.tools.iter().chain(&catalogue.switched_off);
            now.entry(list).or_default().extend(tools.map(|tool| (catalogue.territory, *tool)));
        }
        let is_broken = |former: &FormerTool| {
            surface.file(changes.path_now(former.path)).is_some_and(|file| !file.parsed.errors.is_empty())
        };
        let list_of = |former: &FormerTool<'a>| (!former.is_in_source).then(|| changes.path_now(former.path));
        let readable = changes.former.tools.iter().filter(|former| !is_broken(former));

        let mut retired = Self::default();
        for (list, former) in grouped(readable.map(|former| (list_of(former), former))) {
            match now.get(&list) {
                Some(tools) => retired.compare(surface, changes, &former, tools),
                // To delete a snapshot or a saved list takes no tool away.
                None if list.is_none() => retired.compare(surface, changes, &former, &[]),
                None => {}
            }
        }
        retired.tool_names = Finder::new(retired.tools.keys().copied());
        retired.parameter_names = Finder::new(retired.parameters.keys().copied());
        retired
    }

    pub fn is_empty(&self) -> bool {
        self.tools.is_empty() && self.parameters.is_empty()
    }

    fn compare(
        &mut self,
        surface: &Surface<'a>,
        changes: &Changes,
        former: &[&FormerTool<'a>],
        now: &[(Option<&'a str>, Tool<'a>)],
    ) {
        let mut namesakes: FxHashMap<&str, Vec<&(Option<&str>, Tool)>> = FxHashMap::default();
        now.iter().for_each(|one| namesakes.entry(one.1.name()).or_default().push(one));
        let mut gone = Vec::new();
        for old in former {
            let Some(namesakes) = namesakes.get(old.tool.name()) else {
                gone.push(*old);
                continue;
            };
            let mut own = namesakes.iter().filter(|(territory, _)| namesakes.len() == 1 || *territory == old.territory);
            if let Some((_, new)) = own.next().filter(|_| own.next().is_none()) {
                self.compare_parameters(surface, old, new);
            }
        }
        // A list that nothing serves may be one of several copies.
        let defined = LazyCell::new(|| surface.defined_tools().map(Tool::name).collect::<FxHashSet<_>>());
        gone.retain(|old| old.is_served || !defined.contains(old.tool.name()));

        // A server with two transports may define a tool twice.
        let mut seen: FxHashSet<&str> = FxHashSet::default();
        gone.retain(|old| seen.insert(old.tool.name()));
        seen.extend(former.iter().map(|old| old.tool.name()));
        let added: Vec<Tool> = now.iter().map(|(_, tool)| *tool).filter(|new| seen.insert(new.name())).collect();
        let mut successors = pair_tools(&gone.iter().map(|old| old.tool).collect::<Vec<_>>(), &added);
        pair_by_file(surface, changes, &gone, &added, &mut successors);
        for (old, successor) in gone.into_iter().zip(successors) {
            let (name, new) = (old.tool.name(), successor.map(|index| &added[index]));
            let (to, path, audience) = (new.map(Tool::name), old.path, old.audience);
            let retired = RetiredTool { name, to, path, audience, may_live_on: OnceCell::new() };
            self.tools.entry(name).or_insert(retired);
            new.into_iter().for_each(|new| self.compare_parameters(surface, old, new));
        }
    }

    fn compare_parameters(&mut self, surface: &Surface, old: &FormerTool<'a>, new: &Tool<'a>) {
        let Some(roots) = old.tool.input.zip(new.input) else { return };
        let mut lost = Vec::new();
        lost_properties(roots, roots, 0, &mut lost);
        if lost.is_empty() {
            return;
        }
        // One that has moved into an object, or out of one, is still there to be named.
        schema::walk(roots.1, &mut |node| lost.retain(|one| node.property.is_none_or(|kept| kept.key != one.name)));
        let sources = || surface.files.iter().filter(|file| file.kind == FileKind::Source);
        let is_in_source = |name: &str| sources().any(|file| names::identifiers(file.text).any(|word| word == name));
        lost.retain(|one| !one.may_be_unread || one.to.is_some() || !is_in_source(one.name));
        for Lost { name, to, .. } in lost {
            let known = self.parameters.entry(name).or_default();
            if !known.iter().any(|one| one.tool.name() == new.name()) {
                known.push(RetiredParameter { name, to, tool: *new, former_tool: old.tool.name(), path: old.path });
            }
        }
    }
}

/// A tool that takes another's place in a file is that tool, if their names or their files agree too.
fn pair_by_file(
    surface: &Surface,
    changes: &Changes,
    gone: &[&FormerTool],
    added: &[Tool],
    paired: &mut [Option<usize>],
) {
    let old = (0..gone.len()).filter(|&at| paired[at].is_none());
    let taken: FxHashSet<usize> = paired.iter().flatten().copied().collect();
    let new = (0..added.len()).filter(|at| !taken.contains(at));
    let new: FxHashMap<_, _> = grouped(new.map(|at| (surface.files[added[at].file].path, at))).into_iter().collect();
    for (path, old) in grouped(old.map(|at| (changes.path_now(gone[at].path), at))) {
        let (&[from], Some(&[to])) = (&old[..], new.get(path).map(Vec::as_slice)) else { continue };
        let (old_words, new_words) = (names::lower_words(gone[from].tool.name()), names::lower_words(added[to].name()));
        let shared = old_words.iter().filter(|word| new_words.contains(word)).count();
        let is_its_file = changes.former.tools.iter().filter(|one| one.path == gone[from].path).count() == 1;
        let is_undescribed = gone[from].tool.description().is_none() && added[to].description().is_none();
        if is_its_file || (is_undescribed && shared * 2 > old_words.len().max(new_words.len())) {
            paired[from] = Some(to);
        }
    }
}

type Pair<'a> = (&'a Value<'a>, &'a Value<'a>);

struct Lost<'a> {
    name: &'a str,
    to: Option<&'a str>,
    /// The new schema has parts that could not be read.
    may_be_unread: bool,
}

fn lost_properties<'a>(roots: Pair<'a>, schemas: Pair<'a>, depth: usize, lost: &mut Vec<Lost<'a>>) {
    let (old, new) = (Facets::of(roots.0, schemas.0), Facets::of(roots.1, schemas.1));
    if (old.is_partial || !new.is_partial) && new.get("properties").is_some() {
        let pairs = pair_parameters(&Object { root: roots.0, facets: &old }, &Object { root: roots.1, facets: &new });
        lost.extend(pairs.into_iter().map(|(name, to)| Lost { name, to, may_be_unread: new.is_partial }));
    }
    let kept = old.properties().filter_map(|property| Some((&property.value, new.property(&property.key)?)));
    for inner in kept.chain(old.get("items").zip(new.get("items"))).filter(|_| depth < MAX_DEPTH) {
        lost_properties(roots, inner, depth + 1, lost);
    }
}
