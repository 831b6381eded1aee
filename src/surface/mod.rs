//! What the files mean. Rules read this and nothing else. Whatever is dear is worked out on first use.

pub mod accepts;
pub mod anchors;
pub mod catalogue;
pub mod change;
pub mod clients;
pub mod code;
pub mod collection;
pub mod commands;
pub mod difference;
pub mod entries;
pub mod file;
mod files;
pub mod imports;
pub mod input;
pub mod installs;
pub mod kind;
pub mod manifests;
pub mod markers;
pub mod naming;
pub mod origin;
pub mod overlap;
pub mod packages;
mod parse;
pub mod purpose;
mod reach;
pub mod readers;
pub mod renames;
pub mod runners;
pub mod schema;
pub mod scope;
pub mod select;
pub mod served;
pub mod setup;
pub mod site;
mod source_catalogues;
pub mod stack;
pub mod standing;
pub mod standpoint;
pub mod suppressions;
pub mod together;
pub mod tool;
mod tool_list;
pub mod tree;
pub mod verbs;

use std::cell::OnceCell;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use crate::api::{Options, Role};
use crate::surface::file::File;
use crate::syntax::Value;
use crate::syntax::frontmatter::Frontmatter;
use crate::syntax::markdown::{BlockId, Document};
use crate::syntax::parsers;
use crate::syntax::source::{Hidden, Scan};
use crate::text::lines::LineIndex;
use crate::text::{Span, Str, glob, paths};
use catalogue::Catalogue;
use change::{Changes, Former, Retired};
use code::CodeFacts;
use collection::Collection;
use commands::ShellCommand;
use entries::{Entry, Group};
use file::Reading;
pub use files::{FileId, Files, Place};
use input::Input;
use kind::FileKind;
use packages::Package;
use parse::Parsed;
use reach::Reach;
use runners::Runner;
use scope::Scope;
use served::{Served, Vocabulary};
use standpoint::Standpoint;
use tool::Tool;
use tree::Tree;

const SNAPSHOT_FOLDER: &str = ".ax-check";

pub struct SurfaceFile<'a> {
    pub id: FileId,
    pub path: &'a str,
    pub text: &'a str,
    pub kind: FileKind,
    pub role: Option<Role>,
    /// It stands for something that a server sent, and exists on no disk.
    pub is_virtual: bool,
    /// A client loads it with the instructions, whatever its kind.
    pub is_imported: bool,
    pub parsed: &'a Parsed<'a>,
    pub reading: &'a Reading,
    /// With what the other files add to it.
    scan: Option<&'a Scan>,
    standpoint: OnceCell<Standpoint>,
    lines: OnceCell<LineIndex<'a>>,
}

impl<'a> SurfaceFile<'a> {
    pub fn at(&self, span: Span) -> Place {
        Place { file: self.id, span }
    }

    /// The place of `part`, a slice of this file's text.
    pub fn place_of(&self, part: &str) -> Place {
        self.at(Span::of(part, self.text))
    }

    pub fn is_context(&self) -> bool {
        self.role == Some(Role::Context)
    }

    /// It is a server's saved answer, so a fault in it is the server's.
    pub fn is_snapshot(&self) -> bool {
        let is_placed = paths::parent(self.path) == SNAPSHOT_FOLDER && self.path.ends_with(".tools.json");
        is_placed || self.path == SNAPSHOT_FOLDER || self.root().is_some_and(|root| root.has(catalogue::SNAPSHOT_KEY))
    }

    pub fn says_what_is_served(&self) -> bool {
        self.reading.treatment.is_catalogue || self.is_snapshot()
    }

    pub fn frontmatter(&self) -> Option<&'a Frontmatter<'a>> {
        self.parsed.frontmatter.as_ref()
    }

    /// The data of a JSON or TOML file.
    pub fn root(&self) -> Option<&'a Value<'a>> {
        self.parsed.values.first()
    }

