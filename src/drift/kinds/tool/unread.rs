//! A list of tools in the docs, where the tools themselves could not be read: a name that the code lacks, among
//! names that it has.

use super::signals::TOOL_WORDS;
use super::{ToolMention, extract, is_built_in};
use crate::api::NameKind;
use crate::drift::Project;
use crate::drift::answer::Answer;
use crate::drift::case::{self, Case};
use crate::drift::cues;
use crate::drift::framing;
use crate::drift::history::{Archive, Past};
use crate::drift::judge::{cap, veto, weight};
use crate::drift::kinds::tool::naming::Naming;
use crate::drift::mention::Form;
use crate::drift::pipeline::{Kind, Page, Signals, Weighed};
use crate::drift::questions::{Asker, Topic};
use crate::text::long_contains;
use crate::text::names::{self, Style};

pub struct UnreadTool;

impl Kind for UnreadTool {
    const NAME: &'static str = "unread-tool";
    const ASKS_FOR: &'static [&'static str] = &["AXC-F006", "AXC-F013"];
    const FORMER: &'static [NameKind] = &[NameKind::Tool];
    const IS_COUNTED: bool = false;
    type Detail<'a> = Naming;
    type Clues<'a> = ();

    const SIGNALS: Signals<Self> = &[
        (veto("no-tools-list", "not in a list of tools"), |c| !is_under_tools(c)),
        (veto("built-in", "a client's built-in tool"), |c| is_built_in(&c.mention.name)),
        (case::PLACEHOLDER, |c| c.is_placeholder()),
        (case::SAID_GONE, |c| c.is_said_gone() || cues::GONE.is_in_any_heading(&c.text)),
        (case::PLANNED, |c| c.is_planned() || cues::PLANNED.is_in_any_heading(&c.text)),
        (case::ELSEWHERE, |c| c.is_elsewhere() || (!c.was_there() && framing::is_in_comparison(&c.text))),
        (weight(10, "siblings-in-code", "it is nowhere in the code, and its siblings are"), has_siblings_in_code),
        (case::OUTLIVED, |c| c.is_outlived),
        (cap("may-be-made", "the code puts names like it together"), |c| c.page.project.may_be_made(&c.mention.name)),
        (case::EXAMPLE, |c| {
            c.is_naming_example() || c.text.intro.has(&["examples", "example"]) || c.text.heading.has(&["examples"])
        }),
        (case::RECORD, |c| c.is_in_record()),
    ];

    fn statements(page: Page) -> Vec<ToolMention> {
        entries_of(page)
    }

    fn compare(page: Page, mention: &ToolMention) -> Answer<()> {
        let (code, name) = (page.project.code(), &*mention.name);
        match code.lacks(name) {
            _ if code.knows_no_tools() => Answer::Unknown("the code has nothing like a tool's name"),
            true if !code.respells(name) => Answer::absent(None::<&str>, ()),
            false if !code.quotes(name) && !page.project.served().vocabulary.has_tool(name) => {
                Answer::Unknown("the code has it, though not as a tool's name")
            }
            _ => Answer::Agrees,
        }
    }

    fn ask(page: Page, one: &Weighed<Self>, asker: &mut Asker) {
        if page.speaks_of_repository() {
            asker.about(Topic::Tool, &one.mention.name);
        }
    }

    fn past<'a>(page: Page<'_, 'a>, _: &Archive<'a>, mention: &ToolMention) -> Past<'a> {
        super::past_of(page.project, &mention.name)
    }
}

/// The names that lead an item, a row or a section, in a page that speaks of tools and has no whole catalogue.
fn entries_of(page: Page) -> Vec<ToolMention> {
    // Such a page asks nothing of the code, so only the answers to others could settle its names.
    if !page.speaks_of_repository() && page.project.code().knows_no_tools() {
        return Vec::new();
    }
    let has_lists =
        long_contains(page.file.text, "ool") || TOOL_WORDS[2..].iter().any(|word| long_contains(page.file.text, word));
    let is_open = || !page.project.has_served() || page.project.served_for(page.file.id).rests_on_partial_source;
    let all = if has_lists && is_open() { extract::mentions(page.file) } else { Default::default() };
    let is_top =
        |mention: &ToolMention| mention.block.is_some_and(|id| page.file.document().blocks[id].parent.is_none());
    let entries = all.iter().filter(|mention| {
        let is_a_name = names::split(&mention.name).len() > 1 && mention.style() != Style::Constant;
        let is_set_apart =
            mention.form == Form::Code || mention.style() == Style::Snake || mention.form == Form::Strong;
        mention.detail.leads
            && mention.detail.qualifier.is_none()
            && mention.detail.member.is_none()
            && is_a_name
            && is_set_apart
            && is_top(mention)
    });
    entries.cloned().collect()
}

/// Whether the README lists tools that the code has.
pub fn is_documented(project: &Project) -> bool {
    let mut readmes = project.pages().filter(|page| page.file.path.eq_ignore_ascii_case("README.md"));
    let in_code = |page| {
        UnreadTool::statements(page)
            .iter()
            .filter(|entry| {
                project.code().quotes(&entry.name)
                    && (entry.style() == Style::Snake || long_contains(page.file.text, "MCP"))
            })
            .count()
    };
    readmes.any(|page| in_code(page) > 1)
}

fn is_under_tools(case: &Case<UnreadTool>) -> bool {
    let text = &case.text;
    let nearest = [&text.column, &text.intro.tail(4), &text.heading];
    let is_of_others = nearest.iter().any(|title| {
        [cues::PARAMETERS, cues::OTHER_THINGS, cues::OUTPUT].iter().any(|nouns| title.has(nouns))
            && !title.has(TOOL_WORDS)
    });
    // Programs are called tools too, and few of those are in snake_case.
    let is_of_agents = case.mention.style() == Style::Snake || long_contains(case.page.file.text, "MCP");
    (nearest.iter().any(|title| title.has(TOOL_WORDS)) || text.outer_headings.has(TOOL_WORDS))
        && !is_of_others
        && is_of_agents
}

fn has_siblings_in_code(case: &Case<UnreadTool>) -> bool {
    let (series, section) = (case.neighbours.series, case.neighbours.section);
    let tally = if series.own + series.untraced > 1 { series } else { section };
    tally.own >= 2 * tally.untraced.max(1)
        || (tally.own >= 1 && tally.untraced == 1 && case.neighbours.page.own >= 4 * case.neighbours.page.untraced)
}
