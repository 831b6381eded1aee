//! The paths of the project: what exists, through symlinks, and what git ignores.

use std::borrow::Cow;
use std::cell::{OnceCell, RefCell, RefMut};
use std::hash::{Hash, Hasher};
use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet, FxHasher};

use super::FileId;
use super::input::Input;
use crate::api;
use crate::syntax::gitignore::Gitignores;
use crate::text::order::{distinct, grouped};
use crate::text::paths::{self, ancestors, file_name, parent};

const MAX_LINK_HOPS: usize = 16;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Presence {
    Present,
    Absent,
    /// It lies in a submodule, or behind a link that leaves the project.
    Unknowable,
}

/// The folders that hold a file of one name.
#[derive(Default)]
struct Folders {
    all: FxHashSet<String>,
    longest: usize,
}

impl Folders {
    fn holding(name: &str, paths: &[String]) -> Self {
        let holders = paths.iter().filter(|path| paths::ends_with(path, name));
        let all: FxHashSet<String> = holders.map(|path| parent(path).to_owned()).collect();
        Self { longest: all.iter().map(String::len).max().unwrap_or(0), all }
    }

    fn nearest<'p>(&self, folder: &'p str) -> Option<&'p str> {
        ancestors(folder).find(|above| above.len() <= self.longest && self.all.contains(*above))
    }
}

#[derive(Default)]
pub struct Tree {
    /// The host listed the project. Otherwise only the files that it passed are known.
    pub is_listed: bool,
    /// Sorted.
    paths: Vec<String>,
    skill_folders: Folders,
    npm_folders: OnceCell<Folders>,
    symlinks: FxHashMap<String, String>,
    /// For each real path, the symlinks that lead to it.
    links_to: OnceCell<FxHashMap<String, Vec<String>>>,
    submodules: FxHashSet<String>,
    gitignores: Gitignores,
    /// The indexes of the paths that passed each test.
    sieved: RefCell<FxHashMap<&'static str, Vec<usize>>>,
    /// For each file or folder name in lower case: a path that holds it, and the length of that path up to the name's end.
    by_name: OnceCell<FxHashMap<String, Vec<(usize, usize)>>>,
}

fn is_gitignore(input: &Input) -> bool {
    file_name(&input.path) == ".gitignore"
}

impl Tree {
    /// The listing keeps it, for as long as the files that are passed with it add nothing.
    pub fn kept(listing: Option<&api::Tree>, inputs: &[Input]) -> Rc<Self> {
        let Some(listed) = listing else { return Rc::new(Self::new(None, inputs)) };
        let known = listed.kept.get(|| listed.paths.iter().map(|path| FileId::of(path)).collect::<FxHashSet<_>>());
        let mut hasher = FxHasher::default();
        for input in inputs.iter().filter(|input| is_gitignore(input) || !known.contains(&FileId::of(&input.path))) {
            (&input.path, is_gitignore(input).then(|| input.text())).hash(&mut hasher);
        }
        let key = hasher.finish();
        Rc::clone(&listed.kept.get_if(|(kept, _)| *kept == key, || (key, Rc::new(Self::new(listing, inputs)))).1)
    }

    pub fn new(listing: Option<&api::Tree>, inputs: &[Input]) -> Self {
        let clean = |path: &String| paths::normalise(path).into_owned();
        let links = || listing.and_then(|tree| tree.symlinks.as_ref()).into_iter().flatten();
        let submodules = || listing.and_then(|tree| tree.submodules.as_ref()).into_iter().flatten();
        let listed =
            listing.into_iter().flat_map(|tree| &tree.paths).chain(links().map(|(path, _)| path)).chain(submodules());
        let passed = inputs.iter().filter(|input| !input.is_virtual).map(|input| Cow::Borrowed(&*input.path));
        let gitignores = inputs.iter().filter(|input| is_gitignore(input));
        Self {
            is_listed: listing.is_some(),
            symlinks: links().map(|(path, target)| (clean(path), clean(target))).collect(),
            submodules: submodules().map(clean).collect(),
            gitignores: Gitignores::new(gitignores.map(|input| (parent(&input.path), input.text()))),
            ..Self::of_paths(listed.map(|path| paths::normalise(path)).chain(passed))
        }
    }