    pub fn scan(&self) -> Option<&'a Scan> {
        parsers::if_built_in(self.scan).flatten()
    }

    pub fn document(&self) -> &Document {
        self.reading.document()
    }

    /// Nothing unless it is that runner's file.
    pub fn tasks(&self, runner: &Runner) -> Option<&'a Scope> {
        let of = |runner: &'static Runner| (runner, OnceCell::new());
        let all = self.reading.tasks.get_or_init(|| Runner::of_file(self.path).map(of).collect());
        let (_, scope) = all.iter().find(|(own, _)| std::ptr::eq(*own, runner))?;
        Some(scope.get_or_init(|| (runner.tasks)(self.path, self.text)))
    }

    pub fn commands(&self) -> &[ShellCommand<'a>] {
        self.reading.commands()
    }

    pub fn commands_in(&self, block: BlockId) -> &[ShellCommand<'a>] {
        let all = self.commands();
        &all[all.partition_point(|one| one.block < block)..all.partition_point(|one| one.block <= block)]
    }

    pub fn lines(&self) -> &LineIndex<'a> {
        self.lines.get_or_init(|| LineIndex::new(self.text))
    }

    pub fn line_of(&self, span: Span) -> u32 {
        self.lines().position(span.start()).line
    }

    /// Whether the reader has been told, before this place, to clone a repository to a place outside the project.
    pub fn clones_elsewhere_before(&self, span: Span) -> bool {
        self.reading
            .first_clone
            .get_or_init(|| purpose::first_clone_elsewhere(self.text))
            .is_some_and(|clone| clone < span)
    }

    /// Whether the page has said, before this place, that the rest of it is out of date.
    pub fn is_legacy_at(&self, span: Span) -> bool {
        struct Legacy(Option<Span>);
        self.reading.kept.get(|| Legacy(purpose::start_of_legacy(self.text))).0.is_some_and(|start| start < span)
    }

    /// Whether the page tells of one moment: a plan, a report or a decision.
    pub fn is_record(&self) -> bool {
        *self.reading.is_record.get_or_init(|| purpose::is_record(self.path, self.text))
    }
}

pub struct Surface<'a> {
    pub options: &'a Options,
    pub files: Files<'a>,
    pub tree: &'a Tree,
    pub catalogues: Vec<Catalogue<'a>>,
    pub groups: Vec<Group<'a>>,
    changes: Option<Changes<'a>>,
    hidden: Vec<&'a Hidden>,
    served: OnceCell<Served<'a>>,
    vocabularies: Vec<OnceCell<Vocabulary<'a>>>,
    writers: OnceCell<FxHashMap<FileId, Vec<usize>>>,
    reach: OnceCell<Reach<'a>>,
    packages: OnceCell<Vec<Package<'a>>>,
    task_files: OnceCell<Vec<FileId>>,
    collection: OnceCell<Collection<'a>>,
    code: OnceCell<CodeFacts<'a>>,
    repositories: OnceCell<Vec<String>>,
}

/// Reads the files, unless an earlier run has, and lends their meaning to `use_it`.
pub fn with_surface<'f, T>(
    files: impl IntoIterator<Item = &'f File>,
    options: &'f Options,
    use_it: impl FnOnce(&Surface) -> T,
) -> Result<T, String> {
    with_surface_after(files, options, None, use_it)
}

