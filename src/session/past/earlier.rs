//! Files as they were when a line was written.

use super::Doubt;
use super::lines::Ages;
use super::log::{Age, Log};
use crate::api::EarlierText;
use crate::limits::MAX_TEXT_BYTES;
use crate::session::git::{Git, each_once};
use crate::text::decode::decode;
use crate::text::order::distinct;

/// Each doubt has a file's path as its subject, and a line whose age is known.
pub async fn texts<'d>(git: &Git, log: &Log, ages: &Ages, doubts: &[&'d Doubt]) -> Vec<EarlierText> {
    let moments =
        distinct(doubts.iter().filter_map(|doubt| Some((&*doubt.question.subject, ages.of(&doubt.page, doubt.key)?))));
    let version = |&(path, age): &(&'d str, Age)| {
        let last = log.edits.iter().find(|edit| edit.age >= Some(age) && *edit.path == *path)?;
        Some((path, age, last.after?))
    };
    let versions: Vec<(&str, _, _)> = moments.iter().filter_map(version).collect();
    let blobs = git.contents(each_once(versions.iter().map(|(.., id)| *id)), MAX_TEXT_BYTES).await;
    let text = |(path, age, id): (&str, _, _)| {
        Some(EarlierText {
            path: path.to_owned(),
            commit: log.commit(age).id,
            text: decode(blobs.get(&id)?)?.0.into_owned(),
        })
    };
    versions.into_iter().filter_map(text).collect()
}
