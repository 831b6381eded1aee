//! Asks git about the mentions that do not resolve, and keeps the answers until HEAD moves.

mod copies;
pub mod dependencies;
mod earlier;
mod lines;
pub mod log;
pub mod names;
pub mod paths;

use std::cell::{OnceCell, RefCell};
use std::rc::Rc;

use futures_lite::future::zip;
use rustc_hash::{FxHashMap, FxHashSet};

use super::Run;
use super::git::{Git, Id};
use crate::api::{FormerName, FormerPath, GitFailure, History, NameKind, Need, WrittenLine};
use crate::drift::code::is_code;
use crate::drift::kinds::symbol::counts_in_samples;
use crate::drift::questions::{Question, Topic, Worth};
use crate::limits::MAX_FILE_BYTES;
use crate::surface::{Place, stack};
use crate::text::decode::decode;
use crate::text::hash::line_key;
use crate::text::order::distinct;
use log::{Edit, Log};

/// A mention that history may explain.
pub struct Doubt {
    pub question: Question,
    pub page: String,
    /// The path of the file that the page leads to, if it is a symlink.
    pub stored_as: String,
    pub line: u32,
    /// Of the line's text.
    pub key: u64,
}

/// How the work tree stands to the repository.
struct Checkout {
    /// The files of HEAD, and then of each commit that is being merged.
    parents: Vec<FxHashMap<String, Id>>,
    /// The files of HEAD that may have been changed. Nothing if any may.
    edited: Option<FxHashSet<String>>,
    deleted: FxHashSet<String>,
}

/// How hard a name was looked for, and what it was found to have been.
type Answered = (Worth, Vec<FormerName>);
type Learnt<T> = OnceCell<Result<T, GitFailure>>;

#[derive(Default)]
pub struct Past {
    git: Learnt<Git>,
    checkout: Learnt<Checkout>,
    log: Learnt<Log>,
    /// Edited since the checkout was looked at.
    touched: RefCell<FxHashSet<String>>,
    /// The lines that each file has in the parents.
    committed: RefCell<FxHashMap<String, FxHashSet<u64>>>,
    ages: lines::Ages,
    renames: paths::Renames,
    dropped: RefCell<Rc<dependencies::Dropped>>,
    names: RefCell<FxHashMap<(Topic, String), Answered>>,
}

async fn once<T>(cell: &Learnt<T>, learn: impl Future<Output = Result<T, GitFailure>>) -> Result<&T, GitFailure> {
    if cell.get().is_none() {
        _ = cell.set(learn.await);
    }
    cell.get().expect("it has just been set").as_ref().map_err(Clone::clone)
}

impl Run {
    pub(super) fn past(&self) -> Rc<Past> {
        Rc::clone(&self.past.borrow())
    }
}

impl Past {
    async fn git(&self, run: &Run) -> Result<&Git, GitFailure> {
        let git = once(&self.git, Git::open(&run.host)).await?;
        if git.info.is_shallow {
            git.note_gap("the clone is shallow; `git fetch --unshallow` gets the rest");
        }
        Ok(git)
    }

    async fn checkout(&self, run: &Run) -> Result<&Checkout, GitFailure> {
        let git = self.git(run).await?;
        let look = async {
            let (edited, mut parents) = (run.host.ask(Need::Edited), Vec::new());
            for revision in ["HEAD"].into_iter().chain(git.info.merged.iter().map(String::as_str)) {
                parents.push(log::files_of(git, revision).await?);
            }
            let listed: FxHashSet<&str> = run.listing.paths().collect();
            let mut deleted: FxHashSet<String> =
                parents[0].keys().filter(|path| !listed.contains(path.as_str())).cloned().collect();
            let unlisted = run.host.existing(deleted.iter().cloned().collect()).await;
            deleted.retain(|path| !unlisted.contains(path));
            Ok(Checkout { parents, edited: edited.json().await.unwrap_or_default(), deleted })
        };
        once(&self.checkout, look).await
    }

