//! A retired tool's name, left as a string in other code: in a list of the tools that need confirmation, say.

use super::{is_quoted, occurrences, tool};
use crate::drift::code::may_list_tools;
use crate::drift::judge::{Judgement, Signal, cap, weight};
use crate::surface::change::RetiredTool;
use crate::surface::kind::FileKind;
use crate::surface::{Place, Surface, SurfaceFile};
use crate::text::prose::line_around;
use crate::text::{Span, names};

/// How far the other items of a list may stand.
const REACH_BYTES: usize = 240;

pub struct Leftover<'s, 'a> {
    pub place: Place,
    pub retired: &'s RetiredTool<'a>,
    pub judgement: Judgement,
}

struct Case<'c, 'a> {
    surface: &'c Surface<'a>,
    retired: &'c RetiredTool<'a>,
    text: &'c str,
    /// Its line, before and after the string.
    head: &'c str,
    tail: &'c str,
    around: Span,
}

impl Case<'_, '_> {
    /// The other strings around it that are served tools' names.
    fn neighbours(&self) -> impl Iterator<Item = &str> {
        let strings = names::identifiers(self.around.slice(self.text));
        strings.filter(|word| {
            is_listed(self.text, Span::of(word, self.text)) && self.surface.served().vocabulary.has_tool(word)
        })
    }

    fn is_compared(&self) -> bool {
        let head = self.head.trim_end();
        (head.ends_with("==") || head.ends_with("!=")) && head.to_ascii_lowercase().contains("tool")
    }
}

type Test = fn(&Case) -> bool;

const SIGNALS: &[Signal<Test>] = &[
    (weight(5, "string", "a string that is the tool's name"), |_| true),
    (weight(5, "among-tools", "other tools' names stand around it"), |c| c.neighbours().next().is_some()),
    (weight(5, "compared", "a tool's name is compared with it"), |c| c.is_compared()),
    (weight(5, "of-tools", "what opens its list speaks of tools"), |c| {
        let before = &c.text[c.around.start()..Span::of(c.head, c.text).end()];
        let opening = before.rfind(['[', '{', '(']).and_then(|at| before[..at].lines().next_back());
        opening.is_some_and(|line| line.to_ascii_lowercase().contains("tool"))
    }),
    (cap("alias", "the new name stands beside it, as in a table of aliases"), |c| {
        c.retired.to.is_some_and(|to| c.neighbours().any(|name| name == to))
    }),
    (cap("branch", "a branch that nothing reaches any more misleads no agent"), |c| {
        c.head.trim_start().starts_with("case ") || c.tail.trim_start().starts_with("=>") && c.tail.contains('(')
    }),
    (cap("unread", "the code may still define it, in a way that was not read"), |c| {
        tool::may_live_on(c.surface, c.retired)
    }),
];

/// In quotes, or alone in an item of YAML.
fn is_listed(text: &str, span: Span) -> bool {
    let line = line_around(text, span);
    let is_item = text[line.start()..span.start()].trim() == "-" && text[span.end()..line.end()].trim().is_empty();
    (is_quoted(text, span) && !text[..span.start()].ends_with('`')) || is_item
}

fn strings_of<'s, 'a>(surface: &'s Surface<'a>, name: &'s str) -> impl Iterator<Item = (&'s SurfaceFile<'a>, Span)> {
    let is_code =
        |file: &&SurfaceFile| matches!(file.kind, FileKind::Source | FileKind::Other) && may_list_tools(file.path);
    let files = surface.files.iter().filter(|file| !file.is_virtual).filter(is_code);
    files.flat_map(move |file| {
        occurrences(file.text, name).filter(|span| is_listed(file.text, *span)).map(move |span| (file, span))
    })
}

/// Whether the change writes the name anew, as it does when it moves a definition.
pub fn is_restated(surface: &Surface, name: &str) -> bool {
    strings_of(surface, name)
        .any(|(file, span)| surface.changes().is_some_and(|changes| changes.adds(surface, file.at(span))))
}

/// Every candidate on a line that the change left alone. On one that it adds, the old name is meant.
pub fn leftovers<'s, 'a>(surface: &'s Surface<'a>) -> Vec<Leftover<'s, 'a>> {
    let (Some(changes), Some(all)) = (surface.changes(), surface.retired()) else { return Vec::new() };
    let vocabulary = &surface.served().vocabulary;
    let names = all.tools.keys().filter(|name| !vocabulary.has_other_term(name) && !vocabulary.has_parameter(name));
    let mut found = Vec::new();
    for retired in names.filter_map(|name| tool::unserved(surface, name)) {
        for (file, span) in strings_of(surface, retired.name).filter(|(file, _)| tool::is_for(retired, file)) {
            let (text, line, place) = (file.text, line_around(file.text, span), file.at(span));
            let (head, tail) = (&text[line.start()..span.start()], &text[span.end()..line.end()]);
            if changes.adds(surface, place) || ["//", "#", "*"].iter().any(|mark| head.trim_start().starts_with(mark)) {
                continue;
            }
            let start = text.floor_char_boundary(line.start().saturating_sub(REACH_BYTES));
            let around = Span::new(start, text.ceil_char_boundary(line.end() + REACH_BYTES));
            let (head, tail) = (head.trim_end_matches(['"', '\'']), tail.trim_start_matches(['"', '\'']));
            let case = Case { surface, retired, text, head, tail, around };
            found.push(Leftover { place, retired, judgement: Judgement::of(SIGNALS, |fires| fires(&case)) });
        }
    }
    found
}
