//! How many tools, prompts or skills there are: in all, or in the list that follows.

mod sets;
mod written;

use rustc_hash::FxHashSet;

use crate::drift::answer::Answer;
use crate::drift::case::{self, Case};
use crate::drift::framing;
use crate::drift::judge::{cap, veto, weight};
use crate::drift::mention::{Mention, kept};
use crate::drift::pipeline::{Kind, Page, Signals};
use crate::drift::values::{self, Truth};
use crate::surface::Place;
use crate::surface::entries::EntryKind;
use crate::surface::served::same_server;
use crate::text::names::identifiers;
use crate::text::paths::file_name;
use sets::Whole;
pub use written::Count;
use written::NUMBER_WORDS;

/// Before a number, these make it a bound, a guess or a change.
const INEXACT: &[&str] = &[
    "over", "than", "about", "around", "approximately", "roughly", "nearly", "almost", "up to", "least", "most", "max",
    "maximum", "limit", "limit of", "first", "top", "last", "next", "add", "adds", "added", "another", "other",
    "under", "from", "to", "or", "and", "between", "plus", "remaining", "these", "those", "same", "tier", "phase",
    "step", "level", "part", "stage", "wave", "if", "only",
];
const SOME: &[&str] = &[
    "new", "more", "additional", "extra", "other", "optional", "fewer", "different", "related", "core", "main", "key",
    "essential", "primary",
];
const OFFERING: &[&str] = &[
    "provides", "provide", "providing", "exposes", "exposing", "offers", "offering", "has", "have", "includes",
    "ships", "registers", "implements", "contains", "supports", "all", "total", "with", "features", "提供",
];

pub struct StatedCount;

pub struct Clues {
    pub truth: Truth,
    pub of: EntryKind,
    /// It was compared with the list that follows, and not with all that there are.
    pub is_of_list: bool,
    /// Some may not have been read, so there are at least so many.
    pub is_floor: bool,
    is_one: bool,
    number: usize,
}

impl Kind for StatedCount {
    const NAME: &'static str = "count";
    const IS_IN_SLIM: bool = false;
    const SPREADS: bool = false;
    type Detail<'a> = Count;
    type Clues<'a> = Clues;

    const SIGNALS: Signals<Self> = &[
        (values::OF_ANOTHER_TIME, |c| c.is_of_another_time() && !is_in_own_column(c)),
        (veto("inexact", "a bound, a guess, or some among others"), |c| {
            let is_joined = !c.text.raw_before.trim_end_matches([' ', '*']).ends_with([':', '(', ',']);
            (is_joined
                && c.text.before.trimming(&["the"]).ends_with(INEXACT)
                && !(c.clues.is_of_list && c.text.before.ends_with(&["these"])))
                || (!c.clues.is_of_list && c.text.after.head(3).has(SOME))
        }),
        (case::ELSEWHERE, |c| {
            (c.is_elsewhere() || framing::is_in_comparison(&c.text) || is_in_columns(c)) && !is_in_own_column(c)
        }),
        (values::WAS_TRUE, |c| c.is_outlived),
        (weight(5, "differs", "there is another number of them"), |c| {
            c.clues.is_of_list || !c.mention.detail.is_narrowed || is_near(c)
        }),
        (weight(5, "list", "it stands over their list"), |c| {
            c.clues.is_of_list
                && ((c.clues.number / 2..c.clues.number).contains(&c.mention.detail.number) || is_near(c))
                && !c.text.after.has(&["including", "such as", "across", "in"])
        }),
        (weight(5, "whole", "it is given as the number of all"), is_of_all),
        (cap("depends", "it may hold for some settings only"), |c| {
            let words = [
                "default", "mode", "enabled", "when", "if", "profile", "toolset", "tier", "per", "each", "instead",
                "subset",
            ];
            !c.is_outlived && !c.clues.is_of_list && (c.text.before.tail(5).has(&words) || c.text.after.has(&words))
        }),
        (cap("summand", "it is one part of a sum"), |c| {
            c.clues.is_of_list
                && c.text.after.skipping(&["tools"]).has(&["plus", "tools", "skills"])
                && c.text
                    .after
                    .iter()
                    .filter(|word| NUMBER_WORDS.contains(word) || word.starts_with(char::is_numeric))
                    .count()
                    > 0
        }),
        (cap("example", "given as an example"), |c| c.is_naming_example()),
    ];

    fn statements(page: Page) -> Vec<Mention<Count>> {
        let has_any = page.project.has_served() || page.project.tree.named("SKILL.md").next().is_some();
        if has_any && !page.standpoint.is_template { kept(page.file, written::mentions).to_vec() } else { Vec::new() }
    }

    fn compare(page: Page, mention: &Mention<Count>) -> Answer<Clues> {
        let kinds = mention.detail.of.map_or(vec![EntryKind::Tool, EntryKind::Skill], |kind| vec![kind]);
        let mut answers =
            kinds.into_iter().filter_map(|kind| compare_with(page, mention, kind, &Whole::of(page, kind)?));
        answers.next().unwrap_or(Answer::Unknown("what it counts was not read whole"))
    }

