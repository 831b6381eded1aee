//! All that a signal may look at, and the signals that several kinds share.

use super::answer::Neighbours;
use super::cues::{self, Cue};
use super::framing;
use super::history::Past;
use super::judge::{Evidence, Judgement, cap, veto, weight};
use super::passage::Passage;
use super::pipeline::{Kind, Page, Statement};
use crate::api::NameKind;
use crate::surface::kind::{FileKind, is_sample, is_test, is_vendored};
use crate::surface::purpose::{is_design, is_shelved};
use crate::text::paths::{ends_with, file_name, parent, relative};
use crate::text::prose::Words;

pub struct Case<'c, 'a, K: Kind> {
    pub page: Page<'c, 'a>,
    pub mention: &'c Statement<'a, K>,
    pub text: Passage<'c>,
    pub nearest: Option<&'c str>,
    pub clues: &'c K::Clues<'a>,
    pub past: &'c Past<'a>,
    /// The line is older than the change that took the thing away, so it was once true.
    pub is_outlived: bool,
    pub neighbours: Neighbours,
}

pub const OUTLIVED: Evidence = weight(10, "outlived", "it went away after this line was written");
pub const ONCE_THERE: Evidence = weight(5, "once-there", "it was there once, before this line was last changed");
pub const UNPROVED: Evidence = veto("unproved", "in a manual, and history has no trace of it");
pub const NEVER_DEFINED: Evidence = veto("never-defined", "the project is not known to have defined it");
pub const LATER_IN_MANUAL: Evidence = cap("later-in-manual", "in a manual, on a line that is younger than the change");
pub const SAID_GONE: Evidence = veto("said-gone", "said to be gone");
pub const DENIED: Evidence = veto("denied", "said not to be there, or not to be used");
pub const PLANNED: Evidence = veto("planned", "said to be planned");
pub const TO_CREATE: Evidence = veto("to-create", "something to be made");
pub const OPTIONAL: Evidence = veto("optional", "said to be optional");
pub const ELSEWHERE: Evidence = veto("elsewhere", "said to be another project's");
pub const PLACEHOLDER: Evidence = veto("placeholder", "a placeholder");
pub const DERIVED: Evidence = cap("derived", "the code has it in another spelling, from which it may be made");
pub const IN_SAMPLE: Evidence = cap("in-sample", "only a test or an example defined it");
pub const VENDORED: Evidence = cap("vendored", "its file is among the vendored code now, which is not searched");
pub const EXAMPLE: Evidence = cap("example", "given as an example");
pub const PROPOSED: Evidence = cap("proposed", "it was never there, and stands in a design or among options");
pub const RECORD: Evidence = cap("record", "in a record of the past, or a plan");

/// These hold for a name throughout its file.
pub const EXCUSES: [Evidence; 5] = [SAID_GONE, PLANNED, TO_CREATE, OPTIONAL, ELSEWHERE];

impl<K: Kind> Case<'_, '_, K> {
    pub fn judged(&self) -> Judgement {
        Judgement::of(K::SIGNALS, |fires| fires(self))
    }

    pub fn was_there(&self) -> bool {
        self.past.removal().is_some()
    }

    /// The line was once true, and not by a chance likeness of names.
    pub fn is_proved(&self) -> bool {
        self.is_outlived
            && !self.past.removal().is_some_and(|removal| K::may_be_namesake(self.page, self.mention, removal))
    }

    pub fn was_there_earlier(&self) -> bool {
        self.was_there() && !self.is_outlived
    }

    pub fn former_kind(&self) -> Option<NameKind> {
        self.past.removal()?.kind
    }

    pub fn is_in_manual(&self) -> bool {
        self.page.file.kind == FileKind::Doc
    }

    pub fn is_unproved(&self) -> bool {
        self.is_in_manual() && !self.was_there()
    }

    pub fn is_later_in_manual(&self) -> bool {
        self.is_in_manual() && self.was_there_earlier()
    }

    /// Words that only stand near the name give way to a history that shows the line to have been true.
    /// In a fence, the words around a name are code.
    fn is_cued(&self, cue: &Cue) -> bool {
        let is_prose = !self.text.is_fenced();
        (is_prose && cue.is_beside(&self.text))
            || (!self.is_proved() && ((is_prose && cue.is_in_clause(&self.text)) || cue.is_in_title(&self.text)))
    }

    pub fn is_said_gone(&self) -> bool {
        let is_told_of = self.was_there_earlier()
            && (cues::tells_of_a_change(&self.text) || cues::names_successor(&self.text, self.past));
        let is_ordered = !self.text.is_fenced() && cues::orders_removal(&self.text);
        self.text.is_struck || self.is_cued(&cues::GONE) || is_told_of || is_ordered
    }