    async fn log(&self, run: &Run) -> Result<&Log, GitFailure> {
        once(&self.log, Log::read(self.git(run).await?)).await
    }

    /// Does `work` while git lists what any question about the past will need.
    pub(super) async fn preparing<T>(&self, run: &Run, is_needed: bool, work: impl Future<Output = T>) -> T {
        if !is_needed || self.git(run).await.is_err() {
            return work.await;
        }
        let (_, (result, _)) = zip(self.log(run), async { (work.await, self.checkout(run).await) }).await;
        result
    }

    pub fn failure(&self) -> Option<GitFailure> {
        match self.git.get()? {
            Ok(git) => git.failure.borrow().clone().or_else(|| self.log.get()?.as_ref().err().cloned()),
            Err(failure) => Some(failure.clone()),
        }
    }

    /// Git gave nothing, or was stopped. What a partial clone lacks, it will lack again.
    pub fn is_worth_another_try(&self) -> bool {
        self.failure().is_some_and(|failure| failure.is_limit || !matches!(self.log.get(), Some(Ok(_))))
    }

    fn is_edited(&self, checkout: &Checkout, path: &str) -> bool {
        checkout.edited.as_ref().is_none_or(|edited| edited.contains(path)) || self.touched.borrow().contains(path)
    }

    /// The places of those whose line no commit has. If git cannot tell, that is all of them.
    pub(super) async fn uncommitted<'d>(
        &self,
        run: &Run,
        doubts: impl IntoIterator<Item = &'d Doubt>,
    ) -> FxHashSet<Place> {
        let mut doubts: Vec<&Doubt> = doubts.into_iter().collect();
        if !doubts.is_empty()
            && let Ok(git) = self.git(run).await
            && let Ok(checkout) = self.checkout(run).await
        {
            let is_changed = |path: &str| {
                self.is_edited(checkout, path) || !checkout.parents[0].contains_key(path) || run.plan.change.is_some()
            };
            doubts.retain(|doubt| is_changed(&doubt.stored_as));
            let unread = distinct(
                doubts.iter().map(|doubt| &doubt.stored_as).filter(|path| !self.committed.borrow().contains_key(*path)),
            );
            let versions =
                |path: &str| checkout.parents.iter().filter_map(|files| files.get(path).copied()).collect::<Vec<_>>();
            let blobs = git.contents(unread.iter().flat_map(|path| versions(path)).collect(), MAX_FILE_BYTES).await;
            let mut committed = self.committed.borrow_mut();
            for path in unread {
                let keys =
                    versions(path).into_iter().filter_map(|id| blobs.get(&id)).flat_map(|bytes| lines::keys_of(bytes));
                committed.insert(path.clone(), keys.collect());
            }
            doubts.retain(|doubt| !committed[&doubt.stored_as].contains(&doubt.key));
        }
        doubts.iter().map(|doubt| doubt.question.place).collect()
    }

    pub(super) async fn history(&self, run: &Run, doubts: &[Doubt]) -> History {
        if doubts.iter().all(|doubt| doubt.question.worth == Worth::Never) {
            return History::default();
        }
        match self.read(run, doubts).await {
            Ok(history) => history,
            Err(failure) => {
                History { gap: Some(format!("git history was not read: {}", failure.message)), ..History::default() }
            }
        }
    }

    async fn read(&self, run: &Run, doubts: &[Doubt]) -> Result<History, GitFailure> {
        let checkout = self.checkout(run).await?;
        let git = self.git(run).await?;
        let too_new = self.uncommitted(run, doubts).await;
        let is_worth_it = |Doubt { question, .. }: &&Doubt| match question.worth {
            Worth::IfOutlived => !too_new.contains(&question.place),
            worth => worth == Worth::Always,
        };
        let (about_paths, about_names): (Vec<_>, Vec<_>) =
            doubts.iter().filter(is_worth_it).partition(|doubt| doubt.question.topic == Topic::Path);
        let (about_values, about_names): (Vec<_>, Vec<_>) = about_names
            .into_iter()
            .partition(|doubt| matches!(doubt.question.topic, Topic::Dependency | Topic::Earlier));
        let (about_copies, about_names): (Vec<_>, Vec<_>) =
            about_names.into_iter().partition(|doubt| doubt.question.topic == Topic::Copy);
        let mut history = History::default();
        if !about_copies.is_empty() {
            history.copies = copies::confirmed(run, git, self.log(run).await?, &about_copies).await;
        }
        if !about_paths.is_empty() || !about_names.is_empty() || !about_values.is_empty() {
            let log = self.log(run).await?;
            let is_ended = |path: &str| checkout.deleted.contains(path) || self.is_edited(checkout, path);
            let mut pending: Vec<Edit> = checkout.parents[0]
                .iter()
                .filter(|(path, _)| is_ended(path))
                .map(|(path, id)| Edit::uncommitted(path, *id))
                .collect();
            pending.sort_by(|a, b| a.path.cmp(&b.path));
            // The work tree's edits are the latest, except in a merge, where most of them are the other branch's commits.
            let (first, second) =
                if git.info.merged.is_empty() { (&pending, &log.edits) } else { (&log.edits, &pending) };
            let edits: Vec<&Edit> = first.iter().chain(second).filter(|edit| edit.before.is_some()).collect();

            let tails: FxHashSet<&str> = about_paths.iter().map(|doubt| &*doubt.question.subject).collect();
            let exists = |path: &str| {
                run.listing.has_file(path)
                    || (checkout.parents[0].contains_key(path) && !checkout.deleted.contains(path))
            };
            let paths = paths::former(run, git, log, &edits, &tails, exists, &self.renames);
            (history.paths, (history.names, history.tools)) =
                zip(paths, self.former_names(run, git, log, &edits, &about_names)).await;

            // Where the files went that defined the names.
            let holders: FxHashSet<&str> =
                history.names.iter().map(|former| &*former.path).filter(|path| !exists(path)).collect();
            let moved = paths::former(run, git, log, &edits, &holders, exists, &self.renames).await;
            let is_new = |former: &FormerPath| history.paths.iter().all(|known| known.path != former.path);
            history.paths.extend(moved.into_iter().filter(is_new).collect::<Vec<_>>());

            let (dropped, manifests) =
                (Rc::clone(&self.dropped.borrow()), dependencies::of_manifests(edits.iter().copied()));
            history.dependencies = dropped.among(run, git, log, &manifests, &about_values).await;
            let about_files: Vec<&Doubt> =
                about_values.into_iter().filter(|doubt| doubt.question.topic == Topic::Earlier).collect();

            let gone_paths = history.paths.iter().flat_map(|former| paths::tails_of(&former.path, &tails));
            let gone: FxHashSet<&str> = gone_paths
                .chain(
                    history.names.iter().chain(&history.tools).chain(&history.dependencies).map(|former| &*former.name),
                )
                .collect();
            let explained = || {
                doubts
                    .iter()
                    .filter(|doubt| gone.contains(&*doubt.question.subject) || doubt.question.topic == Topic::Earlier)
            };
            self.ages.learn(git, log, explained().filter(|doubt| !too_new.contains(&doubt.question.place))).await;
            let written = |doubt: &Doubt| {
                let age = self.ages.of(&doubt.page, doubt.key).filter(|_| !too_new.contains(&doubt.question.place));
                WrittenLine { path: doubt.page.clone(), line: doubt.line, commit: age.map(|age| log.commit(age)) }
            };
            history.lines = explained().map(written).collect();
            history.earlier = earlier::texts(git, log, &self.ages, &about_files).await;
        }
        history.gap = git.gap.borrow().as_ref().map(|gap| format!("git history was read in part: {gap}"));
        Ok(history)
    }

    /// The names that are gone, and those that were tools and live on as something else.
    async fn former_names(
        &self,
        run: &Run,
        git: &Git,
        log: &Log,
        edits: &[&Edit],
        doubts: &[&Doubt],
    ) -> (Vec<FormerName>, Vec<FormerName>) {
        let key = |doubt: &Doubt| (doubt.question.topic, doubt.question.subject.clone());
        let is_new = |doubt: &&Doubt| {
            self.names.borrow().get(&key(doubt)).is_none_or(|(worth, _)| *worth < doubt.question.worth)
        };
        let new: Vec<&Doubt> = doubts.iter().copied().filter(is_new).collect();
        if !new.is_empty() {
            let subjects = |topic| {
                distinct(
                    new.iter()
                        .filter(|doubt| doubt.question.topic == topic)
                        .map(|doubt| doubt.question.subject.clone()),
                )
            };
            let sought = names::Sought {
                names: subjects(Topic::Name),
                tasks: subjects(Topic::Task),
                tools: subjects(Topic::Tool),
            };
            let of_code = || new.iter().copied().filter(|doubt| doubt.question.topic != Topic::Task);
            // A line can only have outlived what was there when it was written.
            let moments = async {
                if of_code().any(|doubt| doubt.question.worth == Worth::Always) {
                    return None;
                }
                self.ages.learn(git, log, of_code()).await;
                let age = |doubt: &Doubt| self.ages.of(&doubt.page, doubt.key);
                let for_samples =
                    distinct(of_code().filter(|doubt| counts_in_samples(&doubt.question.subject)).filter_map(age));
                Some(names::Moments { all: distinct(of_code().filter_map(age)), for_samples })
            };
            let found = names::former(run, git, log, edits, &sought, moments, &Some).await;
            let mut known = self.names.borrow_mut();
            for doubt in new {
                let Question { topic, subject, worth, .. } = &doubt.question;
                let is_meant = |former: &&FormerName| {
                    former.name == *subject && (former.kind == NameKind::Script) == (*topic == Topic::Task)
                };
                let entry = known.entry(key(doubt)).or_insert((*worth, Vec::new()));
                *entry = (entry.0.max(*worth), found.iter().filter(is_meant).cloned().collect());
            }
        }
        let (known, mut seen) = (self.names.borrow(), FxHashSet::default());
        let (tools, names): (Vec<_>, Vec<_>) = doubts
            .iter()
            .map(|doubt| key(doubt))
            .filter(|key| seen.insert(key.clone()))
            .partition(|(topic, _)| *topic == Topic::Tool);
        let former = |keys: Vec<_>| keys.iter().flat_map(|key| known[key].1.clone()).collect();
        (former(names), former(tools))
    }

    pub fn note_edit(&self, path: &str, is_code_changed: bool) {
        self.touched.borrow_mut().insert(path.to_owned());
        if stack::is_manifest(path) {
            self.dropped.take();
        }
        // What a name is called now depends on the file that defined it.
        let rests_on_it = |found: &[FormerName]| found.iter().any(|former| former.path == path);
        self.names.borrow_mut().retain(|_, (_, found)| !(is_code_changed || (is_code(path) && rests_on_it(found))));
    }

    /// Gives the lines of an edited page the ages that their text has. A line that has none yet is taken to be new.
    pub fn date_again(&self, history: &mut History, page: &str, bytes: &[u8]) {
        if history.lines.is_empty() || is_code(page) {
            return;
        }
        let (log, text) =
            (self.log.get().and_then(|log| log.as_ref().ok()), decode(bytes).map(|(text, _)| text).unwrap_or_default());
        history.lines.retain(|line| line.path != page);
        history.lines.extend(text.replace("\r\n", "\n").split(['\n', '\r']).zip(1..).map(|(text, line)| {
            let commit = self.ages.of(page, line_key(text)).zip(log).map(|(age, log)| log.commit(age));
            WrittenLine { path: page.to_owned(), line, commit }
        }));
    }
}
