//! What was found of a file lasts until it changes, or something does that another file may know of it.

use std::any::Any;
use std::cell::RefCell;
use std::hash::{BuildHasher, Hash, Hasher};
use std::rc::Rc;

use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet, FxHasher};

use crate::surface::{FileId, Surface, SurfaceFile};
use crate::text::hash::stable_hash;

/// A workspace's side of it.
#[derive(Default)]
pub struct Memory {
    /// It grows when the options change, other than in what the code and its past hold.
    pub version: u64,
    /// The files of which the last run found something anew.
    pub worked_on: RefCell<FxHashSet<FileId>>,
}

/// One run's side of it.
pub(super) struct Recall<'m> {
    memory: &'m Memory,
    /// It stands for the options and the outline of every file.
    stamp: u64,
    /// The ages of a file's lines concern that file alone.
    ages: FxHashMap<FileId, u64>,
}

struct Outline(u64);

struct Whole(u64);

/// With the other pages that it rests on.
type Stamped = (u64, Vec<FileId>, Rc<dyn Any>);

#[derive(Default)]
struct Results(RefCell<FxHashMap<&'static str, Stamped>>);

/// What other files may know of a file without `Project::other`: a page's frontmatter, and the whole of any other.
fn outline(file: &SurfaceFile) -> impl Hash {
    let end = if file.kind.is_markdown() {
        file.frontmatter().map_or(0, |matter| matter.body_start)
    } else {
        file.text.len()
    };
    let text = file.reading.kept.get(|| Outline(stable_hash(file.text[..end].bytes()))).0;
    (file.id, file.kind as u8, file.role.map(|role| role as u8), file.is_imported, file.parsed.is_readable, text)
}

impl<'m> Recall<'m> {
    pub fn new(memory: &'m Memory, surface: &Surface) -> Self {
        let (mut hasher, history) = (FxHasher::default(), surface.options.history.as_ref());
        (
            memory.version,
            &surface.options.code,
            history.map(|past| (&past.paths, &past.names, &past.tools, &past.dependencies, &past.earlier)),
        )
            .hash(&mut hasher);
        surface.files.iter().for_each(|file| outline(file).hash(&mut hasher));
        let mut ages = FxHashMap::default();
        for line in history.iter().flat_map(|history| &history.lines) {
            let age: &mut u64 = ages.entry(FileId::of(&line.path)).or_default();
            *age = FxBuildHasher.hash_one((*age, line));
        }
        memory.worked_on.take();
        Self { memory, stamp: hasher.finish(), ages }
    }

    /// `make` also gives the other pages that its result rests on, or nothing if it may not be kept.
    pub fn get<T: Any>(
        &self,
        surface: &Surface,
        file: &SurfaceFile,
        key: &'static str,
        make: impl FnOnce() -> (T, Option<Vec<FileId>>),
    ) -> Rc<T> {
        let own = self.stamp ^ self.ages.get(&file.id).unwrap_or(&0);
        let text = |page: &SurfaceFile| page.reading.kept.get(|| Whole(stable_hash(page.text.bytes()))).0;
        let stamp = |pages: &[FileId]| {
            pages.iter().fold(own, |so_far, id| FxBuildHasher.hash_one((so_far, surface.files.get(*id).map(text))))
        };
        let results = file.reading.kept.get(Results::default);
        let known = results.0.borrow().get(key).filter(|(kept, pages, _)| *kept == stamp(pages)).cloned();
        known.and_then(|(.., value)| value.downcast().ok()).unwrap_or_else(|| {
            let (value, pages) = make();
            let value = Rc::new(value);
            self.memory.worked_on.borrow_mut().insert(file.id);
            if let Some(pages) = pages {
                results.0.borrow_mut().insert(key, (stamp(&pages), pages, value.clone()));
            }
            value
        })
    }
}