fn with_surface_after<'f, T>(
    files: impl IntoIterator<Item = &'f File>,
    options: &'f Options,
    former: Option<&'f Former<'f>>,
    use_it: impl FnOnce(&Surface) -> T,
) -> Result<T, String> {
    let inputs = input::gather(files, &options.servers, &options.snapshots, &options.unreadable);
    let tree = Tree::kept(options.tree.as_ref(), &inputs);
    imports::follow(&inputs, &tree);
    let readings: Vec<Rc<Reading>> = inputs.iter().map(|input| input.reading(&tree)).collect();
    let mut files: Vec<SurfaceFile> = inputs.iter().zip(&readings).map(surface_file).collect();
    let scans: Vec<_> = files.iter().filter_map(|file| Some((file.path, file.parsed.scan.as_ref()?))).collect();
    let linked = parsers::link(&scans);
    for (file, scan) in files.iter_mut().filter(|file| file.parsed.scan.is_some()).zip(&linked) {
        file.scan = Some(scan);
    }
    let files = Files::new(files);
    let catalogues = catalogue::collect(&files, options, &tree)?;
    let groups = entries::collect(&files, &catalogues);
    Ok(use_it(&Surface {
        options,
        changes: options.change.as_ref().zip(former).map(|(change, former)| Changes::new(change, former)),
        hidden: source_catalogues::hidden(&files),
        files,
        tree: &tree,
        vocabularies: catalogues.iter().map(|_| OnceCell::new()).collect(),
        writers: OnceCell::new(),
        catalogues,
        groups,
        served: OnceCell::new(),
        reach: OnceCell::new(),
        packages: OnceCell::new(),
        task_files: OnceCell::new(),
        collection: OnceCell::new(),
        code: OnceCell::new(),
        repositories: OnceCell::new(),
    }))
}

fn surface_file<'a>((input, reading): (&'a Input<'a>, &'a Rc<Reading>)) -> SurfaceFile<'a> {
    SurfaceFile {
        id: FileId::of(&input.path),
        path: &input.path,
        text: reading.text(),
        kind: reading.parsed().kind,
        role: input.role,
        is_virtual: input.is_virtual,
        is_imported: input.is_imported.get(),
        parsed: reading.parsed(),
        reading,
        scan: None,
        standpoint: OnceCell::new(),
        lines: OnceCell::new(),
    }
}

