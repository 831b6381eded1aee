//! The files and the options that a run in the base would have had.

use rustc_hash::FxHashSet;

use crate::api::{Change, Code, History, Options, Server, Tree};
use crate::surface::file::{Content, File};
use crate::surface::tree;
use crate::text::paths;

pub fn former_files(change: &Change) -> Vec<File> {
    let former = change
        .files
        .iter()
        .filter_map(|file| Some(File::new(file.from.clone()?, Content::Text(file.before.clone()?), file.role)));
    former.collect()
}

fn touched(change: &Change) -> FxHashSet<&str> {
    change.files.iter().filter_map(|file| file.path.as_deref()).collect()
}

pub fn files<'f>(now: &'f [File], former: &'f [File], change: &Change) -> Vec<&'f File> {
    let touched = touched(change);
    now.iter().filter(|file| !touched.contains(&*paths::normalise(&file.path))).chain(former).collect()
}

pub fn options(now: &Options, change: &Change, files: &[&File]) -> Options {
    let touched = touched(change);
    let tree = now.tree.as_ref().map(|tree| tree_before(tree, change, &touched));
    let was_there = |server: &Server| {
        let path = server.path.as_deref().map(paths::normalise);
        let holds = |path: &str| files.iter().any(|file| paths::is_within(&paths::normalise(&file.path), path));
        path.is_none_or(|path| path == "." || holds(path.trim_end_matches('/')))
    };
    let present = |servers: &[Server]| servers.iter().filter(|server| was_there(server)).cloned().collect();
    let former_tree = tree::Tree::new(tree.as_ref(), &[]);
    let led_somewhere = |path: &str| {
        former_tree.is_symlink(path)
            && former_tree
                .real_path(path)
                .is_some_and(|real| change.files.iter().any(|file| file.from.as_deref() == Some(&real)))
    };
    let mut unreadable = now.unreadable.clone();
    unreadable.retain(|file| !touched.contains(file.path.as_str()) && !led_somewhere(&file.path));
    let lost = lost_names(change, now.history.as_ref());
    let code = now.code.as_ref().map(|code| Code {
        absent: code.absent.iter().filter(|name| !lost.contains(name)).cloned().collect(),
        ..code.clone()
    });
    Options {
        tree,
        servers: present(&now.servers),
        snapshots: present(&now.snapshots),
        packages: now.packages.clone(),
        code,
        history: now.history.as_ref().map(|history| history_before(history, &lost)),
        unreadable,
        house_folders: now.house_folders.clone(),
        change: None,
        ..change.settings.as_deref().unwrap_or(now).clone()
    }
}

fn tree_before(now: &Tree, change: &Change, touched: &FxHashSet<&str>) -> Tree {
    let is_kept = |path: &&String| !touched.contains(path.as_str());
    let former = || change.files.iter().filter_map(|file| Some((file.from.as_ref()?, file)));
    let links = now.symlinks.iter().flatten().filter(|(path, _)| is_kept(path));
    let links = links.chain(former().filter_map(|(path, file)| Some((path, file.symlink.as_ref()?))));
    let submodules = former().filter(|(_, file)| file.submodule == Some(true)).map(|(path, _)| path);
    Tree {
        paths: now.paths.iter().filter(is_kept).chain(former().map(|(path, _)| path)).cloned().collect(),
        symlinks: Some(links.map(|(path, target)| (path.clone(), target.clone())).collect()),
        submodules: Some(now.submodules.iter().flatten().filter(is_kept).chain(submodules).cloned().collect()),
        ..Tree::default()
    }
}

/// The names that the code had in the base, and has no longer.
fn lost_names<'c>(change: &'c Change, history: Option<&'c History>) -> FxHashSet<&'c String> {
    let removed = history.iter().flat_map(|history| &history.names).filter(|former| former.commit.is_none());
    removed.map(|former| &former.name).chain(change.lost_names.iter().flatten()).collect()
}

/// Without what the change removed, and without the ages of lines that were elsewhere then.
fn history_before(history: &History, lost: &FxHashSet<&String>) -> History {
    let mut before = History { lines: Vec::new(), ..history.clone() };
    before.paths.retain(|former| former.commit.is_some());
    before.names.retain(|former| former.commit.is_some() && !lost.contains(&former.name));
    before.dependencies.retain(|former| former.commit.is_some());
    before.tools.retain(|former| former.commit.is_some());
    before
}
