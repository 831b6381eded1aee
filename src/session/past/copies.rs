//! The files that are what another file once was.

use super::Doubt;
use super::log::Log;
use crate::api::FormerCopy;
use crate::drift::copies::is_same;
use crate::limits::MAX_TEXT_BYTES;
use crate::session::Run;
use crate::session::git::{Git, each_once};
use crate::session::scan::Store;
use crate::text::decode::decode;

/// Each doubt is of a page, and has the other file's path as its subject.
pub async fn confirmed(run: &Run, git: &Git, log: &Log, doubts: &[&Doubt]) -> Vec<FormerCopy> {
    let shared_version = |doubt: &&Doubt| {
        let last = log.edits.iter().find(|edit| *edit.path == doubt.page)?.after?;
        let had_it = log.edits.iter().any(|edit| edit.after == Some(last) && *edit.path == doubt.question.subject);
        had_it.then(|| (FormerCopy { path: doubt.page.clone(), of: doubt.question.subject.clone() }, last))
    };
    let shared: Vec<_> = doubts.iter().filter_map(shared_version).collect();
    let blobs = git.contents(each_once(shared.iter().map(|(_, id)| *id)), MAX_TEXT_BYTES).await;
    // The work tree may have changed it since.
    run.with_files(|files| {
        let is_kept = |(copy, id): &(FormerCopy, _)| {
            let now = files.iter().find(|file| file.path() == copy.path).and_then(|file| file.text().ok());
            blobs.get(id).and_then(|bytes| decode(bytes)).zip(now).is_some_and(|((then, _), now)| is_same(&then, now))
        };
        shared.into_iter().filter(is_kept).map(|(copy, _)| copy).collect()
    })
}