impl<'a> Surface<'a> {
    pub fn file(&self, path: &str) -> Option<&SurfaceFile<'a>> {
        self.files.at(path)
    }

    /// Where a finding about the project as a whole goes.
    pub fn project_place(&self) -> Place {
        Place { file: FileId::of(input::PROJECT_PATH), span: Span::default() }
    }

    pub fn standpoint<'f>(&self, file: &'f SurfaceFile) -> &'f Standpoint {
        file.standpoint.get_or_init(|| Standpoint::of(file, self))
    }

    pub fn duplicate_threshold(&self) -> f64 {
        self.options.duplicate_threshold.unwrap_or(overlap::DEFAULT_THRESHOLD)
    }

    /// The files that may get findings.
    pub fn linted_files(&self) -> impl Iterator<Item = &SurfaceFile<'a>> {
        self.files.iter().filter(|file| !file.is_context() && file.parsed.is_readable)
    }

    /// The catalogues whose tools get findings.
    pub fn linted_catalogues(&self) -> impl Iterator<Item = &Catalogue<'a>> {
        self.catalogues.iter().filter(|catalogue| catalogue.is_linted())
    }

    /// Those whose tools come with a definition, unlike the ones that a manifest merely lists.
    pub fn defined_catalogues(&self) -> impl Iterator<Item = &Catalogue<'a>> {
        self.linted_catalogues().filter(|catalogue| !catalogue.is_listing())
    }

    pub fn defined_tools(&self) -> impl Iterator<Item = &Tool<'a>> {
        self.defined_catalogues().flat_map(|catalogue| &catalogue.tools)
    }

    /// The linted catalogues that have a tool or their instructions in a file, each with its index.
    pub fn catalogues_in(&self, file: FileId) -> impl Iterator<Item = (usize, &Catalogue<'a>)> {
        let by_file = self.writers.get_or_init(|| catalogue::by_file(&self.catalogues));
        by_file.get(&file).into_iter().flatten().map(|&index| (index, &self.catalogues[index]))
    }

    /// Of one catalogue alone.
    pub fn vocabulary_of(&self, catalogue: usize) -> &Vocabulary<'a> {
        self.vocabularies[catalogue].get_or_init(|| Vocabulary::new(std::iter::once(&self.catalogues[catalogue])))
    }

    pub fn entries(&self) -> impl Iterator<Item = &Entry<'a>> {
        self.groups.iter().flat_map(|group| &group.entries)
    }

    pub fn has_served(&self) -> bool {
        self.catalogues.iter().any(|catalogue| catalogue.is_served)
    }

    /// By all the servers together.
    pub fn served(&self) -> &Served<'a> {
        let members = || (0..self.catalogues.len()).filter(|&index| self.catalogues[index].is_served);
        self.served.get_or_init(|| Served::new(self, &members().collect::<Vec<_>>()))
    }

    /// By the servers that a file is checked against.
    pub fn served_for(&self, file: FileId) -> &Served<'a> {
        self.reach.get_or_init(|| Reach::of(self)).served_for(file)
    }

    /// Whether the code may generate a tool of this name, put it together, or pass it on from another server.
    pub fn may_be_made(&self, name: &str) -> bool {
        let is_prefixed = |tool: &str| name.strip_suffix(tool).is_some_and(|prefix| prefix.ends_with(['_', '-', '.']));
        self.hidden.iter().any(|hidden| match hidden {
            Hidden::Written => false,
            Hidden::Matching(pattern) => glob::matches(pattern, name),
            Hidden::Prefixed => self.catalogues.iter().flat_map(Catalogue::names).any(is_prefixed),
            Hidden::Any => true,
        })
    }

    pub fn packages(&self) -> &[Package<'a>] {
        self.packages.get_or_init(|| packages::collect(&self.files))
    }

    /// The package that the file at this path declares.
    pub fn package_at(&self, path: &str) -> Option<&Package<'a>> {
        let file = FileId::of(path);
        self.packages().iter().find(|package| package.file == file)
    }

    /// The files that define a runner's tasks.
    pub fn task_files(&self) -> impl Iterator<Item = &SurfaceFile<'a>> {
        let all = || self.files.iter().filter(|file| runners::has_tasks(file.path)).map(|file| file.id).collect();
        self.task_files.get_or_init(all).iter().map(|id| &self.files[*id])
    }

    pub fn collection(&self) -> &Collection<'a> {
        self.collection.get_or_init(|| Collection::of(self))
    }

    pub fn code(&self) -> &CodeFacts<'a> {
        self.code.get_or_init(|| CodeFacts::of(self))
    }

    /// Whether `owner/name` is this project's repository.
    pub fn is_published_as(&self, repository: &str) -> bool {
        self.repositories.get_or_init(|| origin::repositories(self)).contains(&repository.to_ascii_lowercase())
    }

    /// Those of its repository, and of the packages at its root.
    fn names(&self) -> impl Iterator<Item = &str> {
        let repositories = self.repositories.get_or_init(|| origin::repositories(self)).iter().map(String::as_str);
        let packages = self.packages().iter().filter(|package| package.folder.is_empty()).map(Package::name);
        repositories.chain(packages).map(paths::file_name)
    }

    /// Whether a clone of this project would be in a folder of this name.
    pub fn is_called(&self, folder: &str) -> bool {
        self.names().any(|name| name.eq_ignore_ascii_case(folder))
    }

    pub fn has_in_name(&self, word: &str) -> bool {
        self.names().flat_map(|name| name.split(['-', '_', '.'])).any(|own| own.eq_ignore_ascii_case(word))
    }

    /// If only what a change broke is wanted.
    pub fn changes(&self) -> Option<&Changes<'a>> {
        self.changes.as_ref().filter(|_| parsers::ARE_BUILT_IN)
    }

    /// The tools and parameters that the change took away, if it took any.
    pub fn retired(&self) -> Option<&Retired<'a>> {
        self.changes().map(|changes| changes.retired(self)).filter(|retired| !retired.is_empty())
    }

    /// The place of `part`, a slice of a string that is written in `file`.
    pub fn locate(&self, file: FileId, string: Str, part: &str) -> Place {
        Place { file, span: string.locate(part, self.files[file].text) }
    }
}
