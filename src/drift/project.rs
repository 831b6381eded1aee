//! A surface, and what is worked out from the statements of all its files together.

use std::cell::{Cell, OnceCell, RefCell};
use std::ops::Deref;
use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::copies;
use super::generated::{self, Attempt};
use super::history::Archive;
use super::kinds::pointer;
use super::kinds::tool::{self, Claim, Namings};
use super::memory::{Memory, Recall};
use super::pipeline::Page;
use super::programs::{self, Grammar, Linked, Program};
use super::references::References;
use super::symbols;
use super::values::stack::Stack;
use crate::surface::{FileId, Place, Surface, SurfaceFile};
use crate::text::Span;

pub struct Project<'s, 'a> {
    surface: &'s Surface<'a>,
    /// How many paths and names the rules have looked up so far.
    pub references_looked_up: Cell<usize>,
    /// Set by whatever depends on the text of other files. What is found of a page meanwhile cannot be kept.
    has_read_widely: Cell<bool>,
    /// The other pages that were read meanwhile. It can be kept for as long as they stay as they are.
    pages_read: RefCell<Vec<FileId>>,
    /// The files that would have told something, had they been loaded.
    pub(super) wanted: RefCell<Vec<String>>,
    /// The files that each import leads to. A manual's samples import the same few modules again and again.
    pub(super) modules: RefCell<FxHashMap<String, Vec<String>>>,
    recall: Option<Recall<'s>>,
    archive: OnceCell<Archive<'a>>,
    namings: OnceCell<Namings<'a>>,
    claims: OnceCell<Vec<Claim<'a>>>,
    references: OnceCell<References>,
    copies: OnceCell<Vec<(FileId, FileId)>>,
    passages: OnceCell<Vec<Attempt>>,
    shared_tools: OnceCell<FxHashSet<&'a str>>,
    holders_by_type: OnceCell<FxHashMap<String, Vec<FileId>>>,
    /// Or a manifest that is not loaded.
    stack: OnceCell<Result<Stack, String>>,
    programs: OnceCell<Vec<Program>>,
    /// By language.
    linked: RefCell<FxHashMap<&'static str, Rc<Linked>>>,
    grammars: RefCell<FxHashMap<Program, Rc<Grammar>>>,
}

impl<'a> Deref for Project<'_, 'a> {
    type Target = Surface<'a>;

    fn deref(&self) -> &Surface<'a> {
        self.surface
    }
}

impl<'s, 'a> Project<'s, 'a> {
    pub fn new(surface: &'s Surface<'a>) -> Self {
        Self {
            surface,
            references_looked_up: Cell::new(0),
            has_read_widely: Cell::new(false),
            pages_read: RefCell::default(),
            wanted: RefCell::default(),
            modules: RefCell::default(),
            recall: None,
            archive: OnceCell::new(),
            namings: OnceCell::new(),
            claims: OnceCell::new(),
            references: OnceCell::new(),
            copies: OnceCell::new(),
            passages: OnceCell::new(),
            shared_tools: OnceCell::new(),
            holders_by_type: OnceCell::new(),
            stack: OnceCell::new(),
            programs: OnceCell::new(),
            linked: RefCell::default(),
            grammars: RefCell::default(),
        }
    }

    pub fn with_memory(surface: &'s Surface<'a>, memory: Option<&'s Memory>) -> Self {
        Self { recall: memory.map(|memory| Recall::new(memory, surface)), ..Self::new(surface) }
    }

