//! The defaults of variables, flags, fields and functions' parameters, and the values of constants.

mod lookup;
mod written;

use crate::drift::answer::Answer;
use crate::drift::case::{self, Case};
use crate::drift::judge::{cap, veto, weight};
use crate::drift::mention::{Mention, kept};
use crate::drift::passage::Passage;
use crate::drift::pipeline::{Kind, Page, Signals, Weighed};
use crate::drift::questions::{Asker, Topic, Worth};
use crate::drift::values::entries::Role;
use crate::drift::values::literal::{self, Likeness};
use crate::drift::values::{self, Truth};
use crate::surface::Place;
use crate::surface::kind::FileKind;
use crate::syntax::source;
use crate::syntax::source::defaults::{Held, Setting};
use crate::syntax::source::languages;
use crate::text::names;
use crate::text::paths::parent;
use lookup::is_about;
pub use written::Said;
use written::{is_member, mentions};

pub struct StatedDefault;

impl Kind for StatedDefault {
    const NAME: &'static str = "default";
    const ASKS_FOR: &'static [&'static str] = &["AXC-F023"];
    const IS_IN: fn(FileKind) -> bool = |kind| kind.is_markdown() || kind == FileKind::ServerJson;
    const IS_IN_SLIM: bool = false;
    const SPREADS: bool = false;
    const IS_OF_VALUES: bool = true;
    type Detail<'a> = Said;
    type Clues<'a> = Truth;

    const SIGNALS: Signals<Self> = &[
        (values::OF_ANOTHER_TIME, |c| c.is_of_another_time()),
        (case::ELSEWHERE, |c| c.is_elsewhere()),
        (values::WAS_TRUE, |c| c.is_outlived),
        (weight(5, "differs", "the code has another value"), |c| c.mention.detail.role != Role::Unnamed),
        (weight(5, "plainly-said", "the text gives it as the value, and does not only describe it"), |c| {
            c.mention.detail.role != Role::Unnamed && !c.mention.detail.is_bare
        }),
        (values::AMONG_TRUE, |c| c.is_among_true()),
        (weight(5, "column", "its column is one of defaults, by its other cells"), |c| {
            c.mention.detail.role == Role::Unnamed
                && c.is_among_true()
                && c.neighbours.series.own > 2 * c.neighbours.series.untraced
        }),
        (veto("own-key", "the constant holds the name of a setting, and not its value"), holds_own_key),
        (cap("other-program", "a short name, which another program may have too"), may_be_anothers),
        (cap("example", "given as an example"), |c| {
            !c.mention.detail.is_default()
                && (c.is_example() || c.text.before.has(&["set", "setting", "if", "when", "change"]))
        }),
    ];

    fn statements(page: Page) -> Vec<Mention<Said>> {
        let has_source = || page.project.tree.has_path_where("source", |path| languages::of(path).is_some());
        let is_read = page.speaks_of_repository()
            || (page.standpoint.skill_folder.is_some() && has_source())
            || page.file.kind == FileKind::ServerJson;
        if is_read { kept(page.file, mentions).to_vec() } else { Vec::new() }
    }

    fn compare(page: Page, mention: &Mention<Said>) -> Answer<Truth> {
        lookup::compare(page, mention)
    }

    fn ask(page: Page, one: &Weighed<Self>, asker: &mut Asker) {
        one.mention.detail.sought.iter().for_each(|name| asker.about(Topic::Setting, name).worth = Worth::Never);
        if let Answer::Differs(_, truth) = one.answer {
            asker.about(Topic::Earlier, page.project.files[truth.file].path);
        }
    }

    fn passage<'p, 'a>(page: Page<'p, 'a>, mention: &Mention<Said>) -> Passage<'p> {
        values::passage(page.file, mention)
    }

    fn was_true(Page { project, .. }: Page, mention: &Mention<Said>, truth: Place) -> bool {
        let path = project.files[truth.file].path;
        let agrees = |one: &Setting| matches!(&one.value, Held::Known(value, _) if literal::compare(&mention.detail.value, value) == Likeness::Same);
        let earlier = project.text_when_written(mention.place(), path).map(|text| source::settings_of(path, text));
        earlier.iter().flatten().any(|one| is_about(mention, one) && agrees(one))
    }
}

fn holds_own_key(case: &Case<StatedDefault>) -> bool {
    let last = case.clues.value.rsplit_once('.').map(|(_, last)| names::fold(last.trim_matches(['`', '"'])));
    last.is_some_and(|last| last.len() > 3 && names::fold(&case.mention.name).ends_with(&last))
}

/// Any program has a `--port`. It is this one's if the page has others of its settings right, or is the project's own.
fn may_be_anothers(case: &Case<StatedDefault>) -> bool {
    let is_short = names::split(&case.mention.name).len() == 1 && !is_member(&case.mention.name);
    let is_front_page = parent(case.page.file.path).is_empty()
        || !case.page.file.kind.is_markdown()
        || !case.page.speaks_of_repository();
    is_short && !case.is_outlived && !is_front_page && case.neighbours.page.own == 0
}
