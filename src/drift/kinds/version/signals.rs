//! What speaks for a version being the one that the project is said to use, and what against.

use super::{Ground, Setting, StatedVersion};
use crate::drift::case::{self, Case};
use crate::drift::judge::{cap, veto, weight};
use crate::drift::pipeline::Signals;
use crate::drift::{audience, framing, values};
use crate::surface::kind::FileKind;
use crate::surface::stack::everyday;
use crate::surface::stack::range::dotted;
use crate::text::occurrences::occurrences;
use crate::text::paths::{parent, stem};

const USING: &[&str] = &[
    "requires", "require", "required", "needs", "need", "uses", "use", "using", "built with", "built on", "based on",
    "written in", "is on", "runs on", "targets", "powered by", "install", "installed", "have", "需要", "基于", "使用",
    "featuring",
];
/// Before a version, these tell of a time or of what a version has, and not of the one in use.
const SINCE: &[&str] = &[
    "since", "from", "before", "after", "until", "as of", "prior to", "than", "in", "below", "under", "for", "to",
    "on", "pre", "up to", "through", "via", "unlike", "vs", "against",
];

pub const SIGNALS: Signals<StatedVersion> = &[
    (values::OF_ANOTHER_TIME, |c| c.is_of_another_time() || tells_of_a_version(c)),
    (case::DENIED, |c| c.is_denied() || c.is_said_gone() || c.text.after.head(3).has(&["is not", "isnt"])),
    (veto("measured", "what a measurement was made with"), |c| c.page.file.path.contains("benchmark")),
    (case::ELSEWHERE, |c| c.is_elsewhere() || framing::is_in_comparison(&c.text)),
    (veto("no-version", "a number that need not be this package's version"), may_be_another_number),
    (veto("has-both", "the true version stands beside it"), is_beside_the_true_one),
    (veto("tested", "CI runs with that version"), |c| c.clues.ground == Ground::Pinned && is_in_ci(c)),
    (weight(5, "differs", "the project has another version"), |_| true),
    (values::WAS_TRUE, |c| c.is_outlived && (c.is_in_own_guide() || is_said_in_use(c) || is_the_subject(c))),
    (weight(5, "stack", "it stands in a list of what the project is built with or needs"), |c| {
        ((c.is_in_stack() && (is_prominent(c) || is_said_in_use(c))) || c.mention.detail.setting == Setting::Badge)
            && is_about_itself(c)
    }),
    (weight(5, "own-guide", "the project's instructions give it as the one in use"), |c| {
        let describes = c.text.heading.has(&["overview"]) || c.text.before.has(&["is a", "is an"]);
        c.is_in_own_guide() && (is_said_in_use(c) || describes || (c.text.is_listed() && is_prominent(c)))
    }),
    (weight(5, "needed", "the reader is told that this one will do"), |c| {
        let is_needed = is_said_in_use(c) || (c.mention.detail.is_minimum && is_the_subject(c));
        c.is_in_manual() && c.clues.is_runtime && c.clues.ground == Ground::Refused && is_needed
    }),
    (weight(5, "front-page", "the README gives it beside other versions that are true"), |c| {
        c.page.file.path.eq_ignore_ascii_case("readme.md")
            && c.neighbours.series.own > 0
            && (is_prominent(c) || is_said_in_use(c))
    }),
    (values::AMONG_TRUE, |c| c.is_among_true() && is_prominent(c)),
    (cap("feature", "it says from which version something is there"), tells_of_a_feature),
    (cap("service", "it may be the version of a service, whose client the package is"), |c| {
        !c.is_outlived && everyday::is_a_service(&c.mention.name)
    }),
    (cap("admitted", "the project allows that version too"), |c| {
        !c.is_outlived && c.clues.ground != Ground::Refused && !c.page.standpoint.is_of_repository
    }),
    (cap("floor", "a minimum that the version in use meets"), is_a_harmless_floor),
    (cap("example", "given as an example"), |c| c.is_naming_example() || c.text.before.starts_with(&["for example"])),
];

fn is_said_in_use(case: &Case<StatedVersion>) -> bool {
    case.text.clause().tail(5).has(USING) || case.text.after.head(5).has(&["required", "installed", "is needed"])
}

/// It leads its item, its row or its sentence, perhaps behind a label.
fn is_the_subject(case: &Case<StatedVersion>) -> bool {
    let unlabelled = case.text.raw_before.rsplit([':', '：']).next().unwrap_or_default();
    case.mention.detail.setting != Setting::Text
        || (!unlabelled.contains(char::is_alphabetic) && case.text.before.iter().count() <= 4)
}

/// It is the subject, stands near it, or is one in an enumeration.
fn is_prominent(case: &Case<StatedVersion>) -> bool {
    let lead = case.text.raw_before.trim_end_matches([' ', '*', '`', '[']);
    let is_near_start = case.text.before.iter().count() <= 4 && case.text.raw_block.starts_with(case.text.raw_before);
    is_the_subject(case)
        || is_near_start
        || (lead.ends_with(['+', '·', '/', ',', '|']) && case.neighbours.series.own > 0)
}

/// A library's manual also lists what its readers' projects may be built with.
fn is_about_itself(case: &Case<StatedVersion>) -> bool {
    let path = case.page.file.path;
    let is_front_page = stem(path).to_ascii_lowercase().starts_with("readme") || parent(path).is_empty();
    case.clues.is_runtime
        || case.page.standpoint.site.is_none()
        || is_front_page
        || audience::is_contributors_page(path)
}

