//! What the core wants to know of the project's code and its past. Each kind asks for itself.

use rustc_hash::FxHashSet;

use super::Project;
use super::case::Case;
use super::history::{Past, Removal};
use super::judge::Certainty;
use super::kinds::{self, Row};
use super::pipeline::{Judge, Kind, Page, compared};
use crate::api::{self, Questions};
use crate::surface::Place;
use crate::text::Span;
use crate::text::order::distinct;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Topic {
    /// Whether a file or a folder whose path ends so was ever there.
    Path,
    /// Whether the code has the name, or once defined it.
    Name,
    /// The same, and whether as a tool's.
    Tool,
    /// Whether a runner once had this task.
    Task,
    /// The text of the file at this path.
    Text,
    /// The texts of all files that declare the type of this name, or add to it.
    Type,
    /// The texts of all files with this extension that may declare a command line.
    Parsers,
    /// The texts of all files that may give this variable, flag, constant, type or function a value.
    Setting,
    /// Whether a manifest once had a package that goes by this name.
    Dependency,
    /// The text of the file at this path, when the line was written.
    Earlier,
    /// Whether the file at this path was once what the page is now.
    Copy,
}

impl Topic {
    /// Its answer is files to load.
    pub fn is_for_files(self) -> bool {
        matches!(self, Self::Text | Self::Type | Self::Parsers | Self::Setting)
    }
}

/// When history's answer could change a finding that will be shown.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Worth {
    Never,
    /// Only if the thing went away after the line was written.
    IfOutlived,
    Always,
}

#[derive(Debug, Clone)]
pub struct Question {
    pub topic: Topic,
    pub subject: String,
    pub place: Place,
    pub worth: Worth,
    /// No answer can give a sure finding on a line that is not committed.
    pub needs_age: bool,
    /// A change adds the line, or alters what it means, so the history before the change matters too.
    pub is_new: bool,
}

/// Takes the questions about one statement.
pub struct Asker<'q> {
    place: Place,
    worth: Worth,
    is_new: &'q dyn Fn() -> bool,
    questions: &'q mut Vec<Question>,
}

impl Asker<'_> {
    pub fn about(&mut self, topic: Topic, subject: &str) -> &mut Question {
        let Self { place, worth, .. } = *self;
        self.questions.push_mut(Question {
            topic,
            subject: subject.to_owned(),
            place,
            worth,
            needs_age: false,
            is_new: (self.is_new)(),
        })
    }
}

pub(super) fn add(
    project: &Project,
    place: Place,
    worth: Worth,
    all: &mut Vec<Question>,
    ask: impl FnOnce(&mut Asker),
) {
    let is_new =
        || project.changes().is_some_and(|changes| changes.is_sweeping(project) || changes.alters(project, place));
    ask(&mut Asker { place, worth, is_new: &is_new, questions: all });
}

/// For a name that the code lacks: tries its signals on each past that history could tell of.
fn worth_of<K: Kind>(case: &Case<K>, least: Certainty) -> Worth {
    let is_shown = |is_outlived| {
        K::FORMER.iter().any(|kind| {
            let removal = Removal { path: "", kind: Some(*kind), to: None, commit: None, is_in_change: false };
            let supposed = Case { past: &Past::Gone(removal), is_outlived, text: case.text.clone(), ..*case };
            supposed.judged().certainty() >= least
        })
    };
    match is_shown(true) {
        false => Worth::Never,
        true if is_shown(false) => Worth::Always,
        true => Worth::IfOutlived,
    }
}

pub(super) fn of_kind<K: Kind>(page: Page, least: Certainty, questions: &mut Vec<Question>) {
    page.project.wanted.take();
    let all = compared::<K>(page);
    for path in distinct(page.project.wanted.take()) {
        let place = page.file.at(Span::default());
        add(page.project, place, Worth::Never, questions, |asker| _ = asker.about(Topic::Text, &path));
    }
    let judge = std::cell::LazyCell::new(|| Judge::new(page, &all));
    for one in &all {
        let worth = match K::FORMER.is_empty() {
            true if K::IS_OF_VALUES => {
                let case = one.is_mismatch().then(|| judge.case(one)).flatten();
                let needs_proof =
                    |case: Case<K>| !case.judged().is_sure() && Case { is_outlived: true, ..case }.judged().is_sure();
                if case.is_some_and(needs_proof) { Worth::IfOutlived } else { Worth::Never }
            }
            true => Worth::Always,
            false if !one.is_mismatch() => Worth::Never,
            false => judge.case(one).as_ref().map_or(Worth::Never, |case| worth_of(case, least)),
        };
        add(page.project, one.mention.place(), worth, questions, |asker| K::ask(page, one, asker));
    }
}

/// The questions of some kinds about one file. Findings that are less certain than `least` will not be shown.
pub fn of_page(page: Page, kinds: &[&Row], least: Certainty) -> Vec<Question> {
    let mut questions = Vec::new();
    if page.project.tree.is_listed {
        kinds.iter().for_each(|kind| (kind.ask)(page, least, &mut questions));
    }
    // A new mention of a name is judged with the page's older ones.
    let new: FxHashSet<String> =
        questions.iter().filter(|one| one.is_new && one.needs_age).map(|one| one.subject.clone()).collect();
    questions.iter_mut().filter(|one| one.needs_age && new.contains(&one.subject)).for_each(|one| one.is_new = true);
    questions
}

/// The names of the tools that a change took away.
pub fn retired(project: &Project) -> Vec<String> {
    distinct(project.retired().into_iter().flat_map(|retired| retired.tools.keys()).map(ToString::to_string))
}

/// All of them, for a caller of the library who finds the answers itself.
pub fn export(project: &Project) -> Questions {
    let kinds: Vec<&Row> = kinds::ALL.iter().filter(|kind| !kind.asks_for.is_empty()).collect();
    let mut exported = Questions { retired: retired(project), ..Questions::default() };
    for file in project.files.iter() {
        for Question { topic, subject, place, is_new, worth, .. } in
            of_page(project.page(file), &kinds, Certainty::Possible)
        {
            let list = match topic {
                Topic::Path => &mut exported.paths,
                Topic::Name => &mut exported.names,
                Topic::Tool => &mut exported.tools,
                Topic::Task => &mut exported.scripts,
                Topic::Type => &mut exported.types,
                Topic::Parsers => &mut exported.parsers,
                Topic::Setting => &mut exported.settings,
                Topic::Dependency => &mut exported.dependencies,
                Topic::Earlier if worth == Worth::Never => continue,
                Topic::Earlier => &mut exported.earlier,
                Topic::Copy => &mut exported.copies,
                Topic::Text => {
                    exported.files.push(subject);
                    continue;
                }
            };
            let (path, line) = (file.path.to_owned(), file.line_of(place.span));
            list.push(api::Question { subject, path, line, is_new: project.changes().map(|_| is_new) });
        }
    }
    Questions { files: distinct(exported.files), ..exported }
}
