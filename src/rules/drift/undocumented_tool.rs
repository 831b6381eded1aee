use crate::api::Cause;
use crate::drift::kinds::tool::{Claim, Status, ToolMention};
use crate::drift::rows::Row;
use crate::rules::Replacement;
use crate::rules::prelude::*;
use crate::surface::entries::EntryKind;
use crate::surface::kind::FileKind;
use crate::surface::tool::Tool;
use crate::surface::{Place, SurfaceFile};
use crate::syntax::parsers::ARE_BUILT_IN;
use crate::text::markup::line_break;
use crate::text::order::grouped;
use crate::text::prose::Words;
use crate::text::{Span, names};
use rustc_hash::FxHashSet;

pub static RULE: Rule = Rule {
    id: "AXC-F009",
    name: "undocumented-tool",
    severity: Severity::Info,
    needs: Needs::Served,
    tier: None,
    summary: "A file lists most of a server's tools, and lacks some.",
    why: "A reader takes such a list to be whole, and never learns of the rest.",
    limits: "Most means three in four and at least three; in a manual, half will do unless the list is called a \
        selection. A tool that the file names anywhere counts as documented. It is a warning when a change adds a tool \
        and leaves a list that was whole. The unsafe fix adds an entry in the list's own style.",
    sources: &[],
    example: Example {
        before: &[
            (
                "README.md",
                "## Tools

- `book_parcel`
- `track_parcel`
- `list_parcels`",
            ),
            ("tools.json", r#"{"tools": ["book_parcel", "track_parcel", "list_parcels", "print_label"]}"#),
        ],
        after: &[(
            "README.md",
            "## Tools

- `book_parcel`
- `track_parcel`
- `list_parcels`
- `print_label`",
        )],
        options: r#"{"servers": [{"name": "post", "path": "tools.json"}]}"#,
    },
    check: Check::Project(check),
};

const MIN_LISTED: usize = 3;

fn check(project: &Project, findings: &mut Findings) {
    for (file, page) in project.claims_by_file() {
        // A file with whole definitions is no documentation.
        if file.root().is_some_and(|root| root.is_true("tools_generated") || file.text.contains("\"inputSchema\"")) {
            continue;
        }
        // A misspelt entry is a fault of its own, and not a gap as well.
        let named: FxHashSet<&str> = page
            .iter()
            .flat_map(|claim| {
                claim
                    .nearest()
                    .filter(|_| claim.is_unserved())
                    .map(|(name, _)| name)
                    .into_iter()
                    .chain([&*claim.mention.name])
            })
            .collect();
        let served = project.served_for(file.id);
        for (index, catalogue) in served.members.iter().map(|&index| (index, &project.catalogues[index])) {
            let is_listed = |claim: &&Claim| {
                claim.mention.detail.leads
                    && claim.status() == Status::Served
                    && served.holders(&claim.mention.name).iter().any(|(holder, _)| *holder == index)
            };
            let entries: Vec<&Claim> = page.iter().filter(is_listed).collect();
            let listed = entries.iter().map(|claim| &*claim.mention.name).collect::<FxHashSet<_>>().len();
            // A server may define a tool twice, as for two transports.
            let mut seen = named.clone();
            let lacking: Vec<&Tool> =
                catalogue.tools.iter().filter(|tool| tool.name.is_some() && seen.insert(tool.name())).collect();
            if listed < MIN_LISTED || lacking.is_empty() {
                continue;
            }
            let (first, total) = (&entries[0].mention, catalogue.names().collect::<FxHashSet<_>>().len());
            let added = added_to_whole_list(project, file, first.place(), &lacking);
            let is_most = listed * 4 >= total * 3 || (listed * 2 >= total && is_reference(file, first));
            if !is_most && added.is_none() {
                continue;
            }
            let lacking = added.as_ref().unwrap_or(&lacking);
            let names: Vec<&str> = lacking.iter().map(|tool| tool.name()).collect();
            let message = format!(
                "This file lists {listed} of the {} of {}, but not {}.",
                phrase::count(total, "tool"),
                code(catalogue.name),
                phrase::names(&names)
            );
            let finding =
                findings.add(first.place(), message, "Add what is missing, or say that the list is a selection.");
            names.iter().for_each(|name| _ = finding.tool_named(name));
            if added.is_some() {
                let message = format!("The change adds {}, and leaves a list that was whole.", phrase::names(&names));
                finding.severity(Severity::Warning).cause =
                    Some(Cause { message, name: names[0].to_owned(), to: None });
            }
            finding.fixes.extend(ARE_BUILT_IN.then(|| new_entries(file, &entries, lacking)).flatten());
        }
    }
}

/// A manual's list that does not call itself a selection.
fn is_reference(file: &SurfaceFile, first: &ToolMention) -> bool {
    const SOME: &[&str] = &[
        "some", "key", "main", "core", "common", "popular", "example", "examples", "highlights", "selected", "such as",
        "including", "include",
    ];
    let Some(block) = first.block.filter(|_| file.kind == FileKind::Doc && !file.is_record()) else { return false };
    let (document, blocks) = (file.document(), &file.document().blocks);
    let frames: Vec<Words> = document
        .headings_above(&blocks[block])
        .chain(blocks[block].intro.map(|id| &blocks[id]))
        .map(|one| Words::new(one.span.slice(file.text)))
        .collect();
    frames.iter().any(|words| words.has(&["tools"])) && !frames.iter().any(|words| words.has(SOME))
}

/// The tools that a change adds, if the list lacked none before it.
fn added_to_whole_list<'t, 'a>(
    project: &Project,
    file: &SurfaceFile,
    list: Place,
    lacking: &[&'t Tool<'a>],
) -> Option<Vec<&'t Tool<'a>>> {
    let changes = project.changes().filter(|changes| !file.is_record() && changes.keeps(project, list))?;
    let is_new_name = |tool: &Tool| {
        project.retired().is_some_and(|retired| retired.tools.values().any(|old| old.to == Some(tool.name())))
    };
    let was_whole = changes.former_count(EntryKind::Tool) > 0
        && lacking.iter().all(|tool| changes.former_tool(tool.name()).is_none());
    // A tool that was only not read before is not new.
    let is_written_anew = |tool: &Tool| {
        let path = project.files[tool.file].path;
        changes.touches(path)
            && !changes.text_before(path).is_some_and(|text| text.contains(&format!("\"{}\"", tool.name())))
    };
    let is_added =
        |tool: &&Tool| !is_new_name(tool) && is_written_anew(tool) && !tool.definition.is_some_and(|one| one.is_guess);
    Some(lacking.iter().copied().filter(is_added).collect::<Vec<_>>()).filter(|added| was_whole && !added.is_empty())
}

/// Each goes to its place if the list is in order, and else after the entry whose name is most like its own.
fn new_entries(file: &SurfaceFile, entries: &[&Claim], lacking: &[&Tool]) -> Option<Replacement> {
    let mut rows: Vec<Row> =
        entries.iter().filter(|_| file.kind.is_markdown()).filter_map(|claim| Row::of(file, &claim.mention)).collect();
    let style = rows
        .iter()
        .rev()
        .map(Row::style)
        .max_by_key(|style| rows.iter().filter(|row| row.style() == *style).count())?;
    rows.retain(|row| row.style() == style);
    let is_in_order = rows.is_sorted_by_key(Row::name);
    let mut additions = Vec::new();
    for (_, tools) in grouped(lacking.iter().map(|tool| (tool.name(), *tool))) {
        let (tool, words) = (tools[0], names::split(tools[0].name()));
        let shared = |row: &&Row| names::split(row.name()).iter().filter(|word| words.contains(word)).count();
        let before = if is_in_order {
            rows.iter().rfind(|row| row.name() < tool.name())
        } else {
            rows.iter().max_by_key(shared)
        };
        additions.push((
            before.map_or(rows[0].span.start(), |row| row.span.end()),
            before.unwrap_or(&rows[0]).like_this(tool),
        ));
    }
    let mut edits = grouped(additions).into_iter().map(|(at, texts)| {
        let gap = if at == 0 || file.text[..at].ends_with('\n') { "" } else { line_break(file.text) };
        (file.at(Span::new(at, at)), format!("{gap}{}", texts.concat()))
    });
    let (place, text) = edits.next()?;
    Some(Replacement { place, text, is_safe: false, also: edits.collect() })
}