/// A version falls behind by a few. One that is far off, or ahead, is often another product's or no version at all.
fn may_be_another_number(case: &Case<StatedVersion>) -> bool {
    let (stated, text) = (&case.mention.detail, &case.text);
    let (said, actual) = (stated.parts[0], case.clues.parts[0]);
    let is_far = match case.clues.is_runtime {
        true => {
            said.abs_diff(actual) > 20
                || (stated.is_minimum && stated.parts > case.clues.parts && text.after.iter().count() > 4)
        }
        // Go has a major version in a module's path, and "v2" of a module at 1.x is its makers' word.
        false => said + 6 < actual || said > actual + u64::from(!case.clues.truth.value.starts_with('v')),
    };
    let counts = text.is_followed_by_word
        && !text.is_listed()
        && text.after.iter().next().is_some_and(|next| next.ends_with('s') && next.len() > 3);
    (is_far && !case.is_outlived)
        || (stated.is_bare && (counts || case.mention.name.starts_with(char::is_lowercase) && !case.text.is_listed()))
}

fn is_beside_the_true_one(case: &Case<StatedVersion>) -> bool {
    const REACH: usize = 14;
    let own = dotted(&case.clues.parts[..case.mention.detail.parts.len().min(case.clues.parts.len())]);
    let rest = case.text.raw_after.split(['(', ';', '\n']).next().unwrap_or_default();
    let mut numbers = rest[..rest.floor_char_boundary(REACH)].split(|c: char| !c.is_ascii_digit() && c != '.');
    let name =
        &case.page.file.text[case.mention.outer.start().min(case.mention.span.start())..case.mention.span.start()];
    let is_whole = |after: &str| !after.starts_with(|c: char| c.is_ascii_digit());
    let is_named_again = !name.is_empty()
        && !case.is_outlived
        && case.text.raw_block.split(&format!("{name}{own}")).skip(1).any(is_whole);
    is_named_again || numbers.any(|number| number.trim_end_matches('.') == own)
}

/// "Python 3.10+ union syntax", "records (Java 16+)" and "this needs x 0.4, if you want y".
fn tells_of_a_feature(case: &Case<StatedVersion>) -> bool {
    const GOING_ON: &[&str] = &[
        "or", "and", "with", "for", "is", "installed", "required", "sdk", "lts", "via", "on", "in", "to", "as",
        "minimum", "runtime", "toolchain", "project", "application", "app", "backend", "may", "must", "using", "which",
        "at", "only",
    ];
    let (text, stated) = (&case.text, &case.mention.detail);
    let next = text.raw_after.trim_start_matches(['+', '*', '`', '.', 'x']).trim_start();
    let qualifies_a_noun = next.starts_with(char::is_lowercase) && !text.after.skipping(&["x"]).starts_with(GOING_ON);
    let is_an_aside = text.raw_before.ends_with('(') && next.starts_with(')');
    let is_conditional = text.before.has(&["if"]) || text.after.has(&["if"]);
    let is_outside_stack = !case.is_in_stack() && stated.setting != Setting::Badge;
    is_outside_stack
        && (is_conditional
            || (qualifies_a_noun && (case.clues.is_runtime || case.is_in_manual()))
            || (case.clues.is_runtime && is_an_aside)
            || (stated.is_minimum && !case.clues.is_runtime && !is_the_subject(case)))
}

/// Within one major version nobody is misled, and what a library is developed with is not what its readers need.
fn is_a_harmless_floor(case: &Case<StatedVersion>) -> bool {
    let (stated, clues) = (&case.mention.detail, case.clues);
    let is_for_readers = clues.is_for_development
        && case.is_in_manual()
        && stated.setting != Setting::Badge
        && !case.is_for_contributors();
    stated.is_minimum
        && !clues.is_runtime
        && stated.parts < clues.parts
        && (stated.parts[0] == clues.parts[0] || is_for_readers)
}

fn tells_of_a_version(case: &Case<StatedVersion>) -> bool {
    const AFTER: &[&str] = &[
        "or earlier", "or lower", "or older", "or below", "and earlier", "and below", "and older", "introduced",
        "added", "adds", "removed", "dropped", "changed", "support", "compatibility", "compatible", "compat",
        "migration", "upgrade", "style", "syntax", "has", "does", "doesnt", "users", "only", "reached", "eol",
        "requires", "ships",
    ];
    const CLAUSE: &[&str] = &[
        "upgrade", "upgrading", "migrate", "migrating", "migration", "compatible", "compatibility", "bump", "drop",
        "dropped", "older",
    ];
    let (before, after) = (case.text.before.trimming(&["the", "a", "_"]), case.text.after.skipping(&["x", "_", "is"]));
    (before.ends_with(SINCE) && !before.ends_with(USING) && !case.text.raw_before.trim_end().ends_with([':', '*']))
        || (after.starts_with(AFTER)
            && !case.text.raw_after.trim_start_matches(['*', '+', ' ']).starts_with([':', '-', '(', '—', ',']))
        || case.text.clause().has(CLAUSE)
        || case.text.raw_before.trim_end().ends_with(['→', '<'])
}

fn is_in_ci(case: &Case<StatedVersion>) -> bool {
    let version = dotted(&case.mention.detail.parts);
    let runtime = everyday::runtime(&case.mention.name).unwrap_or_default();
    let workflows = case.page.project.files.iter().filter(|file| file.kind == FileKind::CiConfig);
    workflows
        .flat_map(|file| file.text.lines())
        .any(|line| line.contains(runtime) && occurrences(line, &version).next().is_some())
}
