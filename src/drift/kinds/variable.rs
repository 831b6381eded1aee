//! Environment variables and constants, which are spelt alike: those that are gone, near misses, and those that
//! nothing reads among others that are read.

use super::symbol::{definitions, identifiers_of};
use crate::api::NameKind;
use crate::drift::answer::Answer;
use crate::drift::case::{self, Case};
use crate::drift::code::{ANY_PREFIX, is_variable_name};
use crate::drift::history::{Archive, Past};
use crate::drift::judge::{cap, veto, weight};
use crate::drift::mention::{Form, Mention};
use crate::drift::pipeline::{Declarer, Kind, Offer, Page, Signals, Weighed};
use crate::drift::questions::{Asker, Topic, Worth};
use crate::text::long_contains;
use crate::text::names::{self, Difference};

/// A variable with one of these prefixes is a platform's, and works whether or not the project reads it.
const PLATFORMS: &[&str] = &[
    "ANTHROPIC", "AWS", "AZURE", "CARGO", "CLAUDE", "CODEX", "DOCKER", "DOTNET", "GH", "GIT", "GITHUB", "GOOGLE",
    "HTTP", "HTTPS", "JAVA", "NODE", "NPM", "OPENAI", "OTEL", "PYTHON", "RAILS", "RUST", "UV", "XDG",
];

pub struct Variable;

impl Kind for Variable {
    const NAME: &'static str = "variable";
    const ASKS_FOR: &'static [&'static str] = &["AXC-F013"];
    const DECLARED_BY: Option<Declarer> = Some(Declarer::Code);
    const FORMER: &'static [NameKind] = &[NameKind::Variable, NameKind::Constant];
    type Detail<'a> = ();
    /// How the nearest variable that the code reads differs.
    type Clues<'a> = Option<Difference>;

    const SIGNALS: Signals<Self> = &[
        (case::NEVER_DEFINED, |c| !c.was_there() && c.nearest.is_none() && !is_among_own(c)),
        (case::PLACEHOLDER, |c| c.is_placeholder()),
        (case::SAID_GONE, |c| c.is_said_gone()),
        (case::PLANNED, |c| c.is_planned()),
        (case::DENIED, |c| c.is_plainly_denied()),
        (veto("both-spellings", "the text also has the one that the code reads"), |c| {
            !c.was_there()
                && c.nearest.is_some_and(|nearest| names::identifiers(c.text.raw_block).any(|word| word == nearest))
        }),
        (case::OUTLIVED, |c| c.is_outlived),
        (case::ONCE_THERE, |c| c.was_there_earlier()),
        (weight(5, "near-own", "near a variable that the code reads"), |c| c.nearest.is_some()),
        (cap("other-programs", "without its prefix it may be another program's"), |c| {
            let is_stated = c.text.line.has(&["or", "fallback", "falls back", "alias"]);
            let has_other = || c.nearest.is_some_and(|nearest| long_contains(c.page.file.text, nearest));
            !c.was_there()
                && *c.clues == Some(Difference::PrefixDropped)
                && !is_named_for_flag(c)
                && (is_stated
                    || c.neighbours.series.own < c.neighbours.series.untraced + 1
                    || (!c.text.is_fenced() && has_other()))
        }),
        (weight(5, "set", "the reader is told to set it"), |c| (c.nearest.is_some() || is_among_own(c)) && is_set(c)),
        (weight(5, "own-siblings", "nothing reads it, and the code reads those beside it"), is_among_own),
        (cap("unproved-example", "never read, and given as an example or as someone else's"), |c| {
            !c.was_there() && *c.clues > Some(Difference::Typo) && (c.is_elsewhere() || c.is_to_be_made())
        }),
        (cap("platforms", "a platform's variable"), |c| {
            c.former_kind() != Some(NameKind::Constant) && PLATFORMS.contains(&names::split(&c.mention.name)[0])
        }),
        (case::IN_SAMPLE, |c| c.former_kind() == Some(NameKind::Constant) && c.was_in_sample()),
        (cap("only-listed", "a file listed it, and a dependency may read it"), |c| {
            c.former_kind() == Some(NameKind::Field)
        }),
        (cap("stand-in", "the page has it as a blank to fill in, and it was never read from the environment"), |c| {
            let blank = || long_contains(c.page.file.text, &format!("<{}>", c.mention.name));
            c.former_kind() == Some(NameKind::Constant) && blank()
        }),
        (case::DERIVED, |c| c.may_be_derived() && !is_named_for_flag(c)),
        (cap("prefixed", "the code makes names from a prefix, and has the rest of this one"), may_be_prefixed),
        (cap("sample-code", "in sample code, which may make its own names"), |c| {
            c.mention.form == Form::Fenced && c.was_there() && c.former_kind() != Some(NameKind::Variable)
        }),
        (case::EXAMPLE, |c| c.is_naming_example()),
        (case::VENDORED, |c| c.has_moved_to_vendor()),
        (case::PROPOSED, |c| c.is_only_proposed()),
        (case::RECORD, |c| c.is_in_record()),
    ];

    fn statements(page: Page) -> Vec<Mention<()>> {
        identifiers_of(page, |name| is_variable_name(name) && !name.ends_with('_'))
    }

    fn compare(page: Page, mention: &Mention<()>) -> Answer<Self::Clues<'static>> {
        let (code, name) = (page.project.code(), &*mention.name);
        if !code.lacks(name) {
            return Answer::Agrees;
        }
        let nearest = code.variables().nearest(name).filter(|(known, difference)| is_slip(name, known, *difference));
        let (nearest, difference) = nearest.unzip();
        Answer::absent(nearest, difference)
    }

    fn offers(page: Page, mention: &Mention<()>) -> Vec<Offer> {
        definitions(page.project, &mention.name)
    }

    fn ask(_: Page, one: &Weighed<Self>, asker: &mut Asker) {
        asker.about(Topic::Name, &one.mention.name);
        // A short word is in any code, and a search for it is slow.
        keys_in(&one.mention.name)
            .iter()
            .filter(|key| key.len() > 4)
            .for_each(|key| asker.about(Topic::Name, key).worth = Worth::Never);
    }

    fn past<'a>(_: Page, archive: &Archive<'a>, mention: &Mention<()>) -> Past<'a> {
        archive.of_name(&mention.name, |former| former.kind != NameKind::Script)
    }
}

