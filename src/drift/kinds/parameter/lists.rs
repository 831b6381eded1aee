//! Lists and tables of parameters, under a heading or an item that is about one tool.

use rustc_hash::{FxHashMap, FxHashSet};

use super::owners::Owners;
use super::{Given, Way, all_parameters, tool_of};
use crate::drift::Project;
use crate::drift::kinds::tool::{Claim, Status};
use crate::drift::mention::{Form, Mention};
use crate::surface::{Place, SurfaceFile};
use crate::syntax::markdown::{Block, BlockId, BlockKind};
use crate::text::names::Style;
use crate::text::prose::Words;

pub fn statements<'a>(
    project: &Project<'_, 'a>,
    file: &SurfaceFile<'a>,
    page: &[Claim<'a>],
) -> Vec<Mention<Given<'a>>> {
    let blocks = &file.document().blocks;
    let owners = Owners::new(file, page);
    let mut parameters_of: FxHashMap<Place, FxHashSet<&str>> = FxHashMap::default();
    // For each list, how many of its items the tool takes, and how many it does not.
    let mut tallies: FxHashMap<Option<BlockId>, (usize, usize)> = FxHashMap::default();
    let mut unknown = Vec::new();
    for (id, block) in blocks.iter().enumerate() {
        let Some(item) =
            owners.subjects.get(&id).filter(|item| item.status() != Status::Served && is_parameter_like(item, block))
        else {
            continue;
        };
        let is_cell = block.kind != BlockKind::Item;
        let is_under_label =
            block.parent.is_none() && block.intro.is_none() && (owners.is_label(block.heading) || is_typed(file, item));
        if !(owners.is_label(block.intro)
            || is_under_label
            || (is_cell && owners.is_label(file.document().header_of(block))))
        {
            continue;
        }
        let Some(tool) = owners.of(id).and_then(|owner| tool_of(project, owner)) else { continue };
        let Some(root) = tool.input else { continue };
        let known = parameters_of.entry(tool.place()).or_insert_with(|| all_parameters(root));
        let (taken, refused) = tallies.entry(block.series).or_default();
        if known.contains(&*item.mention.name) {
            *taken += 1;
        } else {
            *refused += 1;
            unknown.push((&item.mention, id, tool, root));
        }
    }
    let statements = unknown.into_iter().map(|(item, id, tool, root)| {
        let (taken, refused) = tallies[&blocks[id].series];
        let given = Given::name(Way::List { taken, refused }, tool, root);
        Mention::new(item.place(), &item.name, item.form, given).within(id, item.outer)
    });
    statements.collect()
}

/// "`id` (string)".
fn is_typed(file: &SurfaceFile, item: &Claim) -> bool {
    let aside = file.text[item.mention.outer.end()..]
        .strip_prefix(" (")
        .map(|rest| Words::new(&rest[..rest.floor_char_boundary(12)]));
    aside.is_some_and(|words| {
        words.starts_with(&["string", "number", "integer", "boolean", "array", "object", "required", "optional"])
    })
}

fn is_parameter_like(claim: &Claim, block: &Block) -> bool {
    let mention = &claim.mention;
    let is_in_place = matches!(block.kind, BlockKind::Item | BlockKind::Cell { column: 0, is_header: false });
    let is_identifier = mention.form == Form::Code
        || (mention.name.starts_with(char::is_lowercase)
            && (mention.form == Form::Strong || mention.style() != Style::Word));
    is_in_place
        && is_identifier
        && mention.detail.qualifier.is_none()
        && mention.detail.member.is_none()
        && mention.detail.arguments.is_none()
        && mention.name != "none"
}
