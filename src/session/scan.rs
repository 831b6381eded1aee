//! Has the host load the files that are worth checking, and those that say something about them.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;

use aho_corasick::AhoCorasick;
use rustc_hash::{FxHashMap, FxHashSet};

use super::Run;
use crate::api::{HouseRule, Need, Options, Plan, Role, ScanPurpose, Wanted, WantedFiles};
use crate::drift::Project;
use crate::limits::{MAX_FILE_BYTES, MAX_TEXT_BYTES};
use crate::rules::house;
use crate::surface::file::File;
use crate::surface::kind::{FileKind, is_lock_file, is_sample, is_test, is_vendored};
use crate::surface::select::select;
use crate::surface::tree::Tree;
use crate::surface::{imports, with_surface};
use crate::syntax::source::{languages, table};
use crate::text::decode::decode;
use crate::text::glob;
use crate::text::paths::{extension, file_name, parent};

/// From about here, finding out that the source is not needed costs less than reading it.
const MANY_PATHS: usize = 5000;

/// One state of a project: today's, or a change's base.
pub trait Store {
    /// Shows each file, or the start of a huge one. Nothing is shown of one that cannot be read.
    async fn peek(&self, paths: &[&str], visit: impl FnMut(usize, &[u8]));
    async fn load(&self, files: Vec<Wanted>);
    fn with_files<T>(&self, use_them: impl FnOnce(&[File]) -> T) -> T;
}

impl Store for Run {
    async fn peek(&self, paths: &[&str], mut visit: impl FnMut(usize, &[u8])) {
        let show = |index, piece: Option<Vec<u8>>| {
            piece.iter().for_each(|bytes| visit(index, bytes));
            true
        };
        self.host.read(paths, MAX_FILE_BYTES, true, show).await;
    }

    async fn load(&self, files: Vec<Wanted>) {
        if !files.is_empty() {
            let unreadable = self.host.ask(Need::Load { files }).json().await;
            self.options().unreadable = unreadable.unwrap_or_default();
        }
    }

    fn with_files<T>(&self, use_them: impl FnOnce(&[File]) -> T) -> T {
        use_them(self.workspace.borrow().files())
    }
}

pub struct Wish<'p> {
    pub plan: &'p Plan,
    /// There is something to check the manuals against.
    pub docs: bool,
    pub ignore: Vec<String>,
    /// If the named paths hold no source, the tools are read from the rest of the project.
    pub catalogue: bool,
    /// Those that run.
    pub house: Vec<HouseRule>,
}

/// Why a file is wanted.
#[derive(Clone)]
pub struct Want {
    role: Role,
    /// It is taken only if it holds one of these.
    markers: Option<Rc<AhoCorasick>>,
    is_needed: bool,
}

impl Want {
    pub fn new(role: Role, markers: &[String]) -> Self {
        let markers = (!markers.is_empty()).then(|| AhoCorasick::new(markers).ok().map(Rc::new)).flatten();
        Self { role, markers, is_needed: false }
    }

    pub fn with_role(&self, role: Role) -> Self {
        Self { role, ..self.clone() }
    }
}

/// The first want that the content meets.
fn first_met(wants: &[Want], bytes: &[u8]) -> Option<usize> {
    let text = decode(bytes).map(|(text, _)| text);
    let bytes = text.as_deref().map_or(bytes, str::as_bytes);
    wants.iter().position(|want| want.markers.as_ref().is_none_or(|markers| markers.is_match(bytes)))
}

type Sniff = (Vec<Want>, Option<usize>);

/// The choices that went by a file's content.
#[derive(Default)]
pub struct Sniffs(RefCell<FxHashMap<String, Vec<Sniff>>>);

impl Sniffs {
    pub fn hold_for(&self, path: &str, bytes: &[u8]) -> bool {
        self.0.borrow().get(path).into_iter().flatten().all(|(wants, met)| first_met(wants, bytes) == *met)
    }
}

/// Loads each file for the first of its wants that it meets. One that cannot be read is loaded, which says why.
pub async fn take(store: &impl Store, sniffs: &Sniffs, wanted: impl IntoIterator<Item = (&str, Want)>) {
    let mut by_path: BTreeMap<&str, Vec<Want>> = BTreeMap::new();
    wanted.into_iter().for_each(|(path, want)| by_path.entry(path).or_default().push(want));
    by_path.values_mut().for_each(|wants| wants.sort_by_key(|want| want.role));
    let (sniffed, sure): (Vec<_>, Vec<_>) = by_path.into_iter().partition(|(_, wants)| wants[0].markers.is_some());
    let mut met = vec![Some(0); sniffed.len()];
    let paths: Vec<&str> = sniffed.iter().map(|(path, _)| *path).collect();
    store.peek(&paths, |index, bytes| met[index] = first_met(&sniffed[index].1, bytes)).await;

    let wanted = |path: &str, want: &Want| Wanted {
        path: path.to_owned(),
        role: want.role,
        is_needed: want.is_needed,
        is_imported: false,
    };
    let mut files: Vec<Wanted> = sure.iter().map(|(path, wants)| wanted(path, &wants[0])).collect();
    for ((path, wants), met) in sniffed.into_iter().zip(met) {
        files.extend(met.map(|index| wanted(path, &wants[index])));
        sniffs.0.borrow_mut().entry(path.to_owned()).or_default().push((wants, met));
    }
    store.load(files).await;
}