/// `APP_KEY_1` and `APP_KEY_2` are two variables, and so are those of two programs.
fn is_slip(name: &str, known: &str, difference: Difference) -> bool {
    let letters = |text: &str| text.replace(|c: char| c.is_ascii_digit(), "");
    let (own, other) = (names::split(name), names::split(known));
    let is_misspelt = difference <= Difference::Typo && own.len() == other.len() && own.first() == other.first();
    // One word is left out. With one word more it is as often another variable.
    let is_short = own.len() + 1 == other.len() && difference == Difference::PrefixDropped;
    (is_misspelt || is_short) && letters(name) != letters(known)
}

/// The settings that a name may be made from: `retry_limit` and `limit` for `APP_RETRY_LIMIT`. The longest come first.
fn keys_in(name: &str) -> Vec<String> {
    let lower = name.to_ascii_lowercase();
    let mut keys: Vec<String> = lower.match_indices('_').map(|(at, _)| lower[at + 1..].to_owned()).collect();
    keys.retain(|key| !key.is_empty() && !key.starts_with('_'));
    // Go and C# spell a field with a capital.
    keys.extend(keys.last().map(|last| last[..1].to_ascii_uppercase() + &last[1..]));
    keys
}

/// The code has its words as a flag or a setting, and reads a longer variable for that. It makes no names from a prefix.
fn is_named_for_flag(case: &Case<Variable>) -> bool {
    let (code, name) = (case.page.project.code(), &*case.mention.name);
    *case.clues == Some(Difference::PrefixDropped)
        && code.respells(name)
        && code.prefixes().next().is_none()
        && !case.nearest.is_some_and(|nearest| long_contains(case.page.file.text, nearest))
}

fn may_be_prefixed(case: &Case<Variable>) -> bool {
    let (code, name) = (case.page.project.code(), &*case.mention.name);
    let has = |key: &String| !code.lacks(key) || code.respells(key);
    let is_covered = code.prefixes().any(|prefix| name.starts_with(prefix) || prefix == ANY_PREFIX);
    // A name that the code wrote out is gone when it no longer does, unless a library has taken over.
    let was_written = case.former_kind().is_some();
    let keys = keys_in(name);
    is_covered && keys.iter().take(if was_written { 1 } else { keys.len() }).any(has)
}

/// The code reads others that start as it does, and that start is the project's name, or the one that most of them have.
fn has_own_prefix(Case { page: Page { project, .. }, mention, .. }: &Case<Variable>) -> bool {
    let first = names::split(&mention.name)[0];
    let (all, start) = (|| project.code().whole_variables(), format!("{first}_"));
    let kin = all().filter(|known| known.starts_with(&start)).count();
    let is_read = kin >= 2 || project.code().prefixes().any(|prefix| prefix.starts_with(&start));
    is_read && (kin * 3 > all().count() || project.has_in_name(first))
}

/// It has the project's prefix. Most names beside it are real, or it is set for the project's own program.
fn is_among_own(case: &Case<Variable>) -> bool {
    let (text, name, series) = (case.page.file.text, &*case.mention.name, case.neighbours.series);
    let is_assigned =
        case.text.is_fenced() && text[case.mention.span.end()..].trim_start_matches('"').starts_with(['=', ':']);
    let leads = case.text.is_listed() && case.text.raw_before.trim_matches(['*', ' ']).is_empty();
    let is_in_config = || {
        is_assigned && case.text.raw_block.contains("\"env\"") && case.page.project.has_in_name(names::split(name)[0])
    };
    let is_read_by_page = || {
        ["$", "${", "env.", "env:", "(\"", "('", "[\"", "['"]
            .iter()
            .any(|lead| long_contains(text, &format!("{lead}{name}")))
    };
    !case.was_there()
        && (leads || is_assigned)
        && has_own_prefix(case)
        && (series.own >= 2 * series.untraced.max(1) || is_in_config())
        && !is_read_by_page()
}

fn is_set(Case { text, page, mention, .. }: &Case<Variable>) -> bool {
    const WORDS: &[&str] = &["env", "environment", "variable", "variables", "set", "export"];
    page.file.text[mention.span.end()..].starts_with('=')
        || [&text.line, &text.heading, &text.column, &text.intro].iter().any(|words| words.has(WORDS))
}