    /// What `work` gives for a file. Under the same key, a later run takes this result for as long as it holds.
    pub fn remember<T: Clone + 'static>(
        &self,
        file: &SurfaceFile<'a>,
        key: &'static str,
        work: impl FnOnce(Page<'_, 'a>) -> T,
    ) -> T {
        let Some(recall) = &self.recall else { return work(self.page(file)) };
        let looked_up = self.references_looked_up.take();
        let kept = recall.get(self, file, key, || {
            self.has_read_widely.set(false);
            self.pages_read.take();
            let result = work(self.page(file));
            ((result, self.references_looked_up.get()), (!self.has_read_widely.get()).then(|| self.pages_read.take()))
        });
        self.references_looked_up.set(looked_up + kept.1);
        kept.0.clone()
    }

    pub fn page<'p>(&'p self, file: &'p SurfaceFile<'a>) -> Page<'p, 'a> {
        Page { project: self, file, standpoint: self.standpoint(file) }
    }

    /// The Markdown files that may get findings.
    pub fn pages(&self) -> impl Iterator<Item = Page<'_, 'a>> {
        self.linted_files().filter(|file| file.kind.is_markdown()).map(|file| self.page(file))
    }

    /// Another file than the one that is being judged. If it is there and is not loaded, the host will be asked for it.
    pub fn other(&self, path: &str) -> Option<&'s SurfaceFile<'a>> {
        let real = self.tree.real_path(path)?;
        let Some(file) = self.surface.file(&real) else {
            self.wanted.borrow_mut().extend(self.tree.has_file(&real).then(|| real.into_owned()));
            return None;
        };
        self.pages_read.borrow_mut().extend(file.kind.is_markdown().then_some(file.id));
        Some(file).filter(|file| file.parsed.is_readable)
    }

    pub fn archive(&self) -> &Archive<'a> {
        self.archive.get_or_init(|| Archive::new(self.options.history.as_ref(), self.tree, self.changes().is_some()))
    }

    pub(super) fn namings(&self) -> &Namings<'a> {
        self.namings.get_or_init(|| Namings::of(self))
    }

    /// Every name in the docs and manifests that may be a tool, with its status, in order.
    pub fn claims(&self) -> &[Claim<'a>] {
        self.has_read_widely.set(true);
        self.claims.get_or_init(|| tool::claims(self))
    }

    pub fn claims_in(&self, file: &SurfaceFile) -> &[Claim<'a>] {
        let rank = |place| self.files.order(place).0;
        let (all, own) = (self.claims(), rank(file.at(Span::default())));
        let end = all.partition_point(|claim| rank(claim.mention.place()) <= own);
        &all[all.partition_point(|claim| rank(claim.mention.place()) < own)..end]
    }

    /// Nothing if no tool is served.
    pub fn claim_at(&self, place: Place) -> Option<&Claim<'a>> {
        let claims = self.has_served().then(|| self.claims_in(&self.files[place.file]))?;
        claims.binary_search_by_key(&place.span, |claim| claim.mention.span).ok().map(|index| &claims[index])
    }

    pub fn claims_by_file(&self) -> impl Iterator<Item = (&SurfaceFile<'a>, &[Claim<'a>])> {
        let pages = self.claims().chunk_by(|a, b| a.mention.file == b.mention.file);
        pages.map(|page| (&self.files[page[0].mention.file], page))
    }

    pub fn references(&self) -> &References {
        self.has_read_widely.set(true);
        self.references.get_or_init(|| References::new(self))
    }

    /// The generated passages of all pages.
    pub fn passages(&self) -> &[Attempt] {
        self.has_read_widely.set(true);
        self.passages.get_or_init(|| generated::write_all(self))
    }

    /// The files that this one may be an outdated copy of.
    pub(super) fn likely_originals(&self, file: FileId) -> impl Iterator<Item = FileId> {
        let all = self
            .copies
            .get_or_init(|| copies::candidates(self).into_iter().map(|(copy, edited)| (copy.id, edited.id)).collect());
        self.has_read_widely.set(true);
        all.iter().filter(move |(copy, _)| *copy == file).map(|(_, edited)| *edited)
    }

    pub(super) fn holders_by_type(&self) -> &FxHashMap<String, Vec<FileId>> {
        self.holders_by_type.get_or_init(|| symbols::holders_by_type(self))
    }

    /// Nothing until all manifests are loaded, since any of them may agree with a statement.
    pub fn stack(&self) -> Option<&Stack> {
        let stack = self.stack.get_or_init(|| Stack::of(self)).as_ref();
        stack.inspect_err(|missing| self.wanted.borrow_mut().push(missing.to_string())).ok()
    }

    /// The file at `path` as it was when a line was written, or in the base of a change that keeps the line.
    pub fn text_when_written(&self, line: Place, path: &str) -> Option<&'a str> {
        let page = &self.files[line.file];
        match self.changes() {
            Some(changes) => changes.text_before(path).filter(|_| changes.keeps(self, line)),
            None => self.archive().text_when_written(page.path, page.line_of(line.span), path),
        }
    }

    /// Those that a manifest names.
    pub fn programs(&self) -> &[Program] {
        self.programs.get_or_init(|| programs::launch::all(self))
    }

    pub(super) fn linked(&self, language: &'static str) -> Rc<Linked> {
        Rc::clone(
            self.linked.borrow_mut().entry(language).or_insert_with(|| Rc::new(programs::link_all(self, language))),
        )
    }

    /// One that could not be made is tried again, so that each page asks for the files that it lacks.
    pub fn grammar(&self, program: &Program) -> Option<Rc<Grammar>> {
        let known = self.grammars.borrow().get(program).cloned();
        known.or_else(|| {
            let made = Rc::new(program.grammar(self)?);
            self.grammars.borrow_mut().insert(program.clone(), Rc::clone(&made));
            Some(made)
        })
    }

    pub(super) fn shared_tools(&self) -> &FxHashSet<&'a str> {
        self.shared_tools.get_or_init(|| pointer::shared_tools(self))
    }
}