    pub fn is_denied(&self) -> bool {
        self.is_cued(&cues::DENIED)
            || (!self.text.is_fenced() && cues::DENIED.is_close(&self.text))
            || cues::is_contrasted(&self.text)
    }

    /// For a thing to be used: "if it does not build, run `x`" denies nothing.
    pub fn is_plainly_denied(&self) -> bool {
        (!self.text.is_fenced() && cues::DENIED.is_beside(&self.text)) || cues::is_contrasted(&self.text)
    }

    pub fn is_planned(&self) -> bool {
        self.is_cued(&cues::PLANNED) || cues::PLANNED.is_in_comment(&self.text)
    }

    pub fn is_only_proposed(&self) -> bool {
        self.is_unproved()
            && (is_design(self.page.file.path)
                || framing::is_in_comparison(&self.text)
                || cues::PLANNED.is_in_any_heading(&self.text))
    }

    pub fn is_to_be_made(&self) -> bool {
        // "Fix: create these" opens with a label.
        let order =
            Words::outside_code(self.text.raw_intro.trim_end_matches(':').rsplit(':').next().unwrap_or_default());
        let is_under_verb = !self.was_there() && self.text.is_listed() && cues::TO_CREATE.opens(&order);
        let is_output = !self.is_outlived
            && [&self.text.heading, &self.text.column, &self.text.intro]
                .iter()
                .any(|title| title.ends_with(&["output"]));
        self.is_cued(&cues::TO_CREATE)
            || is_under_verb
            || is_output
            || (!self.was_there() && framing::is_marked_new(&self.text))
    }

    /// Its section tells how to add something, and makes up the name of that.
    pub fn is_in_guide_to_add(&self) -> bool {
        const VERBS: &[&str] =
            &["adding", "add a", "add new", "a new", "creating a", "extending", "your own", "plugin"];
        self.text.heading.has(VERBS) || self.text.outer_headings.head(8).has(VERBS)
    }

    pub fn is_optional(&self) -> bool {
        self.is_cued(&cues::OPTIONAL)
    }

    pub fn is_elsewhere(&self) -> bool {
        let is_no_folder = |owner| self.page.project.tree.named(owner).next().is_none();
        let is_in_other_repository = cues::owner_in_lead(&self.text).is_some_and(is_no_folder);
        !self.is_proved()
            && (cues::is_elsewhere(&self.text) || framing::is_in_their_column(&self.text) || is_in_other_repository)
    }

    pub fn is_placeholder(&self) -> bool {
        !self.was_there() && cues::is_placeholder(&self.mention.name)
    }

    pub fn is_example(&self) -> bool {
        cues::EXAMPLE.is_earlier(&self.text) || cues::EXAMPLE.is_in_title(&self.text)
    }

    /// An example that was real when it was given is meant to be looked at.
    pub fn is_made_up_example(&self) -> bool {
        !self.is_proved() && (self.is_example() || framing::is_in_form(&self.text))
    }

    /// It shows how things are named, which an old name does as well as any.
    pub fn is_naming_example(&self) -> bool {
        self.is_about_style() || cues::EXAMPLE.is_beside(&self.text)
    }

    pub fn is_about_style(&self) -> bool {
        // "Coding style and naming conventions" heads all sorts of things.
        let is_titled = self.text.heading.has(cues::STYLES) && !self.text.heading.has(&["style"]);
        is_titled || self.text.line.has(cues::STYLES) || self.text.intro.has(cues::STYLES)
    }

    /// Frameworks make the names of tools, flags, variables and fields from those in the code.
    pub fn may_be_derived(&self) -> bool {
        let is_literal = matches!(self.former_kind(), Some(NameKind::Function | NameKind::Type | NameKind::Constant));
        !is_literal && self.page.project.code().respells(&self.mention.name)
    }

    /// A test, an example or a scratch file defined it, and those borrow their names from anywhere.
    pub fn was_in_sample(&self) -> bool {
        self.past.removal().is_some_and(|removal| is_test(removal.path) || is_sample(removal.path))
    }

    pub fn has_moved_to_vendor(&self) -> bool {
        let tree = self.page.project.tree;
        self.past.removal().filter(|removal| !tree.has_file(removal.path)).is_some_and(|removal| {
            // With its folder, since every package has an index.js or a utils.py.
            let end = relative(parent(parent(removal.path)), removal.path);
            tree.named(file_name(removal.path)).any(|path| is_vendored(path) && ends_with(path, &end))
        })
    }

    pub fn is_in_record(&self) -> bool {
        cues::is_about_a_release(&self.text)
            || cues::is_on_old_side(&self.text)
            || framing::is_in_former_half(&self.text)
            || framing::is_under_plans(&self.text)
            || cues::UPGRADE.is_in_any_heading(&self.text)
            || (self.is_in_manual() && self.page.file.is_record())
            || self.page.file.is_legacy_at(self.mention.span)
            || is_shelved(self.page.file.path)
    }
}
