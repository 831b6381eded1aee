//! A retired tool's name, left as a string in other code: in a list of the tools that need confirmation, say.

use super::{is_quoted, tool};
use crate::drift::Project;
use crate::drift::answer::Answer;
use crate::drift::case::Case;
use crate::drift::code::may_list_tools;
use crate::drift::judge::{cap, weight};
use crate::drift::mention::{Form, Mention};
use crate::drift::pipeline::{Kind, Page, Signals};
use crate::surface::SurfaceFile;
use crate::surface::kind::FileKind;
use crate::text::prose::line_around;
use crate::text::{Span, names};

/// How far the other items of a list may stand.
const REACH_BYTES: usize = 240;

pub struct OldToolString;

impl Kind for OldToolString {
    const NAME: &'static str = "retired-string";
    const IS_IN_SLIM: bool = false;
    const IS_COUNTED: bool = false;
    const IS_IN: fn(FileKind) -> bool = |kind| matches!(kind, FileKind::Source | FileKind::Other);
    const READS_CONTEXT: bool = true;
    const SPREADS: bool = false;
    type Detail<'a> = ();
    /// Its new name.
    type Clues<'a> = Option<&'a str>;

    const SIGNALS: Signals<Self> = &[
        (weight(5, "string", "a string that is the tool's name"), |_| true),
        (weight(5, "among-tools", "other tools' names stand around it"), |c| c.tools_around().next().is_some()),
        (weight(5, "compared", "a tool's name is compared with it"), |c| {
            let head = c.head().trim_end();
            (head.ends_with("==") || head.ends_with("!=")) && head.to_ascii_lowercase().contains("tool")
        }),
        (weight(5, "of-tools", "what opens its list speaks of tools"), |c| {
            let before = &c.page.file.text[c.around().start()..c.mention.span.start()];
            let opening = before.rfind(['[', '{', '(']).and_then(|at| before[..at].lines().next_back());
            opening.is_some_and(|line| line.to_ascii_lowercase().contains("tool"))
        }),
        (cap("alias", "the new name stands beside it, as in a table of aliases"), |c| {
            c.clues.is_some_and(|to| c.tools_around().any(|name| name == to))
        }),
        (cap("branch", "a branch that nothing reaches any more misleads no agent"), |c| {
            c.head().trim_start().starts_with("case ")
                || c.tail().trim_start().starts_with("=>") && c.tail().contains('(')
        }),
        (cap("unread", "the code may still define it, in a way that was not read"), |c| {
            tool::unserved(c.page.project, &c.mention.name).is_some_and(|tool| tool::may_live_on(c.page.project, tool))
        }),
    ];

    /// On a line that the change adds, the old name is meant.
    fn statements(Page { project, file, .. }: Page) -> Vec<Mention<()>> {
        let is_comment = |span: Span| {
            let line = line_around(file.text, span).slice(file.text).trim_start();
            ["//", "#", "*"].iter().any(|mark| line.starts_with(mark))
        };
        let old = strings_in(project, file).filter(|span| !is_added(project, file, *span) && !is_comment(*span));
        old.map(|span| Mention::new(file.at(span), span.slice(file.text), Form::Listed, ())).collect()
    }

    fn compare<'a>(Page { project, file, .. }: Page<'_, 'a>, mention: &Mention<()>) -> Answer<Option<&'a str>> {
        let retired = tool::unserved(project, &mention.name);
        let meant = retired.filter(|tool| tool::is_for(tool, file) && !tool::is_a_term(project, tool.name));
        meant.map_or(Answer::Agrees, |tool| Answer::absent(None::<&str>, tool.to))
    }
}

impl Case<'_, '_, OldToolString> {
    fn line(&self) -> Span {
        line_around(self.page.file.text, self.mention.span)
    }

    /// Its line before the string.
    fn head(&self) -> &str {
        self.page.file.text[self.line().start()..self.mention.span.start()].trim_end_matches(['"', '\''])
    }

    fn tail(&self) -> &str {
        self.page.file.text[self.mention.span.end()..self.line().end()].trim_start_matches(['"', '\''])
    }

    fn around(&self) -> Span {
        let (text, line) = (self.page.file.text, self.line());
        let start = text.floor_char_boundary(line.start().saturating_sub(REACH_BYTES));
        Span::new(start, text.ceil_char_boundary(line.end() + REACH_BYTES))
    }

    /// The other strings around it that are served tools' names.
    fn tools_around(&self) -> impl Iterator<Item = &str> {
        let (text, served) = (self.page.file.text, &self.page.project.served().vocabulary);
        let words = names::identifiers(self.around().slice(text));
        words.filter(move |word| is_listed(text, Span::of(word, text)) && served.has_tool(word))
    }
}

/// In quotes, or alone in an item of YAML.
fn is_listed(text: &str, span: Span) -> bool {
    let line = line_around(text, span);
    let is_item = text[line.start()..span.start()].trim() == "-" && text[span.end()..line.end()].trim().is_empty();
    (is_quoted(text, span) && !text[..span.start()].ends_with('`')) || is_item
}

fn strings_in(project: &Project, file: &SurfaceFile) -> impl Iterator<Item = Span> {
    let is_code = || (OldToolString::IS_IN)(file.kind) && !file.is_virtual && may_list_tools(file.path);
    let spans = project.retired().filter(|_| is_code()).map(|retired| retired.tool_names.find(file.text));
    spans.into_iter().flatten().filter(|span| is_listed(file.text, *span))
}

fn is_added(project: &Project, file: &SurfaceFile, span: Span) -> bool {
    project.changes().is_some_and(|changes| changes.adds(project, file.at(span)))
}

/// Whether the change writes the name anew, as it does when it moves a definition.
pub fn is_restated<'a>(project: &Project<'_, 'a>, name: &str) -> bool {
    let in_file = |file: &SurfaceFile<'a>| -> Vec<&'a str> {
        strings_in(project, file)
            .filter(|span| is_added(project, file, *span))
            .map(|span| span.slice(file.text))
            .collect()
    };
    let all = || project.files.iter().flat_map(in_file).collect();
    project.retired().is_some_and(|retired| retired.restated.get_or_init(all).contains(name))
}