fn inside<'p>(path: &'p str, prefix: &str) -> Option<&'p str> {
    path.strip_prefix(prefix).filter(|rest| !rest.starts_with("../"))
}

/// Selects as if the folder were the root, so that it is read even under tests/, dist/ or node_modules.
fn select_under(prefix: &str, listing: &Tree, scope: &ScanPurpose) -> Vec<WantedFiles> {
    let beside = scope.beside.iter().filter_map(|path| inside(path, prefix)).map(str::to_owned).collect();
    let inner = Tree::of_paths(listing.paths().filter_map(|path| inside(path, prefix)));
    let mut selections = select(&inner, &ScanPurpose { beside, ignore: Vec::new(), ..*scope });
    selections.iter_mut().flat_map(|selection| &mut selection.paths).for_each(|path| path.insert_str(0, prefix));
    selections
}

fn all_as(role: Role, is_needed: bool, selections: &[WantedFiles]) -> impl Iterator<Item = (&str, Want)> {
    selections.iter().filter(|selection| selection.source).flat_map(move |selection| {
        let want = Want { is_needed, ..Want::new(role, &selection.if_contains) };
        selection.paths.iter().map(move |path| (&**path, want.clone()))
    })
}

/// The paths of the source that is linted.
fn sources(store: &impl Store) -> Vec<String> {
    let is_source = |file: &&File| file.role != Some(Role::Context) && languages::of(file.path()).is_some();
    store.with_files(|files| files.iter().filter(is_source).map(|file| file.path().to_owned()).collect())
}

pub fn is_named(plan: &Plan, path: &str) -> bool {
    plan.folders.iter().any(|prefix| inside(path, prefix).is_some())
}

/// Under the named folders files are read to be checked, and elsewhere as context.
fn with_roles<'s>(plan: &'s Plan, selections: &'s [WantedFiles]) -> impl Iterator<Item = (&'s str, Want)> {
    selections.iter().flat_map(move |selection| {
        let want = Want::new(Role::Context, &selection.if_contains);
        selection.paths.iter().filter_map(move |path| {
            let is_checked = !selection.references_only && is_named(plan, path);
            let role = if is_checked { Role::Found } else { Role::Context };
            (is_checked || selection.context || selection.references_only).then(|| (&**path, want.with_role(role)))
        })
    })
}

pub async fn project(store: &impl Store, listing: &Tree, wish: &Wish<'_>, sniffs: &Sniffs) {
    let plan = wish.plan;
    let everywhere = |scope: &ScanPurpose| {
        let inner = plan.folders.iter().filter(|prefix| !prefix.is_empty());
        select(listing, scope)
            .into_iter()
            .chain(inner.flat_map(|prefix| select_under(prefix, listing, scope)))
            .collect::<Vec<_>>()
    };
    let scope = ScanPurpose {
        docs: wish.docs,
        source: true,
        beside: Vec::new(),
        references: plan.references,
        ignore: wish.ignore.clone(),
    };
    take(store, sniffs, with_roles(plan, &everywhere(&scope))).await;
    load_imports(store, listing).await;

    let beside = sources(store);
    if !beside.is_empty() {
        // The tools in source are a catalogue, so its constants and the manuals are wanted too.
        let mut selections = everywhere(&ScanPurpose { docs: true, source: false, references: false, beside, ..scope });
        selections.retain(|selection| selection.source || selection.if_contains.is_empty());
        take(store, sniffs, with_roles(plan, &selections)).await;
        load_tables(store, listing, &wish.ignore, sniffs).await;
    } else if wish.catalogue
        && !is_named(plan, "")
        && (listing.paths().nth(MANY_PATHS).is_none() || store.with_files(may_name_tools))
    {
        let selections = select(listing, &ScanPurpose { docs: false, references: false, ..scope });
        take(store, sniffs, all_as(Role::Context, true, &selections)).await;
    }
    load_for_house(store, listing, wish).await;
}

