//! The packages that the manifests once had, and the edits that dropped them.

use std::cell::{OnceCell, RefCell};

use rustc_hash::{FxHashMap, FxHashSet};

use super::Doubt;
use super::log::{Edit, Log};
use crate::api::{FormerName, NameKind};
use crate::drift::code::Uses;
use crate::drift::questions::Topic;
use crate::limits::MAX_TEXT_BYTES;
use crate::session::Run;
use crate::session::git::{Git, each_once};
use crate::session::search::MAX_CODE_BYTES;
use crate::surface::kind::is_sample;
use crate::surface::stack::{self, Standing, everyday};
use crate::text::decode::decode;
use crate::text::order::distinct;
use crate::text::paths::parent;

/// A package stays for many versions, so this many of them, evenly spread, show which there were.
const SAMPLED_VERSIONS: usize = 400;

pub fn of_manifests<'e>(edits: impl Iterator<Item = &'e Edit>) -> Vec<&'e Edit> {
    let mut verdicts: FxHashMap<&str, bool> = FxHashMap::default();
    let is_own = |path: &str| stack::is_manifest(path) && !is_sample(parent(path));
    edits.filter(|edit| *verdicts.entry(&edit.path).or_insert_with(|| is_own(&edit.path))).collect()
}

fn packages(path: &str, bytes: &[u8]) -> Vec<String> {
    let all = decode(bytes).map(|(text, _)| stack::requirements_of(path, &text)).unwrap_or_default();
    all.into_iter()
        .filter(|one| one.standing == Standing::Dependency && !one.name.starts_with("@types/"))
        .map(|one| one.name)
        .collect()
}

/// Shows the packages that each edit found in its file.
async fn each_version<'e>(git: &Git, edits: &[&'e Edit], mut visit: impl FnMut(&'e Edit, Vec<String>)) {
    let ids: Vec<_> = edits.iter().filter_map(|edit| edit.before).collect();
    git.each_blob(&ids, MAX_TEXT_BYTES, |index, bytes| visit(edits[index], packages(&edits[index].path, bytes))).await;
}

#[derive(Default)]
pub struct Dropped {
    /// The manifests that had a package, by each of its keys.
    holders: OnceCell<FxHashMap<String, FxHashSet<String>>>,
    /// By the name as it is written.
    known: RefCell<FxHashMap<String, Option<FormerName>>>,
}

impl Dropped {
    /// `edits` are those of manifests, the latest first. No manifest has any of the doubted names now.
    pub(in crate::session) async fn among(
        &self,
        run: &Run,
        git: &Git,
        log: &Log,
        edits: &[&Edit],
        doubts: &[&Doubt],
    ) -> Vec<FormerName> {
        let names = distinct(
            doubts
                .iter()
                .filter(|doubt| doubt.question.topic == Topic::Dependency)
                .map(|doubt| &*doubt.question.subject),
        );
        if names.is_empty() {
            return Vec::new();
        }
        let holders = self.holders(git, edits).await;
        let mut found = Vec::new();
        for (name, paths) in names.iter().filter_map(|name| Some((*name, holders.get(&everyday::key(name))?))) {
            if !self.known.borrow().contains_key(name) {
                let edits: Vec<&Edit> = edits.iter().copied().filter(|edit| paths.contains(&*edit.path)).collect();
                found.push((name, ending(run, git, log, &edits, name).await));
            }
        }
        let used = still_used(run, found.iter().map(|(name, _)| *name).collect()).await;
        let mut known = self.known.borrow_mut();
        known
            .extend(found.into_iter().map(|(name, former)| (name.to_owned(), former.filter(|_| !used.contains(name)))));
        names.iter().filter_map(|name| known.get(*name)?.clone()).collect()
    }

    async fn holders(&self, git: &Git, edits: &[&Edit]) -> &FxHashMap<String, FxHashSet<String>> {
        if self.holders.get().is_none() {
            let stride = edits.len().div_ceil(SAMPLED_VERSIONS);
            let mut sample: Vec<&Edit> = edits
                .iter()
                .enumerate()
                .filter(|(at, edit)| at % stride == 0 || edit.age.is_none())
                .map(|(_, edit)| *edit)
                .collect();
            sample.sort_by_key(|edit| &edit.path);
            let mut seen = FxHashSet::default();
            each_version(git, &sample, |edit, all| seen.extend(all.into_iter().map(|package| (package, &*edit.path))))
                .await;
            let mut holders: FxHashMap<String, FxHashSet<String>> = FxHashMap::default();
            for (package, path) in seen {
                everyday::keys_of(&package)
                    .into_iter()
                    .for_each(|key| _ = holders.entry(key).or_default().insert(path.to_owned()));
            }
            _ = self.holders.set(holders);
        }
        self.holders.get().expect("it has just been set")
    }
}

/// The last edit that found the package in its file.
async fn ending(run: &Run, git: &Git, log: &Log, edits: &[&Edit], name: &str) -> Option<FormerName> {
    const AT_ONCE: usize = 200;
    let (key, mut last) = (everyday::key(name), None::<(&Edit, Vec<String>)>);
    let is_it = |package: &String| everyday::keys_of(package).contains(&key);
    for some in edits.chunks(AT_ONCE) {
        each_version(git, some, |edit, all| last = last.take().or(all.iter().any(is_it).then_some((edit, all)))).await;
        if last.is_some() {
            break;
        }
    }
    let (edit, before) = last?;
    let after = match edit.age {
        Some(_) => git.contents(each_once(edit.after), MAX_TEXT_BYTES).await.into_values().next(),
        None => run.host.contents(&[&edit.path], MAX_TEXT_BYTES).await.into_values().next(),
    };
    let after = packages(&edit.path, &after.unwrap_or_default());
    // A package takes its plugins with it.
    let is_swap = before.iter().all(|package| after.contains(package) || everyday::key(package).contains(&key));
    let mut added = after.iter().filter(|package| !before.contains(package));
    let to = added.next().filter(|_| is_swap && added.next().is_none()).cloned();
    let commit = edit.age.map(|age| log.commit(age));
    (!after.iter().any(is_it)).then(|| FormerName {
        name: name.to_owned(),
        kind: NameKind::Dependency,
        path: edit.path.to_string(),
        to,
        commit,
    })
}

async fn still_used<'n>(run: &Run, names: Vec<&'n str>) -> FxHashSet<&'n str> {
    let paths: Vec<&str> = run.listing.paths().filter(|path| !names.is_empty() && Uses::may_be_in(path)).collect();
    let (uses, mut used) = (Uses::new(names.iter().copied()), FxHashSet::default());
    let read = |index: usize, piece: Option<Vec<u8>>| {
        used.extend(piece.iter().flat_map(|bytes| uses.in_file(paths[index], bytes)));
        used.len() < names.len()
    };
    run.host.read(&paths, MAX_CODE_BYTES, false, read).await;
    used
}