    pub fn of_paths<P: Ord + Into<String>>(paths: impl IntoIterator<Item = P>) -> Self {
        let paths: Vec<String> = distinct(paths).into_iter().map(Into::into).collect();
        Self { skill_folders: Folders::holding("SKILL.md", &paths), paths, ..Self::default() }
    }

    pub fn paths(&self) -> impl Iterator<Item = &str> {
        self.paths.iter().map(|path| &**path)
    }

    /// The indexes of the paths that pass a test. It is run once under each name, however many runs the tree lasts.
    fn sieve(&self, name: &'static str, test: impl Fn(&str) -> bool) -> RefMut<'_, Vec<usize>> {
        let passing = || (0..self.paths.len()).filter(|&at| test(&self.paths[at])).collect();
        RefMut::map(self.sieved.borrow_mut(), |sieved| sieved.entry(name).or_insert_with(passing))
    }

    /// `name` stands for the test, whose result is kept.
    pub fn paths_where(&self, name: &'static str, test: impl Fn(&str) -> bool) -> Vec<&str> {
        self.sieve(name, test).iter().map(|&at| &*self.paths[at]).collect()
    }

    pub fn has_path_where(&self, name: &'static str, test: impl Fn(&str) -> bool) -> bool {
        !self.sieve(name, test).is_empty()
    }

    pub fn has_file(&self, path: &str) -> bool {
        self.paths.binary_search_by(|known| (**known).cmp(path)).is_ok()
    }

    /// The files below a folder.
    pub fn files_under(&self, folder: &str) -> impl Iterator<Item = &str> {
        self.starting_with(if folder.is_empty() { String::new() } else { format!("{folder}/") })
    }

    fn starting_with(&self, prefix: String) -> impl Iterator<Item = &str> {
        let start = self.paths.partition_point(|path| **path < *prefix);
        self.paths[start..].iter().map(|path| &**path).take_while(move |path| path.starts_with(&prefix))
    }

    pub fn has_folder(&self, path: &str) -> bool {
        self.files_under(path).next().is_some()
    }

    pub fn is_symlink(&self, path: &str) -> bool {
        self.symlinks.contains_key(path)
    }

    /// The path with its links followed, or nothing if one loops or leaves the project.
    pub fn real_path<'p>(&self, path: &'p str) -> Option<Cow<'p, str>> {
        let mut real = Cow::Borrowed(path);
        for _ in 0..MAX_LINK_HOPS {
            let link = ancestors(&real)
                .take_while(|_| !self.symlinks.is_empty())
                .find_map(|above| self.symlinks.get_key_value(above));
            let Some((link, target)) = link else { return Some(real) };
            let target =
                paths::join(parent(link), target).filter(|_| !target.starts_with('/') && !target.contains(':'))?;
            real = Cow::Owned(paths::join(&target, &real[link.len()..])?);
        }
        None
    }

    /// The paths at which symlinks make a file appear too.
    pub fn aliases(&self, path: &str) -> Vec<String> {
        /// A file with more aliases than this is not judged differently for the rest.
        const MAX_ALIASES: usize = 16;
        let links_to = self.links_to.get_or_init(|| {
            let links = distinct(self.symlinks.keys().map(|link| link.to_string()));
            grouped(links.into_iter().filter_map(|link| Some((self.real_path(&link)?.into_owned(), link))))
                .into_iter()
                .collect()
        });
        let links = ancestors(path)
            .flat_map(|target| links_to.get(target).into_iter().flatten().map(move |link| (link, target)));
        links.take(MAX_ALIASES).filter_map(|(link, target)| paths::join(link, &path[target.len()..])).collect()
    }

    pub fn presence(&self, path: &str) -> Presence {
        match self.real_path(path) {
            Some(real) if self.has_file(&real) || self.has_folder(&real) => Presence::Present,
            Some(real) if !self.is_in_submodule(&real) => Presence::Absent,
            _ => Presence::Unknowable,
        }
    }

    fn is_in_submodule(&self, path: &str) -> bool {
        !self.submodules.is_empty() && ancestors(path).any(|above| self.submodules.contains(above))
    }

    pub fn is_ignored(&self, path: &str) -> bool {
        // A path that is not there may be a file or a folder.
        // `dir/*` ignores a folder's content, and so git never records the folder.
        !self.gitignores.is_empty()
            && ancestors(&format!("{path}/\u{1}")).any(|part| !part.is_empty() && self.gitignores.ignores(part, true))
    }

    /// The folder of the skill that a file belongs to.
    pub fn skill_folder<'p>(&self, path: &'p str) -> Option<&'p str> {
        self.skill_folders.nearest(parent(path))
    }

    /// This folder or the nearest above it, if it has a package.json.
    pub fn npm_folder<'p>(&self, folder: &'p str) -> Option<&'p str> {
        self.npm_folders.get_or_init(|| Folders::holding("package.json", &self.paths)).nearest(folder)
    }

    /// The files and folders with this name, in any case.
    pub fn named(&self, name: &str) -> impl Iterator<Item = &str> {
        let by_name = self.by_name.get_or_init(|| {
            let mut by_name: FxHashMap<String, Vec<_>> = FxHashMap::default();
            for (index, path) in self.paths.iter().enumerate() {
                // Sorted paths of one folder are neighbours, so each folder is seen first exactly once.
                let previous = index.checked_sub(1).map_or("", |previous| &self.paths[previous]);
                for part in ancestors(path).take_while(|part| !paths::is_within(previous, part)) {
                    by_name.entry(file_name(part).to_ascii_lowercase()).or_default().push((index, part.len()));
                }
            }
            by_name
        });
        by_name
            .get(&name.to_ascii_lowercase())
            .into_iter()
            .flatten()
            .map(|&(index, length)| &self.paths[index][..length])
    }

    /// The file beside `missing` that has its name in a related format, as `a.mdx` has for `a.md`.
    pub fn in_kindred_format(&self, missing: &str) -> Option<&str> {
        const KIN: &[&[&str]] =
            &[&["md", "mdx"], &["yml", "yaml"], &["json", "jsonc"], &["ts", "tsx", "mts", "js", "jsx", "mjs", "cjs"]];
        let own = paths::extension(missing);
        let kin = KIN.iter().find(|kin| kin.contains(&own))?.iter().filter(|other| **other != own);
        let stem = missing.strip_suffix(own)?;
        kin.into_iter().find_map(|other| {
            self.starting_with(format!("{stem}{other}")).next().filter(|path| path.len() == stem.len() + other.len())
        })
    }

    /// The existing path that `missing` most likely means: another case or extension, or the same name elsewhere.
    pub fn relocated(&self, missing: &str, near: &str) -> Option<&str> {
        /// A name that stands in more places than this, such as index.ts, says nothing about where one went.
        const MAX_NAMESAKES: usize = 3;
        const MAX_NEIGHBOURS: usize = 50;
        let namesakes: Vec<&str> =
            self.named(file_name(missing)).filter(|path| paths::is_within(path, near)).take(200).collect();
        let other_extension = || {
            let (folder, stem) = (parent(missing), paths::stem(missing));
            let bare = paths::join(folder, stem)?;
            let neighbours =
                self.starting_with(bare.clone()).take(1).chain(self.starting_with(bare + ".").take(MAX_NEIGHBOURS));
            neighbours.into_iter().find(|path| parent(path) == folder && paths::stem(path) == stem)
        };
        let moved = || {
            let same_folder_name = |path: &str| file_name(parent(path)) == file_name(parent(missing));
            let best = namesakes
                .iter()
                .copied()
                .rev()
                .max_by_key(|path| (same_folder_name(path), paths::shared_depth(path, missing)))?;
            let is_common = ["index", "main", "mod", "lib", "README", "SKILL", "types", "utils", "config", "__init__"]
                .contains(&paths::stem(missing));
            (namesakes.len() <= MAX_NAMESAKES && (!is_common || same_folder_name(best))).then_some(best)
        };
        namesakes
            .iter()
            .copied()
            .find(|path| path.eq_ignore_ascii_case(missing))
            .or_else(other_extension)
            .or_else(moved)
    }
}
