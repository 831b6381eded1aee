//! Loads the files that statements lead to, and those that these lead to in turn.

use rustc_hash::FxHashSet;

use super::Run;
use super::inquiry::Asked;
use super::scan::{self, Store, Want};
use crate::api::{Code, Role};
use crate::drift::judge::Certainty;
use crate::drift::questions::{self, Topic};
use crate::surface::FileId;

/// How far a name is followed through modules that only pass it on. Past that, its scope is open.
const MAX_HOPS: usize = 5;

impl Run {
    pub(super) async fn follow(&self, asked: &Asked, code: &Code) -> Result<(), String> {
        let mut known: FxHashSet<FileId> =
            self.with_files(|files| files.iter().map(|file| FileId::of(file.path())).collect());
        let mut wanted = asked.subjects(Topic::Text, |_| true);
        wanted.extend(self.code.borrow().holders.iter().cloned());
        let (mut leads, as_context) = (asked.leads.clone(), Want::new(Role::Context, &[]));
        for _ in 0..MAX_HOPS {
            wanted.retain(|path| self.listing.has_file(path) && known.insert(FileId::of(path)));
            if wanted.is_empty() {
                break;
            }
            scan::take(self, &self.sniffs, wanted.iter().map(|path| (&**path, as_context.clone()))).await;
            wanted.clear();
            self.supposing(Some(code.clone()), |project| {
                leads.retain(|(page, kind)| {
                    let all = questions::of_page(project.page(&project.files[*page]), &[kind], Certainty::Sure);
                    let so_far = wanted.len();
                    wanted.extend(all.into_iter().filter(|one| one.topic == Topic::Text).map(|one| one.subject));
                    wanted.len() > so_far
                });
            })?;
        }
        Ok(())
    }
}
