//! A retired parameter's name, where a page speaks of its tool.

use super::{is_coined, is_quoted, mention_at};
use crate::api::NameKind;
use crate::drift::Project;
use crate::drift::answer::Answer;
use crate::drift::case::{self, Case};
use crate::drift::cues;
use crate::drift::history::{Archive, Past, Removal};
use crate::drift::judge::{cap, veto, weight};
use crate::drift::kinds::parameter::all_parameters;
use crate::drift::mention::{Form, Mention};
use crate::drift::pipeline::{Kind, Page, Signals};
use crate::surface::SurfaceFile;
use crate::surface::change::RetiredParameter;
use crate::surface::schema::Facets;
use crate::surface::tool::Tool;
use crate::syntax::markdown::BlockKind;
use crate::text::{Span, names};

pub struct OldParameterName;

/// Whose parameter a mention is.
#[derive(Clone, Copy)]
pub struct Owner {
    /// Among the retired parameters of that name.
    pub index: usize,
    /// The text around it is about that tool. Otherwise it is about no tool in particular.
    is_named: bool,
}

impl Kind for OldParameterName {
    const NAME: &'static str = "retired-parameter";
    const IS_IN_SLIM: bool = false;
    const IS_COUNTED: bool = false;
    type Detail<'a> = ();
    type Clues<'a> = Owner;

    const SIGNALS: Signals<Self> = &[
        (veto("ordinary-word", "an ordinary word"), |c| !is_coined(&c.mention.name) && !is_set_apart(c)),
        (case::SAID_GONE, |c| c.is_said_gone()),
        (veto("output", "a field of what the tool returns"), is_output),
        (weight(10, "with-its-tool", "the text is about its tool"), |c| c.clues.is_named),
        (weight(5, "only-there", "no tool takes it any more"), |c| {
            is_coined(&c.mention.name) && !c.page.project.served().vocabulary.has_parameter(&c.mention.name)
        }),
        (weight(5, "nowhere-in-code", "the code no longer has it"), |c| c.page.project.code().lacks(&c.mention.name)),
        (cap("new-line", "on a line that the change adds, which may tell of it"), |c| {
            !c.is_outlived && c.mention.form == Form::Prose
        }),
        (case::RECORD, |c| c.is_in_record()),
    ];

    fn statements(Page { project, file, .. }: Page) -> Vec<Mention<()>> {
        let spans = project.retired().map(|retired| retired.parameter_names.find(file.text)).unwrap_or_default();
        spans.into_iter().filter_map(|span| mention_at(file, span)).collect()
    }

    fn compare(page: Page, mention: &Mention<()>) -> Answer<Owner> {
        owner(page, mention).map_or(Answer::Agrees, |owner| Answer::absent(None::<&str>, owner))
    }

    fn past<'a>(page: Page<'_, 'a>, _: &Archive<'a>, mention: &Mention<()>) -> Past<'a> {
        let retired = owner(page, mention).map(|owner| &called(page.project, &mention.name)[owner.index]);
        retired.map_or(Past::Unknown, |RetiredParameter { path, to, .. }| {
            Past::Gone(Removal { path, kind: Some(NameKind::Field), to: *to, commit: None, is_in_change: true })
        })
    }
}

