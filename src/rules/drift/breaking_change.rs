use crate::api::ToolChangeKind;
use crate::rules::Diagnostic;
use crate::rules::prelude::*;
use crate::surface::catalogue::{Catalogue, PARTLY_READ_KEY};
use crate::surface::difference::{self, Difference};
use crate::surface::renames::pair_tools;
use crate::surface::tool::Tool;
use crate::text::names::NameIndex;
use rustc_hash::{FxHashMap, FxHashSet};

pub static RULE: Rule = Rule {
    id: "AXC-F011",
    name: "breaking-change",
    severity: Severity::Error,
    needs: Needs::Snapshot,
    tier: None,
    summary: "Against its snapshot, a server has lost a tool or a parameter, or a parameter is newly required, \
        retyped or narrowed.",
    why: "Prompts, skills and allow-lists that were written for the old catalogue now fail. The finding gives \
        the new name of what was renamed, and lists the places that still name the tool.",
    limits: "It compares types, enums, bounds and `required`, four levels deep. With no server given, the \
        snapshot is compared with the source. If it was taken from the source too, all that was read on both sides is of \
        high confidence; else only a lost tool or parameter is. To accept a change, run \
        `ax-check snapshot` again.",
    sources: &[],
    example: Example {
        before: &[
            (
                "tools.json",
                r#"{"tools": [{"name": "track_parcel", "inputSchema": {"type": "object", "properties": {"id": {"type": "string"}}}}]}"#,
            ),
            (
                ".ax-check/post.tools.json",
                r#"{"tools": [{"name": "track_parcel", "inputSchema": {"type": "object", "properties": {"parcel_id": {"type": "string"}}}}]}"#,
            ),
        ],
        after: &[(
            "tools.json",
            r#"{"tools": [{"name": "track_parcel", "inputSchema": {"type": "object", "properties": {"parcel_id": {"type": "string"}}}}]}"#,
        )],
        options: r#"{"servers": [{"name": "post", "path": "tools.json"}], "snapshots": [{"name": "post", "path": ".ax-check/post.tools.json"}]}"#,
    },
    check: Check::Project(check),
};

const MAX_REFERENCES: usize = 10;
const HELP: &str = "If it is meant, update what refers to it and run `ax-check snapshot`.";

fn check(project: &Project, findings: &mut Findings) {
    for snapshot in project.catalogues.iter().filter(|catalogue| catalogue.is_replaced) {
        let is_live = |(index, catalogue): &(usize, &Catalogue)| {
            catalogue.is_served && snapshot.is_snapshot_of(*index, catalogue)
        };
        let live = || project.catalogues.iter().enumerate().filter(is_live).map(|(_, catalogue)| catalogue);
        if live().next().is_none() {
            findings.skipped.push((format!("the catalogue of {} could not be read", code(snapshot.name)), None));
            continue;
        }
        let tools = || live().flat_map(|catalogue| &catalogue.tools);
        let now: FxHashMap<&str, &Tool> = tools().map(|tool| (tool.name(), tool)).collect();
        let before: FxHashSet<&str> = snapshot.names().collect();
        let saved = || snapshot.tools.iter().filter(|tool| tool.name.is_some());
        let is_gone = |tool: &&Tool| !now.contains_key(tool.name()) && !project.served().is_known(tool.name());
        let gone: Vec<Tool> = saved().filter(is_gone).copied().collect();
        let added: Vec<Tool> = tools().filter(|tool| !before.contains(tool.name())).copied().collect();
        let near = NameIndex::new(added.iter().map(Tool::name));
        for (old, successor) in gone.iter().zip(pair_tools(&gone, &added)) {
            let (server, successor) = (code(snapshot.name), successor.map(|index| added[index].name()));
            let message = if snapshot.follows_source {
                format!("The snapshot of {server} has {}, which the source no longer defines.", old.label())
            } else {
                format!("{server} no longer serves {}.", old.label())
            };
            let finding = findings.add(old.place(), message, HELP);
            finding.sure_if(snapshot.follows_source || live().all(|catalogue| catalogue.is_complete()));
            name_successor(finding, successor, near.nearest(old.name()).map(|(name, _)| name));
            add_references(project, finding, old);
        }
        for (old, new) in saved().filter_map(|old| Some((old, *now.get(old.name())?))) {
            let mut breaking: Vec<Difference> =
                difference::between(old, new).into_iter().filter(|one| one.is_breaking).collect();
            breaking.dedup_by(|a, b| a.parameter == b.parameter);
            for one in breaking {
                let is_sure = is_sure(project, snapshot, (old, new), &one);
                let Difference { span, parameter, what, successor, guess, .. } = one;
                let finding = findings.add(
                    new.at(span),
                    format!("The parameter {} of {} {what}.", code(&parameter), new.label()),
                    HELP,
                );
                finding.subject(parameter.rsplit('.').next().unwrap_or_default()).sure_if(is_sure);
                name_successor(finding, successor, guess);
                add_references(project, finding, new);
            }
        }
    }
}

/// A server's schema and our reading of its source differ in small ways, so between those only a lost name counts.
fn is_sure(project: &Project, snapshot: &Catalogue, (old, new): (&Tool, &Tool), difference: &Difference) -> bool {
    let is_lost = matches!(difference.kind, ToolChangeKind::Removed | ToolChangeKind::Renamed);
    let partly_read = || project.files[old.file].root()?.get(PARTLY_READ_KEY);
    let was_read_whole =
        || partly_read().is_some_and(|names| names.items().iter().all(|name| name.as_str() != Some(old.name())));
    match (snapshot.is_from_source, new.definition.is_some()) {
        (false, false) => true,
        (true, true) => !difference.rests_on_absence || was_read_whole(),
        _ => is_lost && !difference.parameter.contains('.'),
    }
}

fn name_successor(finding: &mut Diagnostic, successor: Option<&str>, guess: Option<&str>) {
    finding.message.extend(successor.map(|name| format!(" It was renamed to {}.", code(name))));
    finding.offer(None, successor, guess.map(|name| Guess::new(name, false))).replace(None, false);
}

fn add_references(project: &Project, finding: &mut Diagnostic, tool: &Tool) {
    finding.tool(tool);
    for reference in project.references().to(tool.name()).iter().take(MAX_REFERENCES) {
        finding.related(reference.place, format!("This {} refers to {}.", reference.kind, tool.label()));
    }
}
