//! The calls that a page shows: a tool's name with arguments, or arguments alone in the tool's section.

use super::owners::Owners;
use super::tool_of;
use crate::drift::kinds::tool::{Claim, Owner};
use crate::drift::mention::{Form, Mention};
use crate::drift::{Project, cues};
use crate::surface::SurfaceFile;
use crate::surface::tool::Tool;
use crate::syntax::markdown::{BlockId, BlockKind};
use crate::syntax::{Value, call, parsers};
use crate::text::long_contains;
use crate::text::names::Style;
use crate::text::prose;

pub struct ShownCall<'a> {
    pub tool: Tool<'a>,
    pub schema: &'a Value<'a>,
    pub given: Value<'a>,
    /// The tool's name, or the bracket that opens arguments that stand alone.
    pub head: Mention<()>,
    /// It could as well be a call of some function of the same name.
    pub may_be_function: bool,
    /// It can be nothing but a call of the tool.
    pub is_unmistakable: bool,
    /// Only its section says which tool it is for.
    pub is_alone: bool,
}

pub fn calls<'a>(project: &Project<'_, 'a>, file: &SurfaceFile<'a>, page: &[Claim<'a>]) -> Vec<ShownCall<'a>> {
    let named = |claim: &Claim<'a>| {
        let (tool, called) = (*tool_of(project, claim)?, &claim.mention);
        Some(ShownCall {
            tool,
            schema: tool.input?,
            given: call::arguments(file.text, called.detail.arguments?.slice(file.text))?,
            head: Mention {
                block: called.block,
                outer: called.outer,
                ..Mention::new(called.place(), "", called.form, ())
            },
            may_be_function: may_be_function(file, claim),
            is_unmistakable: claim.is_unmistakable(),
            is_alone: false,
        })
    };
    let mut all: Vec<ShownCall> = page.iter().filter_map(named).collect();
    if parsers::ARE_BUILT_IN && file.kind.is_markdown() && !page.is_empty() {
        let owners = Owners::new(file, page);
        all.extend((0..file.document().blocks.len()).filter_map(|id| alone(project, file, &owners, id)));
    }
    all
}

fn may_be_function(file: &SurfaceFile, claim: &Claim) -> bool {
    let called = &claim.mention;
    // A fence that imports things shows a library's function, and a diagram shortens what it shows.
    let is_in_program = || {
        let fence =
            called.block.map_or("", |block| prose::opening(file.document().blocks[block].span.slice(file.text)));
        fence.lines().any(|line| ["import ", "from ", "sequenceDiagram"].iter().any(|start| line.starts_with(start)))
    };
    let is_defined_in_page =
        || ["def", "function"].iter().any(|keyword| long_contains(file.text, &format!("{keyword} {}(", called.name)));
    called.form == Form::Fenced
        && claim.owner() == Owner::Unqualified
        && (called.style() == Style::Word || is_in_program() || is_defined_in_page())
}

/// An object that is called an example or the arguments, and most of whose keys are the tool's parameters.
fn alone<'a>(
    project: &Project<'_, 'a>,
    file: &SurfaceFile<'a>,
    owners: &Owners<'_, 'a>,
    id: BlockId,
) -> Option<ShownCall<'a>> {
    const LABELS: &[&str] = &["example", "usage", "request", "input", "arguments", "parameters"];
    let block = &file.document().blocks[id];
    let written = Some(block.span.slice(file.text).trim())
        .filter(|text| matches!(block.kind, BlockKind::Fence { .. }) && text.starts_with('{'))?;
    let label = owners.words_of(block.intro.or(block.heading));
    let tool = *tool_of(project, owners.of(id).filter(|_| label.has(LABELS) && !label.has(cues::OUTPUT))?)?;
    let (schema, given) = (tool.input?, call::arguments(file.text, written)?);
    let (own, keys) = (schema.get("properties")?, given.members());
    let taken = keys.iter().filter(|member| own.has(&member.key)).count();
    let is_schema = keys.iter().any(|member| member.value.has("type") && member.value.has("description"));
    let head = Mention::new(file.at(given.head()), "", Form::Fenced, ()).within(id, given.head());
    (taken * 2 > keys.len() && !is_schema).then_some(ShownCall {
        tool,
        schema,
        given,
        head,
        may_be_function: false,
        is_unmistakable: false,
        is_alone: true,
    })
}