/// The retired parameters of that name.
pub fn called<'s, 'a>(project: &'s Project<'_, 'a>, name: &str) -> &'s [RetiredParameter<'a>] {
    project.retired().and_then(|retired| retired.parameters.get(name)).map_or(&[], Vec::as_slice)
}

/// Nothing if the text is about a tool that has not lost it.
fn owner(Page { project, file, .. }: Page, mention: &Mention<()>) -> Option<Owner> {
    let losers = called(project, &mention.name);
    let passages = passages(file, mention).into_iter();
    let tools: Vec<&str> = passages.flat_map(|span| tools_in(project, file, span, mention)).collect();
    if tools.is_empty() {
        let is_agreed = losers.iter().all(|one| one.to == losers[0].to);
        return is_agreed.then_some(Owner { index: 0, is_named: false });
    }
    let lost_by = |tool: &&str| losers.iter().position(|one| [one.tool.name(), one.former_tool].contains(tool));
    let takes_it = |tool: &&str| {
        let mut inputs = project.served().holders(tool).iter().filter_map(|(_, tool)| tool.input);
        inputs.any(|input| all_parameters(input).contains(&*mention.name))
    };
    // A tool whose parameters were not read may take it too.
    let may_take_it = |tool: &&str| project.served().holders(tool).iter().any(|(_, tool)| !has_known_parameters(tool));
    let meant = tools.iter().find(|tool| lost_by(tool).is_some() || takes_it(tool) || may_take_it(tool))?;
    lost_by(meant).map(|index| Owner { index, is_named: true })
}

fn has_known_parameters(tool: &Tool) -> bool {
    tool.input.is_some_and(|root| !Facets::of(root, root).is_partial)
}

/// The texts that may say which tool is meant, the closest first.
fn passages(file: &SurfaceFile, mention: &Mention<()>) -> Vec<Span> {
    let document = file.document();
    let Some(block) = mention.block.map(|id| &document.blocks[id]) else { return Vec::new() };
    let own = match block.kind {
        BlockKind::Cell { .. } => file.lines().line_at(mention.span.start()),
        BlockKind::Fence { .. } => Span::new(block.span.start(), file.lines().line_at(mention.span.start()).end()),
        _ => block.span,
    };
    let parents = std::iter::successors(block.parent, |&id| document.blocks[id].parent);
    let above = parents.chain(block.intro).map(|id| &document.blocks[id]).chain(document.headings_above(block));
    [own].into_iter().chain(above.map(|block| block.span)).collect()
}

/// The tools that a passage names: first those before the mention, from the nearest back.
fn tools_in<'a>(project: &Project, file: &SurfaceFile<'a>, passage: Span, mention: &Mention<()>) -> Vec<&'a str> {
    let is_tool = |name: &str| {
        project.served().vocabulary.has_tool(name)
            || project.retired().is_some_and(|retired| retired.tools.contains_key(name))
            || called(project, &mention.name).iter().any(|one| one.tool.name() == name)
    };
    let text = passage.slice(file.text);
    let is_a_name = |word: &&str| {
        let span = Span::of(word, file.text);
        let is_call = file.text[span.end()..].starts_with('(');
        span != mention.span && (names::split(word).len() > 1 || is_quoted(file.text, span) || is_call || *word == text)
    };
    let words = names::identifiers(text).map(|word| word.rsplit("__").next().unwrap_or(word));
    let (mut tools, after): (Vec<&str>, Vec<&str>) = words
        .filter(|word| is_tool(word) && is_a_name(word))
        .partition(|word| Span::of(word, file.text).start() < mention.span.start());
    tools.reverse();
    tools.extend(after);
    tools
}

fn is_set_apart(Case { page, mention, .. }: &Case<OldParameterName>) -> bool {
    let (head, tail) = (&page.file.text[..mention.span.start()], &page.file.text[mention.span.end()..]);
    let next = tail.trim_start_matches(['"', '\'', '?', ' ']);
    let is_key =
        next.starts_with([':', '=']) || (head.trim_end().ends_with(['(', ',']) && next.starts_with([',', ')']));
    matches!(mention.form, Form::Code | Form::Strong | Form::Label) || (mention.form == Form::Fenced && is_key)
}

fn is_output(Case { text, mention, .. }: &Case<OldParameterName>) -> bool {
    let is_titled = [&text.intro.tail(6), &text.heading, &text.column]
        .iter()
        .any(|title| title.has(cues::OUTPUT) && !title.has(&["parameters", "arguments"]) && title.iter().count() <= 6);
    let is_told = mention.form != Form::Fenced && text.clause().has(cues::OUTPUT);
    is_titled || is_told
}
