//! The subcommands, flags and operands that a page gives to the project's own programs.

mod written;

use std::cell::OnceCell;
use std::rc::Rc;

use crate::drift::answer::Answer;
use crate::drift::case::{self, Case};
use crate::drift::judge::{cap, veto, weight};
use crate::drift::mention::{Form, Mention};
use crate::drift::pipeline::{Declarer, Kind, Offer, Page, Signals, Weighed};
use crate::drift::programs::walk::{self, Reading, Role};
use crate::drift::programs::{Grammar, Program};
use crate::drift::questions::{Asker, Topic, Worth};
use crate::drift::{Project, cues, framing};
use crate::syntax::source::cli::Trait;
use crate::text::names;

pub struct Usage;

/// One command of a page.
pub struct Run {
    pub program: Program,
    words: Vec<String>,
    readings: OnceCell<Vec<Option<Reading>>>,
}

pub enum Word {
    /// With its index among the command's words.
    Argument(Rc<Run>, usize),
    /// A flag that leads an item or a row, and is any program's.
    Listed,
    /// A program's name in another spelling, with the real one.
    Program(String),
}

impl Kind for Usage {
    const NAME: &'static str = "usage";
    const ASKS_FOR: &'static [&'static str] = &["AXC-F013"];
    const DECLARED_BY: Option<Declarer> = Some(Declarer::Parser);
    const IS_IN_SLIM: bool = false;
    type Detail<'a> = Word;
    /// Nothing for a program's name.
    type Clues<'a> = Option<Reading>;

    const SIGNALS: Signals<Self> = &[
        (case::PLACEHOLDER, |c| c.is_placeholder() || (c.nearest.is_none() && is_stand_in(&c.mention.name))),
        (case::SAID_GONE, |c| c.is_said_gone()),
        (case::PLANNED, |c| c.is_planned()),
        (case::DENIED, |c| {
            c.is_plainly_denied()
                || framing::is_shown_to_fail(&c.text, &c.mention.name)
                || (!c.text.is_fenced() && cues::DENIED.is_close(&c.text))
        }),
        (veto("other-program", "nothing says that it is this project's flag"), |c| {
            matches!(c.mention.detail, Word::Listed) && !is_among_own(c)
        }),
        (weight(10, "parser-lacks", "the program's parser was read whole, and lacks it"), |_| true),
        (cap("phrase", "in running text, the word may only follow the program's name"), |c| {
            c.mention.form == Form::Code && c.clues.as_ref().is_some_and(|reading| reading.role == Role::Extra)
        }),
        (case::TO_CREATE, |c| c.nearest.is_none() && c.is_in_guide_to_add()),
        (case::PROPOSED, |c| c.is_only_proposed()),
        (case::RECORD, |c| c.is_in_record()),
    ];

    fn statements(page: Page) -> Vec<Mention<Word>> {
        written::mentions(page)
    }

    fn compare(Page { project, .. }: Page, mention: &Mention<Word>) -> Answer<Option<Reading>> {
        let name = &*mention.name;
        let reading = match &mention.detail {
            Word::Program(real) => return Answer::absent(Some(real), None),
            Word::Argument(run, index) => reading_of(project, run, *index),
            Word::Listed => among_all(project, name),
        };
        match reading {
            Some(Reading { is_refused: None, .. }) => Answer::Agrees,
            Some(reading @ Reading { is_refused: Some(true), .. }) => {
                let nearest = names::closest(name, reading.offers.iter().map(|offer| &*offer.name)).map(str::to_owned);
                Answer::absent(nearest, Some(reading))
            }
            Some(_) => Answer::Unknown("the program may take what it does not declare"),
            None => Answer::Unknown("it may be a value, or the program's parser was not read"),
        }
    }

    fn offers(Page { project, .. }: Page, mention: &Mention<Word>) -> Vec<Offer> {
        let reading = match &mention.detail {
            Word::Argument(run, index) => reading_of(project, run, *index),
            Word::Listed => among_all(project, &mention.name),
            Word::Program(_) => None,
        };
        reading.map(|reading| reading.offers).unwrap_or_default()
    }

    fn ask(Page { project, .. }: Page, one: &Weighed<Self>, asker: &mut Asker) {
        let programs = match &one.mention.detail {
            Word::Argument(run, _) => std::slice::from_ref(&run.program),
            Word::Listed => project.programs(),
            Word::Program(_) => &[],
        };
        let mut languages: Vec<_> =
            programs.iter().filter(|program| program.is_spread()).map(|program| program.language).collect();
        languages.dedup();
        languages.iter().for_each(|language| _ = asker.about(Topic::Parsers, language));
        if !languages.is_empty() && one.mention.name.starts_with("--") {
            asker.about(Topic::Name, &one.mention.name).worth = Worth::Never;
        }
    }
}

