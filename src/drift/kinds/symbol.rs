//! Functions, types, constants and tools that the code once defined.

use rustc_hash::FxHashSet;

use crate::api::NameKind;
use crate::drift::answer::Answer;
use crate::drift::case::{self, Case};
use crate::drift::code::{definitions_in, is_code, is_variable_name};
use crate::drift::history::{Archive, Past};
use crate::drift::judge::cap;
use crate::drift::mention::{Form, Mention, kept};
use crate::drift::pipeline::{Declarer, Kind, Offer, Page, Signals, Weighed};
use crate::drift::questions::{Asker, Topic};
use crate::drift::{Project, cues};
use crate::surface::SurfaceFile;
use crate::surface::kind::{is_sample, is_test_code};
use crate::syntax::markdown::BlockKind;
use crate::syntax::source::languages::is_package_file;
use crate::text::Span;
use crate::text::names::{self, identifiers};
use crate::text::paths::{self, has_known_extension};
use crate::text::prose::line_around;

pub struct Symbol;

impl Kind for Symbol {
    const NAME: &'static str = "symbol";
    const ASKS_FOR: &'static [&'static str] = &["AXC-F013"];
    const DECLARED_BY: Option<Declarer> = Some(Declarer::Code);
    const FORMER: &'static [NameKind] = &[NameKind::Function, NameKind::Tool];
    type Detail<'a> = ();
    type Clues<'a> = ();

    const SIGNALS: Signals<Self> = &[
        (case::NEVER_DEFINED, |c| !c.was_there()),
        (case::SAID_GONE, |c| c.is_said_gone()),
        (case::PLANNED, |c| c.is_planned()),
        (case::DENIED, |c| c.is_denied()),
        (case::ELSEWHERE, |c| c.is_elsewhere()),
        (case::OUTLIVED, |c| c.is_outlived),
        (case::ONCE_THERE, |c| c.was_there_earlier()),
        (case::IN_SAMPLE, |c| c.was_in_sample() && !is_a_real_test(c)),
        (cap("anothers", "said to be another library's"), |c| cues::is_anothers(&c.text)),
        (case::VENDORED, |c| c.has_moved_to_vendor()),
        (cap("other-language", "what was removed is a namesake in another language"), is_of_other_language),
        (cap("declared", "a sample of the page declares it"), is_declared_in_page),
        (case::DERIVED, |c| c.may_be_derived()),
        (cap("field", "a field, which may mirror another program's"), |c| {
            c.former_kind() == Some(NameKind::Field) && c.mention.form != Form::Code
        }),
        (cap("sample-code", "in sample code, which may make its own names"), may_be_samples_own),
        (case::EXAMPLE, |c| c.is_naming_example()),
        (case::RECORD, |c| c.is_in_record()),
    ];

    fn statements(page: Page) -> Vec<Mention<()>> {
        identifiers_of(page, |name| !is_variable_name(name))
    }

    fn compare(page: Page, mention: &Mention<()>) -> Answer<()> {
        if page.project.code().lacks(&mention.name) { Answer::absent(None::<&str>, ()) } else { Answer::Agrees }
    }

    fn offers(page: Page, mention: &Mention<()>) -> Vec<Offer> {
        definitions(page.project, &mention.name)
    }

    fn ask(_: Page, one: &Weighed<Self>, asker: &mut Asker) {
        asker.about(Topic::Name, &one.mention.name).needs_age = true;
    }

    fn past<'a>(_: Page, archive: &Archive<'a>, mention: &Mention<()>) -> Past<'a> {
        archive.of_name(&mention.name, |former| former.kind != NameKind::Script)
    }
}

/// Where the code that is loaded defines a name, or reads it from the environment.
pub fn definitions(project: &Project, name: &str) -> Vec<Offer> {
    let files = project.files.iter().filter(|file| is_code(file.path) && !is_test_code(file.path));
    let places = files.flat_map(|file| definitions_in(file.path, file.text, name).map(|span| file.at(span)));
    places.map(|place| Offer { name: name.to_owned(), place }).collect()
}

/// Whether it could not be a word of the language, or of any program.
fn is_distinctive(word: &str, form: Form, text: &str) -> bool {
    const SHORTEST: usize = 5;
    let is_called = text[Span::of(word, text).end()..].starts_with('(');
    let is_set_apart = form == Form::Code && (is_called || word.starts_with(char::is_uppercase));
    word.len() >= SHORTEST
        && !word.starts_with(|c: char| c.is_ascii_digit())
        && (names::split(word).len() > 1 || is_set_apart)
        // Hyphens also join ordinary words.
        && (!word.contains('-') || form == Form::Code)
}

/// The identifiers that a page shows, each once in a block. Paths and flags are other kinds'.
pub fn identifiers_of(page: Page, is_wanted: fn(&str) -> bool) -> Vec<Mention<()>> {
    let all = if page.speaks_of_repository() { kept(page.file, find_identifiers) } else { Default::default() };
    all.iter().filter(|mention| is_wanted(&mention.name)).cloned().collect()
}

