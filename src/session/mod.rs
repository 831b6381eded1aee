//! A run on a whole project. The core decides what to read and what to ask git, and a host only fetches it:
//!
//! ```text
//! start(task) → step() → needs → provide(…), finish(…) → step() → … → outcome → check()
//! ```
//!
//! A task is an `async fn` that `step` polls. It borrows nothing across an `await`, so the workspace stays usable.

mod follow;
mod git;
mod host;
mod inquiry;
mod moves;
mod past;
mod scan;
mod search;
mod since;

use std::cell::{Cell, OnceCell, RefCell, RefMut};
use std::pin::Pin;
use std::rc::Rc;
use std::task::{Context, Poll, Waker};

use crate::Workspace;
use crate::api::{GitFailure, GitUse, Learnt, Options, Outcome, Plan, Progress, Severity, Task, Unseen};
use crate::engine::selection::Selection;
use crate::surface::tree::Tree;
use host::Host;

type Work = Pin<Box<dyn Future<Output = Result<Outcome, String>>>>;

#[derive(Default)]
pub struct Session {
    host: Host,
    workspace: Rc<RefCell<Workspace>>,
    /// Since the last scan.
    run: Option<Rc<Run>>,
    work: Option<Work>,
}

/// A scan, and all that has been learnt since.
struct Run {
    host: Host,
    workspace: Rc<RefCell<Workspace>>,
    plan: Plan,
    /// The paths that the host listed, under all their names.
    listing: Tree,
    sniffs: scan::Sniffs,
    code: RefCell<search::Searched>,
    past: RefCell<Rc<past::Past>>,
    base: OnceCell<since::Base>,
    is_edited: Cell<bool>,
}

impl Session {
    pub fn new(workspace: Workspace) -> Self {
        Self { workspace: Rc::new(RefCell::new(workspace)), ..Self::default() }
    }

    pub fn workspace(&self) -> RefMut<'_, Workspace> {
        self.workspace.borrow_mut()
    }

    /// Gives up the task that is under way.
    pub fn start(&mut self, task: Task) -> Result<(), String> {
        self.work = Some(match task {
            Task::Scan { plan } => {
                let run = self.run.insert(self.run_with(*plan, None)).clone();
                Box::pin(async move { run.scan().await })
            }
            Task::Source { prefix, paths, shown } => {
                let run = self.run_with(Plan::default(), Some(paths));
                Box::pin(async move { scan::source_folder(&run, &prefix, &shown).await.map(|()| run.outcome()) })
            }
            Task::Inquire => {
                let run = self.run.clone().ok_or("a scan must come first")?;
                Box::pin(async move { run.inquire().await })
            }
        });
        Ok(())
    }

    /// Goes as far as the answers so far allow. Nothing if there is nothing new to tell.
    pub fn step(&mut self) -> Result<Option<Progress>, String> {
        let polled = self.work.as_mut().map(|work| work.as_mut().poll(&mut Context::from_waker(Waker::noop())));
        let needs = self.host.take_needs();
        let Some(Poll::Ready(outcome)) = polled else {
            return Ok((!needs.is_empty()).then_some(Progress { needs, outcome: None }));
        };
        self.work = None;
        Ok(Some(Progress { needs: Vec::new(), outcome: Some(outcome?) }))
    }

    /// A piece of an answer. False if no more of it is wanted.
    pub fn provide(&self, id: u32, piece: Option<Vec<u8>>) -> bool {
        self.host.provide(id, piece)
    }

    pub fn finish(&self, id: u32, failure: Option<GitFailure>) {
        self.host.finish(id, failure);
    }

    /// Takes in that a file, loaded or not, has other content now. False if a scan would now choose otherwise.
    pub fn note_edit(&self, path: &str, before: Option<&[u8]>, now: &[u8]) -> bool {
        let Some(run) = &self.run else { return false };
        run.is_edited.set(true);
        let is_code_changed = run.code.borrow_mut().note_edit(path, before, now);
        let past = run.past.borrow();
        past.note_edit(path, is_code_changed);
        if let Some(history) = &mut self.workspace().options.history {
            past.date_again(history, path, now);
        }
        run.sniffs.hold_for(path, now)
    }

    /// After a commit, a switch of branch or a fetch.
    pub fn forget_history(&self) {
        self.run.iter().for_each(|run| _ = run.past.take());
    }

    fn run_with(&self, plan: Plan, paths: Option<Vec<String>>) -> Rc<Run> {
        let listed = || {
            self.workspace().options.tree.iter().flat_map(|tree| &tree.paths).chain(&plan.aliases).cloned().collect()
        };
        Rc::new(Run {
            host: self.host.clone(),
            workspace: Rc::clone(&self.workspace),
            listing: Tree::of_paths(paths.unwrap_or_else(listed)),
            plan,
            sniffs: scan::Sniffs::default(),
            code: RefCell::default(),
            past: RefCell::default(),
            base: OnceCell::new(),
            is_edited: Cell::new(false),
        })
    }
}

