//! The versions of runtimes and dependencies.

mod lookup;
mod signals;
mod written;

use crate::drift::answer::Answer;
use crate::drift::mention::{Mention, kept};
use crate::drift::passage::Passage;
use crate::drift::pipeline::{Kind, Page, Signals, Weighed};
use crate::drift::questions::{Asker, Topic};
use crate::drift::values::{self, stack};
use crate::surface::Place;
use crate::surface::kind::is_test_data;
use crate::surface::stack::range::Fit;
use crate::surface::stack::{everyday, requirements_of};
use crate::text::Span;
pub use lookup::{Clues, Ground};
pub use written::{Setting, Version};

pub struct StatedVersion;

impl Version {
    /// "Rust 2021" is an edition.
    fn looked_up_as<'n>(&self, name: &'n str) -> &'n str {
        if everyday::runtime(name) == Some("rust") && self.parts[0] > 2000 { everyday::EDITION } else { name }
    }
}

impl Kind for StatedVersion {
    const NAME: &'static str = "version";
    const ASKS_FOR: &'static [&'static str] = &["AXC-F020"];
    const IS_IN_SLIM: bool = false;
    const SPREADS: bool = false;
    const IS_OF_VALUES: bool = true;
    type Detail<'a> = Version;
    type Clues<'a> = Clues;

    const SIGNALS: Signals<Self> = signals::SIGNALS;

    fn statements(page: Page) -> Vec<Mention<Version>> {
        let is_read = page.speaks_of_repository() && !is_test_data(page.file.path);
        let all = if is_read { kept(page.file, written::mentions) } else { Default::default() };
        let Some(stack) = all.first().and_then(|_| page.project.stack()) else { return Vec::new() };
        let named = |mention: &Mention<Version>| {
            let names = &mention.detail.names;
            let at = names.iter().position(|(name, _)| stack.has(mention.detail.looked_up_as(name)))?;
            // In "Vue Router 4", the last word alone is not the name.
            let first_word = at.checked_sub(1).and_then(|longer| names[longer].0.split(' ').next());
            let is_cut = mention.detail.setting == Setting::Text
                && first_word.is_some_and(|word| stack.has(word) && word.starts_with(char::is_uppercase));
            let (name, span) = &names[at];
            let outer = if mention.detail.setting == Setting::Text {
                Span::new(span.start(), mention.span.end())
            } else {
                mention.span
            };
            (!is_cut).then(|| Mention { name: name.clone(), outer, ..mention.clone() })
        };
        all.iter().filter_map(named).collect()
    }

    fn compare(page: Page, mention: &Mention<Version>) -> Answer<Clues> {
        lookup::compare(page, mention)
    }

    fn ask(page: Page, one: &Weighed<Self>, asker: &mut Asker) {
        if let Answer::Differs(_, truth) = one.answer {
            asker.about(Topic::Earlier, page.project.files[truth.file].path);
        }
    }

    fn passage<'p, 'a>(page: Page<'p, 'a>, mention: &Mention<Version>) -> Passage<'p> {
        values::passage(page.file, mention)
    }

    fn was_true(Page { project, .. }: Page, mention: &Mention<Version>, truth: Place) -> bool {
        let (stated, path) = (&mention.detail, project.files[truth.file].path);
        let key = stack::key_of(stated.looked_up_as(&mention.name));
        let earlier = project.text_when_written(mention.place(), path).map(|text| requirements_of(path, text));
        earlier
            .iter()
            .flatten()
            .any(|one| one.range.fit(&stated.parts) == Some(Fit::Named) && stack::keys_of(one).contains(&key))
    }
}
