//! The files of one run, by id and in the order of their paths.

use std::ops::Index;

use rustc_hash::FxHashMap;

use super::SurfaceFile;
use crate::text::Span;
use crate::text::hash::stable_hash;

/// It depends on the path alone, so it is the same whatever other files come and go, and in a change's base.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct FileId(u64);

impl FileId {
    pub fn of(path: &str) -> Self {
        Self(stable_hash(path.bytes()))
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Place {
    pub file: FileId,
    pub span: Span,
}

pub struct Files<'a> {
    sorted: Vec<SurfaceFile<'a>>,
    ranks: FxHashMap<FileId, usize>,
}

impl<'a> Files<'a> {
    pub(super) fn new(sorted: Vec<SurfaceFile<'a>>) -> Self {
        Self { ranks: sorted.iter().enumerate().map(|(rank, file)| (file.id, rank)).collect(), sorted }
    }

    pub fn iter(&self) -> std::slice::Iter<'_, SurfaceFile<'a>> {
        self.sorted.iter()
    }

    pub fn at(&self, path: &str) -> Option<&SurfaceFile<'a>> {
        self.get(FileId::of(path))
    }

    pub fn get(&self, id: FileId) -> Option<&SurfaceFile<'a>> {
        self.ranks.get(&id).map(|rank| &self.sorted[*rank])
    }

    /// The key that sorts places by their path, and then as they stand in the text.
    pub fn order(&self, place: Place) -> (usize, Span) {
        (self.ranks[&place.file], place.span)
    }
}

impl<'a> Index<FileId> for Files<'a> {
    type Output = SurfaceFile<'a>;

    fn index(&self, id: FileId) -> &Self::Output {
        &self.sorted[self.ranks[&id]]
    }
}
