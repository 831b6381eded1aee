//! The names that a file itself shows to be parameters: arguments in calls, `tool.param`, and keys of JSON.

use rustc_hash::FxHashSet;

use super::Claim;
use crate::drift::mention::Form;
use crate::surface::SurfaceFile;
use crate::syntax::markdown::{BlockKind, InlineKind};
use crate::text::names::identifiers;
use crate::text::prose::opening;

/// Under these keys, JSON has names of tools or servers for keys.
const NAME_MAPS: [&str; 3] = ["tools", "servers", "mcpServers"];

/// Works on fragments and on JSON with `...` in it, which a parser would refuse.
fn json_keys<'a>(code: &'a str, keys: &mut FxHashSet<&'a str>) {
    let mut parents: Vec<&str> = Vec::new();
    let mut last_key = "";
    let mut rest = code;
    while let Some(at) = rest.find(['"', '{', '}']) {
        let mark = rest.as_bytes()[at];
        rest = &rest[at + 1..];
        match mark {
            b'{' => parents.push(std::mem::take(&mut last_key)),
            b'}' => drop(parents.pop()),
            _ => {
                let mut escaped = false;
                let end = rest.find(|c| !std::mem::replace(&mut escaped, c == '\\') && c == '"' || c == '\n');
                let (string, after) = end.map_or((rest, ""), |end| (&rest[..end], &rest[end + 1..]));
                rest = after;
                last_key = if after.trim_start_matches(' ').starts_with(':') { string } else { "" };
                if !parents.last().is_some_and(|parent| NAME_MAPS.contains(parent)) {
                    keys.insert(last_key);
                }
            }
        }
    }
}

pub fn collect<'a>(file: &SurfaceFile<'a>, claims: &[Claim<'a>]) -> FxHashSet<&'a str> {
    let mut names = FxHashSet::default();
    if !file.kind.is_markdown() {
        return names;
    }
    let document = file.document();
    for block in &document.blocks {
        match block.kind {
            BlockKind::Fence { language } if language.is_empty() || language.slice(file.text).starts_with("json") => {
                json_keys(block.span.slice(file.text), &mut names);
            }
            BlockKind::Fence { .. } => {}
            _ => {
                let code = document.inlines_of(block).iter().filter(|inline| inline.kind == InlineKind::Code);
                code.for_each(|inline| json_keys(inline.span.slice(file.text), &mut names));
            }
        }
    }
    for mention in claims.iter().map(|claim| &claim.mention).filter(|mention| mention.form == Form::Code) {
        // A quoted argument is a value, and may well be a tool's name.
        let unquoted = mention
            .detail
            .arguments
            .into_iter()
            .flat_map(|arguments| opening(arguments.slice(file.text)).split(['"', '\'']).step_by(2));
        names.extend(unquoted.flat_map(identifiers).chain(mention.detail.member.map(|member| member.slice(file.text))));
    }
    names
}