/// The rules that look for a script or a subagent in other files.
const NEED_CONTENTS: &[&str] = &["AXC-F003", "AXC-F016", "AXC-F018"];
/// Those that look for a skill or a pattern among all paths.
const NEED_NAMES: &[&str] = &["AXC-F005", "AXC-F019"];

impl Run {
    fn options(&self) -> RefMut<'_, Options> {
        RefMut::map(self.workspace.borrow_mut(), |workspace| &mut workspace.options)
    }

    /// Whether a rule will run that the code and its past can tell something.
    fn asks(&self) -> Result<bool, String> {
        Ok(Selection::new(&self.options())?.needs_facts() && !self.plan.tools_only)
    }

    async fn scan(&self) -> Result<Outcome, String> {
        let (plan, asks) = (&self.plan, self.asks()?);
        let has_facts = asks || plan.change.is_some() || plan.has_servers || !self.options().snapshots.is_empty();
        let docs = plan.wants_manuals || has_facts;
        let house = Selection::new(&self.options())?.house_rules().cloned().collect();
        let ignore = self.options().ignore.clone();
        self.options().house_folders = plan.folders.clone();
        let wish = scan::Wish { plan, docs, ignore, catalogue: asks && !plan.has_servers, house };
        scan::project(self, &self.listing, &wish, &self.sniffs).await;
        if let Some(change) = &plan.change {
            let base = since::Base::read(self, change, &wish).await?;
            let described = base.describe(self, change, None).await;
            self.options().change = Some(described);
            _ = self.base.set(base);
        }

        // A file that was not seen may disprove these rules' findings.
        let doubted = plan
            .unseen
            .iter()
            .flat_map(|unseen| [NEED_CONTENTS, if *unseen == Unseen::Names { NEED_NAMES } else { &[] }]);
        self.options().severity.extend(doubted.flatten().map(|rule| (rule.to_string(), Severity::Info)));
        if !asks || plan.git == GitUse::Off {
            self.note_gaps();
        }
        Ok(self.outcome())
    }

    /// Adds what git could not tell of the checkout to what it could not tell of the past.
    fn note_gaps(&self) {
        let history = &mut self.options().history;
        let so_far = history.as_ref().and_then(|history| history.gap.clone());
        let sparse = self.plan.unseen.map(|unseen| {
            let unread = match unseen {
                Unseen::Names => "git did not list what it leaves out",
                Unseen::Contents => "not all that it leaves out could be read",
            };
            let rest = so_far.as_ref().map_or_else(String::new, |gap| format!("; {gap}"));
            format!("the checkout is sparse and {unread}, so nothing that may be there is an error or a warning{rest}")
        });
        let unlisted = self
            .plan
            .unlisted
            .as_ref()
            .map(|why| format!("files that git tracks though it ignores them were not checked: {why}"));
        if let Some(gap) = sparse.or(so_far).or(unlisted) {
            history.get_or_insert_default().gap = Some(gap);
        }
    }

    fn outcome(&self) -> Outcome {
        let Options { severity, house_folders, code, history, change, .. } = &*self.options();
        let learnt = Learnt {
            severity: severity.clone(),
            house_folders: house_folders.clone(),
            code: code.clone(),
            history: history.clone(),
            change: change.clone(),
        };
        Outcome { learnt, change_failure: self.base.get().and_then(since::Base::failure), ..Outcome::default() }
    }
}