fn reading_of(project: &Project, run: &Run, index: usize) -> Option<Reading> {
    let grammar = project.grammar(&run.program)?;
    let read = || {
        let each = grammar.roots.iter().map(|root| walk::read(&grammar, *root, &run.words));
        let count = |readings: &[Option<Reading>], verdict| {
            readings.iter().flatten().filter(|one| one.is_refused == verdict).count()
        };
        each.max_by_key(|readings| (count(readings, Some(true)) == 0, count(readings, None))).unwrap_or_default()
    };
    let reading = run.readings.get_or_init(read).get(index)?.clone()?;
    let is_doubted = || may_be_read_by_hand(project, &grammar, walk::bare(&run.words[index]), &reading);
    Some(Reading { is_refused: reading.is_refused.map(|is_closed| is_closed && !is_doubted()), ..reading })
}

/// The code may look at the words before its parser does, or at a flag that a lenient parser lets through.
fn may_be_read_by_hand(project: &Project, grammar: &Grammar, word: &str, reading: &Reading) -> bool {
    const PEEKS: &[&str] = &[
        "argv[1]", "argv[2]", "argv[0] ", "args[0] ", "Args[1]", " in sys.argv", " in argv", "argv.includes",
        "argv.insert", "argv.splice", "argv.indexOf", "argv.some", "argv.remove", "sys.argv = ", "os.Args = ",
        "env::args",
    ];
    let has = |with| grammar.roots.iter().any(|root| grammar.linked.commands[*root].is(with));
    let files = || grammar.main_files.iter().map(|file| project.files[*file].text);
    let peeks = files().any(|text| PEEKS.iter().any(|mark| text.contains(mark)));
    let is_quoted =
        || files().any(|text| ['"', '\''].iter().any(|quote| text.contains(&format!("{quote}{word}{quote}"))));
    let is_in_code = || {
        !project.code().lacks(word)
            || project.code().respells(word)
            || files().any(|text| text.contains(&format!(".{}", word.trim_start_matches('-'))))
    };
    match reading.role {
        Role::Flag => {
            (peeks && (is_quoted() || reading.within.is_empty()))
                || (has(Trait::IsLenient) && !has(Trait::IsStrict) && is_in_code())
        }
        _ => peeks && (reading.within.is_empty() || is_quoted()),
    }
}

/// A flag as all the programs together take it.
fn among_all(project: &Project, flag: &str) -> Option<Reading> {
    // Each is asked for, though the first is missing.
    let grammars: Vec<_> = project.programs().iter().map(|program| project.grammar(program)).collect();
    let mut all = Reading { role: Role::Flag, within: Vec::new(), offers: Vec::new(), is_refused: Some(true) };
    for grammar in grammars.iter().flatten() {
        let flags = grammar.linked.commands.iter().chain([&grammar.loose]).flat_map(|command| &command.flags);
        all.offers.extend(
            flags
                .flat_map(|(names, _)| names)
                .filter(|known| known.name.starts_with("--") && !known.name.ends_with('.'))
                .cloned(),
        );
        for reading in grammar
            .roots
            .iter()
            .filter_map(|root| walk::read(grammar, *root, &["<command>".to_owned(), flag.to_owned()]).pop()?)
        {
            all.is_refused = all.is_refused.min(reading.is_refused);
        }
    }
    let is_declared =
        all.offers.iter().any(|offer| offer.name == flag || offer.name == flag.replacen("--no-", "--", 1));
    // Another program of the project, or one that it calls, may have it.
    let is_closed = all.is_refused == Some(true) && project.code().lacks(flag);
    Some(Reading { is_refused: all.is_refused.filter(|_| !is_declared).map(|_| is_closed), ..all })
        .filter(|all| !all.offers.is_empty())
}

fn is_among_own(case: &Case<Usage>) -> bool {
    let series = case.neighbours.series;
    let is_respelt = case.nearest.is_some_and(|nearest| names::fold(nearest) == names::fold(&case.mention.name));
    (is_respelt && case.neighbours.page.own > 1)
        || (series.own >= 3 * series.untraced.max(1) && !case.page.project.code().respells(&case.mention.name))
}

/// `--option` and `subcommand`.
fn is_stand_in(name: &str) -> bool {
    const WORDS: &[&str] = &["option", "flag", "arg", "subcommand", "cmd", "param", "key", "value"];
    let is_general = |word: &String| cues::is_generic(word) || WORDS.contains(&word.trim_end_matches(['s', '1', '2']));
    names::lower_words(name).iter().all(is_general)
}