fn find_identifiers(file: &SurfaceFile) -> Vec<Mention<()>> {
    let (text, mut found) = (file.text, Vec::new());
    for (id, block) in file.document().blocks.iter().enumerate() {
        let mut seen = FxHashSet::default();
        let mut take = |part: &'_ str, outer: Option<Span>, form: Form| {
            for word in identifiers(part).filter(|word| is_distinctive(word, form, text)) {
                let span = Span::of(word, text);
                if !is_part_of_other_word(text, span) && seen.insert(span.slice(text)) {
                    found.push(Mention::new(file.at(span), word, form, ()).within(id, outer.unwrap_or(span)));
                }
            }
        };
        if let BlockKind::Fence { .. } = block.kind {
            take(block.span.slice(text), None, Form::Fenced);
            continue;
        }
        file.document().code_spans(block).for_each(|code| take(code.span.slice(text), Some(code.outer), Form::Code));
        file.document().plain_words(text, block).for_each(|word| take(word, None, Form::Prose));
    }
    found
}

fn is_part_of_other_word(text: &str, span: Span) -> bool {
    let (head, tail) = (&text[..span.start()], &text[span.end()..]);
    let ending = tail.bytes().take_while(|byte| byte.is_ascii_alphanumeric() || b"._-".contains(byte)).take(40).count();
    let is_file =
        tail.starts_with('.') && has_known_extension(text[span.start()..span.end() + ending].trim_end_matches('.'));
    let is_placeholder = head.ends_with(['<', '{']) && tail.starts_with(['>', '}']) && !head.ends_with("${");
    is_file
        || is_placeholder
        || head.ends_with(['-', '/', '\\'])
        || tail.starts_with(['/', '*', '-']) && !tail.starts_with("**")
}

/// A manual's samples call other libraries and make up short names. An agent's files show the project's own code.
fn may_be_samples_own(case: &Case<Symbol>) -> bool {
    let is_declared = case.text.before.ends_with(&["function", "def", "fn", "func", "class", "const", "let", "var"]);
    let is_unlikely_by_chance =
        names::split(&case.mention.name).len() > 2 || case.former_kind() == Some(NameKind::Tool);
    case.mention.form == Form::Fenced && case.is_in_manual() && (is_declared || !is_unlikely_by_chance)
}

fn names_a_test(name: &str) -> bool {
    names::lower_words(name).iter().any(|word| word.starts_with("test"))
}

/// Whether the name may give a sure finding though only a test or an example defined it.
pub fn counts_in_samples(name: &str) -> bool {
    names_a_test(name) || name.starts_with("--") || is_variable_name(name)
}

/// A test's name is the project's own, wherever the test was.
fn is_a_real_test(case: &Case<Symbol>) -> bool {
    names_a_test(&case.mention.name) && case.past.removal().is_some_and(|removal| !is_sample(removal.path))
}

/// The language that a fence's label or a file's extension stands for, under one name for those that share code.
fn language(label: &str) -> Option<&'static str> {
    const FAMILIES: &[&[&str]] = &[
        &["js", "jsx", "mjs", "cjs", "ts", "tsx", "mts", "javascript", "typescript", "vue", "svelte", "astro"],
        &["py", "pyi", "python"],
        &["java", "kt", "kts", "kotlin", "groovy", "gradle", "scala"],
        &["c", "h", "cc", "cpp", "hpp", "m", "mm", "swift", "ino"],
        &["rs", "rust"],
        &["rb", "ruby"],
        &["cs", "csharp"],
        &["go"],
        &["php"],
        &["dart"],
    ];
    FAMILIES.iter().find(|family| family.contains(&label)).map(|family| family[0])
}

/// Its sample is in another language than the removed definition, or its page is of a folder that has none of that one.
fn is_of_other_language(case: &Case<Symbol>) -> bool {
    let (file, Some(removal)) = (case.page.file, case.past.removal()) else { return false };
    let is_in_code =
        matches!(removal.kind, Some(NameKind::Function | NameKind::Type | NameKind::Constant | NameKind::Field));
    let Some(former) = language(paths::extension(removal.path)).filter(|_| is_in_code) else { return false };
    // People label a sample in any language with braces as `c`.
    if let Some(BlockKind::Fence { language: label }) = case.text.block.map(|block| block.kind)
        && let Some(shown) = language(label.slice(file.text)).filter(|shown| *shown != "c")
    {
        return shown != former;
    }
    let (home, tree) = (&case.page.standpoint.home, case.page.project.tree);
    let is_package = tree.files_under(home).any(|path| paths::parent(path) == home && is_package_file(path));
    is_package
        && !paths::is_within(removal.path, home)
        && !tree.files_under(home).any(|path| language(paths::extension(path)) == Some(former))
}

/// A manual's samples make their own variables and tasks, and its text then speaks of those.
fn is_declared_in_page(case: &Case<Symbol>) -> bool {
    let (text, name) = (case.page.file.text, &*case.mention.name);
    let is_declaration = |(at, _): (usize, &str)| {
        let lead = line_around(text, Span::new(at, at)).start();
        matches!(text[lead..at].trim_start(), "val " | "let " | "var " | "task ")
            && !text[at + name.len()..].starts_with(|c: char| c.is_alphanumeric() || c == '_')
    };
    let is_local = || {
        let head = &text[..case.mention.span.start()];
        (head.ends_with("const ") || head.ends_with("let "))
            && case.former_kind() == Some(NameKind::Constant)
            && name.starts_with(char::is_lowercase)
    };
    (case.is_in_manual() && text.match_indices(name).any(is_declaration)) || (case.text.is_fenced() && is_local())
}