    fn was_true(Page { project, .. }: Page, mention: &Mention<Count>, _: Place) -> bool {
        let before = project.changes().filter(|changes| changes.keeps(project, mention.place()));
        before.zip(mention.detail.of).is_some_and(|(changes, kind)| changes.former_count(kind) == mention.detail.number)
    }
}

fn compare_with(page: Page, mention: &Mention<Count>, of: EntryKind, whole: &Whole) -> Option<Answer<Clues>> {
    let (Count { number: said, is_narrowed, .. }, total) = (mention.detail.clone(), whole.names.len());
    let list = sets::listing(page.file, mention.block?, &whole.names);
    let is_listed = list.leading == said || (list.others.contains(&said) && list.others[0] > 0);
    // A list that agrees with its count may be as stale as that is.
    let is_all_on_page =
        || identifiers(page.file.text).filter(|word| whole.names.contains(word)).collect::<FxHashSet<_>>().len() > said;
    if (whole.least..=total).contains(&said) || (is_listed && (is_narrowed || said > total || is_all_on_page())) {
        return Some(Answer::Agrees);
    }
    // Those that were not read are not known in a list either.
    let is_of_list = !is_listed
        && (whole.is_complete || said < list.leading)
        && list.leading > 1
        && (is_narrowed || list.leading.abs_diff(said) < total.abs_diff(said) || list.leading == total);
    if !is_of_list && whole.groups.contains(&said) && (is_narrowed || !whole.is_one || said > total) {
        return Some(Answer::Agrees);
    }
    let (number, place) = if is_of_list { (list.leading, list.first?) } else { (total, whole.place) };
    let is_floor = !is_of_list && !whole.is_complete;
    let word = NUMBER_WORDS.get(number).filter(|_| !mention.name.starts_with(|c: char| c.is_ascii_digit()));
    let mended = word.map_or(number.to_string(), |word| {
        if mention.name.starts_with(char::is_uppercase) {
            word[..1].to_uppercase() + &word[1..]
        } else {
            (*word).to_owned()
        }
    });
    let truth = Truth { value: number.to_string(), mended: (!is_floor).then_some(mended) };
    let clues = Clues { truth, of, is_of_list, is_floor, is_one: whole.is_one, number };
    let is_known = is_of_list || (mention.detail.of.is_some() && (!is_floor || said < total));
    is_known.then(|| Answer::differs(None::<&str>, clues, place))
}

fn is_near(case: &Case<StatedCount>) -> bool {
    let (said, number) = (case.mention.detail.number, case.clues.number);
    said.abs_diff(number) * 5 <= number.max(if case.clues.is_of_list { 5 } else { 0 })
}

fn is_of_all(case: &Case<StatedCount>) -> bool {
    let (count, lead) = (&case.mention.detail, case.text.before.trimming(&["a", "of", "the", "following", "_"]));
    let subject = ["server", "mcp", "plugin", "repository", "repo", "project", "collection", "it", "this"];
    let is_offered =
        lead.ends_with(OFFERING) && (lead.has(&subject) || lead.iter().any(|word| case.page.project.has_in_name(word)));
    let is_marked = count.is_figure || is_offered || case.text.after.head(3).has(&["total", "available", "across"]);
    let is_most = count.number * 2 > case.clues.number
        && count.number > 9
        && (case.text.before.is_empty() || case.text.before.ends_with(&["the", "all"]) || lead.ends_with(OFFERING));
    let is_front_page = case.is_in_own_guide() || case.page.file.path.eq_ignore_ascii_case("readme.md");
    let is_close = is_front_page && count.number > 9 && is_near(case) && !case.text.raw_after.contains('+');
    // A number far above is that of more servers than were read.
    !case.clues.is_of_list
        && case.clues.is_one
        && count.number <= case.clues.number * 2 + 1
        && (((is_marked || is_close) && !count.is_narrowed) || is_most)
}

/// It is one of a row of figures, each of another product or mode.
fn is_in_columns(case: &Case<StatedCount>) -> bool {
    let (document, text) = (case.page.file.document(), case.page.file.text);
    let row = case.text.block.and_then(|block| block.parent.filter(|_| document.header_of(block).is_some()));
    let cells = row
        .into_iter()
        .flat_map(|first| document.blocks[first + 1..].iter().take_while(move |cell| cell.parent == Some(first)));
    !case.clues.is_of_list
        && cells.filter(|cell| cell.span.slice(text).contains(|c: char| c.is_ascii_digit())).count() > 1
}

/// Its column is headed by the project's name.
fn is_in_own_column(case: &Case<StatedCount>) -> bool {
    let header = case.text.raw_column.trim_matches(['*', '`', ' ']);
    let is_server = |name: &str| !header.is_empty() && same_server(file_name(name), header);
    case.mention.detail.is_figure
        && (case.page.project.is_called(header) || case.page.project.catalogues.iter().any(|one| is_server(one.name)))
}