/// As context, so that a house rule does not bring a file under the other rules.
async fn load_for_house(store: &impl Store, listing: &Tree, wish: &Wish<'_>) {
    let is_wanted = |path: &&str| {
        wish.house.iter().any(|own| house::reads(own, path))
            && is_named(wish.plan, path)
            && !glob::any_selects(&wish.ignore, path)
    };
    let (paths, mut texts): (Vec<&str>, _) = (listing.paths().filter(is_wanted).collect(), Vec::new());
    let note = |index: usize, bytes: &[u8]| {
        let wanted = Wanted { path: paths[index].to_owned(), role: Role::Context, is_needed: false, is_imported: true };
        texts.extend((bytes.len() <= MAX_TEXT_BYTES && decode(bytes).is_some()).then_some(wanted));
    };
    if !paths.is_empty() {
        store.peek(&paths, note).await;
        store.load(texts).await;
    }
}

/// The files of data that the source names or stands beside, if they may list tools.
async fn load_tables(store: &impl Store, listing: &Tree, ignore: &[String], sniffs: &Sniffs) {
    let named: FxHashSet<String> = store.with_files(|files| {
        let sources =
            files.iter().filter(|file| file.role != Some(Role::Context) && languages::of(file.path()).is_some());
        sources.flat_map(File::data_named).cloned().collect()
    });
    let folders: FxHashSet<String> = sources(store).iter().map(|path| parent(path).to_owned()).collect();
    let want = |markers: &[&str]| Want::new(Role::Found, &markers.iter().map(ToString::to_string).collect::<Vec<_>>());
    let (if_named, if_beside) = (want(table::MARKERS), want(table::SURE_MARKERS));
    let wanted = listing.paths().filter(|path| matches!(extension(path), "json" | "yaml" | "yml")).filter_map(|path| {
        let want = if named.contains(file_name(path)) {
            &if_named
        } else {
            folders.contains(parent(path)).then_some(&if_beside)?
        };
        let is_own = !(is_test(path) || is_sample(path) || is_vendored(path) || is_lock_file(path));
        let is_plain = matches!(FileKind::of_path(path, listing), FileKind::Json | FileKind::Other);
        (is_own && is_plain && !glob::any_selects(ignore, path)).then(|| (path, want.clone()))
    });
    take(store, sniffs, wanted).await;
}

/// Whether served tools could change what is found in the files.
fn may_name_tools(files: &[File]) -> bool {
    let may_name = |project: &Project| {
        project.linted_files().any(|file| !file.is_virtual && !file.kind.is_markdown())
            || project.claims().iter().any(|claim| !project.files[claim.mention.file].is_context())
    };
    with_surface(files, &Options::default(), |surface| may_name(&Project::new(surface))).unwrap_or(true)
}

/// What the instruction files import, and what that imports in turn.
pub async fn load_imports(store: &impl Store, listing: &Tree) {
    let mut tried = FxHashSet::default();
    loop {
        // Settings are context in a run on one file, and what they name is then none of its business.
        let imported =
            store.with_files(|files| imports::of_files(files.iter().filter(|file| file.role != Some(Role::Context))));
        let new = imported.into_iter().filter(|path| listing.has_file(path) && tried.insert(path.clone()));
        let files: Vec<_> =
            new.map(|path| Wanted { path, role: Role::Found, is_needed: false, is_imported: true }).collect();
        if files.is_empty() {
            return;
        }
        store.load(files).await;
    }
}

/// A folder of source that the user named as a catalogue.
pub async fn source_folder(run: &Run, prefix: &str, shown: &str) -> Result<(), String> {
    let selections = select_under(prefix, &run.listing, &ScanPurpose { source: true, ..ScanPurpose::default() });
    let first = selections.iter().find(|selection| selection.source).map(|selection| &*selection.paths[0]);
    // One file is read whatever it holds, so that a folder without tools is an incomplete catalogue and no error.
    let any_file = (
        first.ok_or(format!("{shown} holds no source in a language that ax-check reads"))?,
        Want::new(Role::Found, &[]),
    );
    take(run, &run.sniffs, [any_file].into_iter().chain(all_as(Role::Found, false, &selections))).await;
    let constants = select_under(prefix, &run.listing, &ScanPurpose { beside: sources(run), ..ScanPurpose::default() });
    // These give the catalogue its name.
    let packages = run.listing.paths().filter(|path| matches!(file_name(path), "package.json" | "pyproject.toml"));
    let packages = packages.map(|path| (path, Want::new(Role::Context, &[])));
    take(run, &run.sniffs, all_as(Role::Found, false, &constants).chain(packages)).await;
    load_tables(run, &run.listing, &[], &run.sniffs).await;
    Ok(())
}
