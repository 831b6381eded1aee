//! The files and the options that a run in the base would have had.

use rustc_hash::FxHashSet;

use crate::api::{Change, Code, Content, File, History, Options, Server, Tree};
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
    let tree = now.tree.as_ref().map(|tree| {
        let untouched = tree.paths.iter().filter(|path| !touched.contains(path.as_str()));
        let former = change.files.iter().filter_map(|file| file.from.as_ref());
        Tree { paths: untouched.chain(former).cloned().collect(), ..tree.clone() }
    });
    let was_there = |server: &Server| {
        let path = server.path.as_deref().map(paths::normalise);
        let holds = |path: &str| files.iter().any(|file| paths::is_within(&paths::normalise(&file.path), path));
        path.is_none_or(|path| path == "." || holds(path.trim_end_matches('/')))
    };
    let present = |servers: &[Server]| servers.iter().filter(|server| was_there(server)).cloned().collect();
    let mut unreadable = now.unreadable.clone();
    unreadable.retain(|file| !touched.contains(file.path.as_str()));
    Options {
        tree,
        servers: present(&now.servers),
        snapshots: present(&now.snapshots),
        code: now.code.as_ref().map(|code| code_before(code, now.history.as_ref())),
        history: now.history.as_ref().map(history_before),
        unreadable,
        change: None,
        ..now.clone()
    }
}

fn code_before(code: &Code, history: Option<&History>) -> Code {
    let removed = history.iter().flat_map(|history| &history.names).filter(|former| former.commit.is_none());
    let removed: FxHashSet<&String> = removed.map(|former| &former.name).collect();
    Code { absent: code.absent.iter().filter(|name| !removed.contains(name)).cloned().collect(), ..code.clone() }
}

/// Without what the change removed, and without the ages of lines that were elsewhere then.
fn history_before(history: &History) -> History {
    let mut before = History { lines: Vec::new(), ..history.clone() };
    before.paths.retain(|former| former.commit.is_some());
    before.names.retain(|former| former.commit.is_some());
    before.tools.retain(|former| former.commit.is_some());
    before
}
