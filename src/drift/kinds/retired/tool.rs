//! A retired tool's name in a page, a manifest or a client's settings.

use super::{is_coined, is_quoted, may_mention, mention_at, strings};
use crate::drift::Project;
use crate::drift::answer::Answer;
use crate::drift::case::{self, Case};
use crate::drift::cues;
use crate::drift::history::{Archive, Past, Removal};
use crate::drift::judge::{cap, veto, weight};
use crate::drift::kinds::tool::{Status, TOOL_WORDS};
use crate::drift::mention::{Form, Mention};
use crate::drift::pipeline::{Kind, Page, Signals};
use crate::surface::SurfaceFile;
use crate::surface::change::{Audience, RetiredTool};
use crate::surface::kind::FileKind;
use crate::text::{names, paths};

pub struct OldToolName;

impl Kind for OldToolName {
    const NAME: &'static str = "retired-tool";
    const IS_IN_SLIM: bool = false;
    const IS_COUNTED: bool = false;
    const IS_IN: fn(FileKind) -> bool = may_mention;
    type Detail<'a> = ();
    /// The code may still define it, in a way that was not read.
    type Clues<'a> = bool;

    const SIGNALS: Signals<Self> = &[
        (case::SAID_GONE, |c| c.is_said_gone() || stands_beside_successor(c)),
        (veto("other-term", "now a parameter or one of its values"), |c| is_a_term(c.page.project, &c.mention.name)),
        (veto("another-servers", "a tool of another server"), is_foreign),
        (weight(10, "coined", "it can be no other word"), |c| is_coined(&c.mention.name)),
        (weight(10, "set-apart", "set apart as a name"), is_set_apart),
        (cap("unread", "the code may still define it, in a way that was not read"), |c| *c.clues),
        (cap("helper", "the code has it, and the line is about code"), is_about_code),
        (case::RECORD, |c| c.is_in_record()),
    ];

    fn statements(Page { project, file, .. }: Page) -> Vec<Mention<()>> {
        let Some(retired) = project.retired() else { return Vec::new() };
        let spans = retired.tool_names.find(file.text).into_iter();
        spans
            .filter(|span| is_for(&retired.tools[span.slice(file.text)], file))
            .filter_map(|span| mention_at(file, span))
            .collect()
    }

    fn compare(Page { project, .. }: Page, mention: &Mention<()>) -> Answer<bool> {
        match unserved(project, &mention.name) {
            Some(tool) => Answer::absent(None::<&str>, may_live_on(project, tool)),
            None => Answer::Agrees,
        }
    }

    fn past<'a>(page: Page<'_, 'a>, _: &Archive<'a>, mention: &Mention<()>) -> Past<'a> {
        unserved(page.project, &mention.name).map_or(Past::Unknown, |tool| Past::Gone(Removal::of_tool(tool)))
    }
}

/// The retired tool of that name, unless some server has one still.
pub fn unserved<'s, 'a>(project: &'s Project<'_, 'a>, name: &str) -> Option<&'s RetiredTool<'a>> {
    let served = project.served();
    project.retired()?.tools.get(name).filter(|_| !served.vocabulary.has_tool(name) && !served.is_known(name))
}

/// Whether it is now a parameter, or one of its values.
pub fn is_a_term(project: &Project, name: &str) -> bool {
    let vocabulary = &project.served().vocabulary;
    vocabulary.has_other_term(name) || vocabulary.has_parameter(name)
}

/// A tool that is written another way looks retired to a scan that does not know that way.
pub fn may_live_on(project: &Project, tool: &RetiredTool) -> bool {
    let (code, is_whole) = (project.code(), project.has_served() && project.served().is_complete);
    let is_still_written = code.marks_as_tool(tool.name) || (!is_whole && !code.lacks(tool.name));
    let lives_on = || is_still_written || project.may_be_made(tool.name) || strings::is_restated(project, tool.name);
    tool.to.is_none() && *tool.may_live_on.get_or_init(lives_on)
}

pub fn is_for(tool: &RetiredTool, file: &SurfaceFile) -> bool {
    match tool.audience {
        Audience::All => true,
        Audience::Within(folder) => paths::is_within(file.path, folder),
        Audience::Agents => file.kind != FileKind::Doc,
    }
}

/// On a new line, the two names together tell of the rename.
fn stands_beside_successor(case: &Case<OldToolName>) -> bool {
    let project = case.page.project;
    let is_new = project.changes().is_some_and(|changes| changes.adds(project, case.mention.place()));
    is_new && cues::names_successor(&case.text, case.past)
}

fn is_foreign(Case { page, mention, .. }: &Case<OldToolName>) -> bool {
    let claim = page.project.claim_at(mention.place());
    claim.is_some_and(|claim| claim.status() == Status::Foreign)
}

/// For a name that could be an ordinary word, or two with a hyphen.
fn is_set_apart(Case { page, mention, text, .. }: &Case<OldToolName>) -> bool {
    let is_compound = names::split(&mention.name).len() > 1;
    let is_of_tools = [&text.line, &text.heading, &text.column, &text.intro].iter().any(|words| words.has(TOOL_WORDS));
    let is_qualified = page.file.text[..mention.span.start()].ends_with("__");
    !is_coined(&mention.name)
        && (is_qualified
            || match mention.form {
                Form::Code | Form::Strong | Form::Label => is_compound || (is_of_tools && mention.form == Form::Code),
                Form::Prose => is_compound && is_of_tools,
                _ => is_compound && is_quoted(page.file.text, mention.span),
            })
}

/// The function behind a tool may keep the name.
fn is_about_code(Case { page, mention, text, .. }: &Case<OldToolName>) -> bool {
    const WORDS: &[&str] = &["function", "functions", "method", "methods", "handler", "helper", "def", "fn", "import"];
    let head = &page.file.text[..mention.span.start()];
    let is_member = head.ends_with('.') || head.ends_with("::");
    let is_command = mention.form == Form::Fenced && !is_coined(&mention.name);
    let names_source = names::identifiers(text.raw_before).any(|word| word == "src");
    !page.project.code().lacks(&mention.name)
        && !is_quoted_in_code(page.file, mention)
        && (is_member || is_command || names_source || text.before.has(WORDS) || text.after.starts_with(WORDS))
}

fn is_quoted_in_code(file: &SurfaceFile, mention: &Mention<()>) -> bool {
    mention.form == Form::Fenced && is_quoted(file.text, mention.span)
}
