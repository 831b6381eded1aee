//! Gathers the files' questions, searches the code, and takes to history what is left and could change a finding.

use rustc_hash::FxHashSet;

use super::Run;
use super::past::Doubt;
use super::scan::{self, Store};
use super::search::{Sought, notes_of};
use crate::api::{Code, Confidence, GitUse, History, Outcome};
use crate::drift::Project;
use crate::drift::judge::Certainty;
use crate::drift::kinds::{self, Row};
use crate::drift::pipeline::Page;
use crate::drift::questions::{self, Question, Topic, Worth};
use crate::engine::selection::Selection;
use crate::rules::LOOSE_SUPPRESSION;
use crate::surface::FileId;
use crate::syntax::source::languages;
use crate::text::hash::line_key;
use crate::text::order::distinct;

/// The questions of the kinds whose rules run, before anything is known of the code.
pub struct Asked {
    kinds: Vec<&'static Row>,
    /// Less certain findings will not be shown.
    least: Certainty,
    questions: Vec<(Question, &'static Row)>,
    /// The pages whose statements of a kind lead to other files.
    pub leads: Vec<(FileId, &'static Row)>,
    /// The tools that a change took away.
    pub retired: Vec<String>,
    /// The mentions of names not yet searched for, on lines that may be too new to give a finding.
    maybe_new: Vec<Doubt>,
}

impl Asked {
    pub fn all(&self) -> impl Iterator<Item = &Question> {
        self.questions.iter().map(|(question, _)| question)
    }

    pub fn subjects(&self, topic: Topic, is_wanted: impl Fn(&Question) -> bool) -> Vec<String> {
        let subjects: FxHashSet<&String> =
            self.all().filter(|one| one.topic == topic && is_wanted(one)).map(|one| &one.subject).collect();
        distinct(subjects.into_iter().cloned())
    }
}

fn doubt(project: &Project, question: &Question, topic: Topic) -> Doubt {
    let (file, span) = (&project.files[question.place.file], question.place.span);
    let start = memchr::memrchr2(b'\n', b'\r', &file.text.as_bytes()[..span.start()]).map_or(0, |at| at + 1);
    let end = memchr::memchr2(b'\n', b'\r', &file.text.as_bytes()[start..]).map_or(file.text.len(), |at| start + at);
    Doubt {
        question: Question { topic, ..question.clone() },
        page: file.path.to_owned(),
        stored_as: project.tree.real_path(file.path).map_or_else(|| file.path.to_owned(), String::from),
        line: file.line_of(span),
        key: line_key(&file.text[start..end]),
    }
}

impl Run {
    pub(super) async fn inquire(&self) -> Result<Outcome, String> {
        if !self.asks()? {
            return Ok(self.outcome());
        }
        if self.past().is_worth_another_try() {
            self.past.take();
        }
        // An edit may have added an import.
        if self.is_edited.get() {
            scan::load_imports(self, &self.listing).await;
        }
        let asked = self.ask()?;
        if let Some((base, change)) = self.base.get().zip(self.plan.change.as_ref()) {
            return base.inquire(self, change, &asked).await;
        }

        let search = async {
            let names = self.worth_searching(&asked, |_| true).await;
            let all = |topic| asked.subjects(topic, |_| true);
            let (tools, types, parsers) = (all(Topic::Tool), all(Topic::Type), all(Topic::Parsers));
            let sought = Sought { names, tools, types, parsers, settings: all(Topic::Setting), removed: Vec::new() };
            (self.search(&sought).await, sought)
        };
        let (code, sought) = self.past().preparing(self, self.needs_log(&asked, |_| true), search).await;
        self.follow(&asked, &code).await?;
        let history = match self.plan.git {
            GitUse::Off => None,
            GitUse::NoRepository => Some(History {
                gap: Some("git history was not read: this is no git repository".to_owned()),
                ..History::default()
            }),
            GitUse::Ask => {
                let mut doubts = self.doubts(&asked, &code)?;
                doubts.extend(self.doubts_of_values(&asked, &code)?);
                Some(self.past().history(self, &doubts).await)
            }
        };
        let notes = self.plan.takes_notes.then(|| notes_of(&code, &sought));
        self.settle(code, history);
        Ok(Outcome { notes, ..self.outcome() })
    }

    /// Makes these the facts that a check goes by. Without `history`, the caller's stays.
    pub(super) fn settle(&self, code: Code, history: Option<History>) {
        self.options().code = Some(code);
        if history.is_some() {
            self.options().history = history;
            self.note_gaps();
        }
    }

    /// Lends the project as it would be with these facts about the code, and none about its past.
    pub(super) fn supposing<T>(&self, code: Option<Code>, use_it: impl FnOnce(&Project) -> T) -> Result<T, String> {
        let workspace = &mut *self.workspace.borrow_mut();
        // A history, even an empty one, has the manuals checked.
        let history = Some(History::default());
        let at_hand = (
            std::mem::replace(&mut workspace.options.code, code),
            std::mem::replace(&mut workspace.options.history, history),
        );
        let result = workspace.with_project(use_it);
        (workspace.options.code, workspace.options.history) = at_hand;
        result
    }

    fn ask(&self) -> Result<Asked, String> {
        let (kinds, least) = {
            let options = self.options();
            let selection = Selection::new(&options)?;
            // To know which comments silence nothing, every finding has to be known.
            let wants_all = selection.has(LOOSE_SUPPRESSION) || self.plan.references;
            let is_asked = |kind: &&Row| kind.asks_for.iter().any(|rules| wants_all || selection.has_any(rules));
            let shows_low = wants_all || options.min_confidence == Some(Confidence::Low);
            (
                kinds::ALL.iter().filter(is_asked).collect::<Vec<_>>(),
                if shows_low { Certainty::Possible } else { Certainty::Sure },
            )
        };
        let searched = self.code.borrow();
        let may_skip = least == Certainty::Sure
            && self.plan.git == GitUse::Ask
            && (self.plan.change.is_some() || self.is_edited.get());
        self.supposing(None, |project| {
            let of_page = |page: Page| {
                let of_kind = |kind: &&'static Row| {
                    let kind = *kind;
                    questions::of_page(page, &[kind], least).into_iter().map(move |question| (question, kind))
                };
                kinds.iter().flat_map(of_kind).collect::<Vec<_>>()
            };
            let questions: Vec<_> =
                project.files.iter().flat_map(|file| project.remember(file, "questions", of_page)).collect();
            let for_files = questions.iter().filter(|(one, _)| one.topic.is_for_files());
            let mut leads: Vec<_> = for_files.map(|(one, kind)| (one.place.file, *kind)).collect();
            leads.dedup_by_key(|(page, kind)| (*page, kind.name));
            let may_be_new = |one: &&Question| {
                may_skip
                    && one.needs_age
                    && (one.is_new || project.changes().is_none())
                    && !searched.knows(&one.subject)
            };
            let maybe_new = questions
                .iter()
                .map(|(one, _)| one)
                .filter(may_be_new)
                .map(|one| doubt(project, one, one.topic))
                .collect();
            Asked { kinds: kinds.clone(), least, questions, leads, retired: questions::retired(project), maybe_new }
        })
    }

    /// The names that are wanted, without those whose absence could give no finding.
    pub(super) async fn worth_searching(&self, asked: &Asked, is_wanted: impl Fn(&Question) -> bool) -> Vec<String> {
        let too_new = self.past().uncommitted(self, &asked.maybe_new).await;
        asked.subjects(Topic::Name, |one| is_wanted(one) && !(one.needs_age && too_new.contains(&one.place)))
    }

    /// A path or a task that is missing will be looked for in git's log, whatever the code has.
    pub(super) fn needs_log(&self, asked: &Asked, is_wanted: impl Fn(&Question) -> bool) -> bool {
        self.plan.git == GitUse::Ask
            && asked.all().any(|one| matches!(one.topic, Topic::Path | Topic::Task | Topic::Copy) && is_wanted(one))
    }

    /// The versions, defaults and dependencies that the files leave to history.
    pub(super) fn doubts_of_values(&self, asked: &Asked, code: &Code) -> Result<Vec<Doubt>, String> {
        let kinds: Vec<&Row> = asked.kinds.iter().copied().filter(|kind| kind.needs_files).collect();
        let is_open =
            |one: &Question| matches!(one.topic, Topic::Dependency | Topic::Earlier) && one.worth != Worth::Never;
        self.supposing(Some(code.clone()), |project| {
            let ask = |page: Page| questions::of_page(page, &kinds, asked.least);
            let all = project.linted_files().flat_map(|file| project.remember(file, "values", ask));
            all.filter(is_open).map(|one| doubt(project, &one, one.topic)).collect()
        })
    }

    /// The mentions that the code leaves to history.
    pub(super) fn doubts(&self, asked: &Asked, code: &Code) -> Result<Vec<Doubt>, String> {
        let [absent, marked] = [&code.absent, &code.tools].map(|names| names.iter().collect::<FxHashSet<_>>());
        let has_source = self.with_files(|files| files.iter().any(|file| languages::of(file.path()).is_some()));
        let topic_of = |one: &Question| match one.topic {
            Topic::Name | Topic::Tool if absent.contains(&one.subject) => Some(Topic::Name),
            // A retired tool often lives on as a helper, so its past is asked for though the code has its name.
            Topic::Tool if has_source && !marked.contains(&one.subject) => Some(Topic::Tool),
            Topic::Path | Topic::Task | Topic::Copy => Some(one.topic),
            _ => None,
        };
        let (unweighed, weighed): (Vec<_>, Vec<_>) =
            asked.questions.iter().filter(|(one, _)| topic_of(one).is_some()).partition(|(_, kind)| kind.needs_search);
        if unweighed.is_empty() && weighed.is_empty() {
            return Ok(Vec::new());
        }
        let pages: FxHashSet<FileId> = unweighed.iter().map(|(one, _)| one.place.file).collect();
        let kinds: Vec<&Row> = asked.kinds.iter().copied().filter(|kind| kind.needs_search).collect();
        self.supposing(Some(code.clone()), |project| {
            let files = project.files.iter().filter(|file| pages.contains(&file.id));
            let again = files
                .flat_map(|file| project.remember(file, "worth", |page| questions::of_page(page, &kinds, asked.least)));
            let all = weighed.iter().map(|(one, _)| one.clone()).chain(again);
            all.filter_map(|one| Some(doubt(project, &one, topic_of(&one)?))).collect()
        })
    }
}
