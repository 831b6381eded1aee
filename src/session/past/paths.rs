//! The files that are gone, and where they went.

use std::cell::RefCell;

use rustc_hash::{FxHashMap, FxHashSet};

use super::log::{Age, Edit, Log};
use crate::api::FormerPath;
use crate::session::Run;
use crate::session::git::{Git, Id, one_a_line};
use crate::text::order::distinct;
use crate::text::paths::{ancestors, file_name};

/// Enough files of a folder to tell where it went.
const MAX_FILES_A_QUESTION: usize = 50;
/// How many times a file is followed from one name to the next.
const MAX_HOPS: usize = 6;

/// Those of `tails` that the path, or a folder above it, ends in.
pub fn tails_of<'t>(path: &str, tails: &FxHashSet<&'t str>) -> Vec<&'t str> {
    let ends = |whole: &str| {
        let starts = [0].into_iter().chain(whole.match_indices('/').map(|(at, _)| at + 1));
        starts.filter_map(|start| tails.get(&whole[start..]).copied()).collect::<Vec<_>>()
    };
    ancestors(path).filter(|whole| !whole.is_empty()).flat_map(ends).collect()
}

/// Where git takes the files that a commit deleted to have gone, and whether unchanged.
type Moves = FxHashMap<String, (String, bool)>;

/// For each commit that was compared.
#[derive(Default)]
pub struct Renames(RefCell<FxHashMap<Age, Moves>>);

impl Renames {
    async fn learn(&self, git: &Git, log: &Log, ages: impl Iterator<Item = Age>) {
        let ages = distinct(ages.filter(|age| !self.0.borrow().contains_key(age)));
        let mut found: FxHashMap<Id, Moves> = FxHashMap::default();
        // Git gives up on every commit at the first blob that it lacks. A move with no edit shows without any blob.
        for similarity in ["-M", "-M100%"].into_iter().filter(|_| !ages.is_empty()) {
            let args = git.scoped(&[
                "diff-tree", "--stdin", "-r", "-z", "--name-status", similarity, "-l1000", "--diff-filter=R",
                "--no-textconv",
            ]);
            // A commit's id, then for each move its score and two paths.
            let (mut commit, mut paths, mut is_exact) = (None, None::<Vec<String>>, false);
            let read = |field: &[u8]| match (paths.take(), commit) {
                (None, _) if field.starts_with(b"R") => (paths, is_exact) = (Some(Vec::new()), field == b"R100"),
                (None, _) => commit = Id::parse(field),
                (Some(mut from), Some(id)) if !from.is_empty() => {
                    _ = found.entry(id).or_default().entry(from.remove(0)).or_insert((git.own(field), is_exact))
                }
                (Some(_), _) => paths = Some(vec![git.own(field)]),
            };
            let ended = git.each_record(&args, one_a_line(ages.iter().map(|age| log.id(*age))), 0, read).await;
            if ended.err().is_none_or(|failure| failure.is_limit) {
                break;
            }
        }
        self.0.borrow_mut().extend(ages.into_iter().map(|age| (age, found.remove(&log.id(age)).unwrap_or_default())));
    }

    fn target(&self, deletion: &Edit) -> Option<(String, bool)> {
        self.0.borrow().get(&deletion.age?)?.get(&*deletion.path).cloned()
    }
}

/// The files that are gone and that a tail is about, each with the path that it has now, if any.
pub(in crate::session) async fn former(
    run: &Run,
    git: &Git,
    log: &Log,
    edits: &[&Edit],
    tails: &FxHashSet<&str>,
    exists: impl Fn(&str) -> bool,
    renames: &Renames,
) -> Vec<FormerPath> {
    let last_names: FxHashSet<&str> = tails.iter().map(|tail| file_name(tail)).collect();
    let (mut last_deletion, mut counts, mut asked) =
        (FxHashMap::<&str, &Edit>::default(), FxHashMap::<&str, usize>::default(), Vec::new());
    for &edit in edits.iter().filter(|edit| !tails.is_empty() && edit.after.is_none()) {
        if last_deletion.contains_key(&*edit.path) {
            continue;
        }
        last_deletion.insert(&edit.path, edit);
        if edit.path.split('/').any(|name| last_names.contains(name)) && !exists(&edit.path) {
            let count = |tail| *counts.entry(tail).and_modify(|count| *count += 1).or_insert(1);
            asked.extend(
                tails_of(&edit.path, tails)
                    .into_iter()
                    .map(count)
                    .min()
                    .filter(|least| *least <= MAX_FILES_A_QUESTION)
                    .and(Some(edit)),
            );
        }
    }
    // One that git ignores now is there, and is not listed.
    let ignored = run.host.existing(asked.iter().map(|edit| edit.path.to_string()).collect()).await;
    asked.retain(|edit| !ignored.contains(&*edit.path));

    let gone = |edit: &&Edit| FormerPath {
        path: edit.path.to_string(),
        to: None,
        unchanged: None,
        commit: edit.age.map(|age| log.commit(age)),
    };
    let mut former: Vec<FormerPath> = asked.iter().map(gone).collect();
    let mut trails: Vec<(usize, &Edit)> = asked.into_iter().enumerate().collect();
    for _ in 0..MAX_HOPS {
        renames.learn(git, log, trails.iter().filter_map(|(_, last)| last.age)).await;
        let next = |(index, last): (usize, &Edit)| {
            let (to, is_exact) = renames.target(last)?;
            former[index].unchanged = Some(is_exact && former[index].unchanged != Some(false));
            if exists(&to) {
                former[index].to = Some(to);
                return None;
            }
            Some((index, *last_deletion.get(&*to)?))
        };
        trails = trails.into_iter().filter_map(next).collect();
    }
    former
}
