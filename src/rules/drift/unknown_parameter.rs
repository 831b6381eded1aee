use super::cues;
use crate::drift::kinds::tool::{Claim, Owner, Verdict};
use crate::drift::mention::Form;
use crate::rules::prelude::*;
use crate::surface::schema::{self, Facets};
use crate::surface::tool::Tool;
use crate::surface::{Place, SurfaceFile};
use crate::syntax::markdown::{Block, BlockId, BlockKind};
use crate::syntax::{Value, call};
use crate::text::names::{self, Style};
use crate::text::prose::{self, Words};
use rustc_hash::{FxHashMap, FxHashSet};

pub static RULE: Rule = Rule {
    id: "AXC-F007",
    name: "unknown-parameter",
    severity: Severity::Error,
    needs: Needs::Served,
    tier: None,
    summary: "A documented call passes a parameter, or an enum value, that the tool does not take.",
    why: "An agent copies the example. The call is refused, or the server drops the argument and does something \
        else than was asked.",
    limits: "It reads `t(a=1)`, `t({a: 1})`, `tools/call` examples, and parameter lists under a tool's heading. A \
        schema that allows other properties is not judged. In a fence, an unqualified call to a one-word name \
        may be any function, and is of low confidence.",
    sources: &[sources::MCP],
    example: Example {
        before: &[("AGENTS.md", r#"Call `track_parcel(tracking_id="A1")`."#), given::TOOLS],
        after: &[("AGENTS.md", r#"Call `track_parcel(parcel_id="A1")`."#)],
        options: given::SERVER,
    },
    check,
};

const PARAMETER_WORDS: &[&str] = &[
    "parameter", "parameters", "param", "params", "argument", "arguments", "args", "input", "inputs", "参数",
    "パラメータ",
];
const OUTPUT_WORDS: &[&str] = &["returns", "return", "output", "outputs", "response", "result", "results"];
/// What a handler's signature has beside the tool's parameters, and the envelope of a request.
const NOT_PARAMETERS: &[&str] =
    &["self", "ctx", "context", "arguments", "args", "params", "parameters", "tool", "_meta"];

struct Checker<'c, 'a> {
    file: &'c SurfaceFile<'a>,
    tool: &'c Tool<'a>,
    root: &'a Value<'a>,
    is_sure: bool,
    findings: &'c mut Findings,
}

fn check(surface: &Surface, findings: &mut Findings) {
    for (file, page) in surface.claims_by_file() {
        for claim in page {
            let Some((tool, root)) = tool_of(surface, claim) else { continue };
            let Some(arguments) =
                claim.mention.detail.arguments.and_then(|written| call::arguments(file.text, written.slice(file.text)))
            else {
                continue;
            };
            let is_any_function = claim.mention.form == Form::Fenced
                && claim.owner == Owner::Unqualified
                && (claim.mention.style() == Style::Word || is_in_program(file, claim));
            Checker { file, tool, root, is_sure: !is_any_function && !is_counter_example(file, claim), findings }
                .object(&arguments, root);
        }
        if file.kind.is_markdown() {
            check_lists(surface, file, page, findings);
        }
    }
}

/// The one served tool that a mention means, with its schema.
fn tool_of<'s, 'a>(surface: &'s Surface<'a>, claim: &Claim) -> Option<(&'s Tool<'a>, &'a Value<'a>)> {
    let is_meant = |holder: usize| !matches!(claim.owner, Owner::Named(named) | Owner::Inferred(named) if surface.catalogues[named].name != surface.catalogues[holder].name);
    let mut holders = surface
        .served()
        .holders(&claim.mention.name)
        .iter()
        .filter(|(holder, _)| claim.verdict == Verdict::Served && is_meant(*holder));
    let (_, tool) = holders.next().filter(|_| holders.next().is_none())?;
    Some((tool, tool.input?))
}

/// A fence that imports things shows a library's function of the same name.
fn is_in_program(file: &SurfaceFile, claim: &Claim) -> bool {
    let fence =
        claim.mention.block.map_or("", |block| prose::opening(file.document().blocks[block].span.slice(file.text)));
    fence.lines().any(|line| line.starts_with("import ") || line.starts_with("from "))
}

/// Whether the lines above show it as the wrong way.
fn is_counter_example(file: &SurfaceFile, claim: &Claim) -> bool {
    let before = &file.text
        [file.text.ceil_char_boundary(claim.mention.outer.start().saturating_sub(160))..claim.mention.outer.start()];
    before.rsplit('\n').take(3).any(|line| {
        line.contains(['❌', '✗'])
            || Words::new(line).head(3).has(&["wrong", "bad", "incorrect", "before", "old", "dont", "never"])
    })
}

impl<'a> Checker<'_, 'a> {
    fn object(&mut self, given: &Value, schema: &'a Value<'a>) {
        let facets = Facets::of(self.root, schema);
        for argument in given.members() {
            match facets.property(&argument.key) {
                Some(property) => self.value(&argument.key, &argument.value, property),
                None if facets.lists_all_properties() && !NOT_PARAMETERS.contains(&&*argument.key) => {
                    self.unknown(&argument.key, self.file.at(argument.key_span), &facets)
                }
                None => {}
            }
        }
    }

    fn value(&mut self, name: &str, given: &Value, schema: &'a Value<'a>) {
        let facets = Facets::of(self.root, schema);
        if given.is_object() && facets.properties().next().is_some() {
            return self.object(given, schema);
        }
        if let Some(items) = facets.get("items") {
            return given.items().iter().for_each(|item| self.value(name, item, items));
        }
        let is_literal = |text: &str| {
            !text.is_empty()
                && !cues::is_placeholder(text)
                && !text.contains([' ', '/', ','])
                && text != "string"
                && !text.eq_ignore_ascii_case(name)
        };
        let Some((value, allowed)) = given.string().filter(|value| is_literal(value.text)).zip(facets.values()) else {
            return;
        };
        if !allowed.contains(&value.text) {
            let suggestion = names::closest(value.text, allowed.iter().copied());
            self.findings
                .add(
                    self.file.at(value.span),
                    format!("{} of {} does not take {}.", code(name), self.tool.label(), code(value.text)),
                    format!("It takes {}.", phrase::names(&allowed)),
                )
                .subject(value.text)
                .tool(self.tool)
                .suggest(suggestion)
                .replace(
                    suggestion,
                    self.is_sure && suggestion.is_some_and(|meant| names::fold(meant) == names::fold(value.text)),
                )
                .sure_if(self.is_sure);
        }
    }

    fn unknown(&mut self, name: &str, place: Place, facets: &Facets) {
        let known: Vec<&str> = facets.properties().take(200).map(|property| &*property.key).collect();
        let holder = facets
            .properties()
            .take(200)
            .find(|property| Facets::of(self.root, &property.value).property(name).is_some());
        let suggestion = names::closest(name, known.iter().copied()).filter(|_| holder.is_none());
        let help = match holder {
            Some(holder) => format!("It belongs inside {}.", code(&holder.key)),
            None if known.is_empty() => "It takes no parameters.".to_owned(),
            None => format!("It takes {}.", phrase::names(&known)),
        };
        self.findings
            .add(place, format!("{} has no parameter {}.", self.tool.label(), code(name)), help)
            .subject(name)
            .tool(self.tool)
            .suggest(suggestion)
            .replace(
                suggestion,
                self.is_sure && suggestion.is_some_and(|meant| names::fold(meant) == names::fold(name)),
            )
            .sure_if(self.is_sure);
    }
}

/// Lists and tables of parameters, under a heading or an item that is about one tool.
fn check_lists<'a>(surface: &Surface<'a>, file: &SurfaceFile<'a>, page: &[Claim<'a>], findings: &mut Findings) {
    let blocks = &file.document().blocks;
    let mut subjects: FxHashMap<BlockId, &Claim> = FxHashMap::default();
    subjects.extend(
        page.iter()
            .rev()
            .filter(|claim| claim.mention.detail.leads)
            .filter_map(|claim| Some((claim.mention.block?, claim))),
    );
    let is_tool =
        |id: &BlockId| subjects.get(id).is_some_and(|claim| claim.verdict == Verdict::Served || claim.is_unserved());
    let words_of =
        |id: Option<BlockId>| Words::outside_code(prose::closing(id.map_or("", |id| blocks[id].span.slice(file.text))));
    let is_label = |words: Words| words.has(PARAMETER_WORDS) && !words.has(OUTPUT_WORDS) && words.iter().count() <= 4;
    let mut parameters_of: FxHashMap<Place, FxHashSet<&str>> = FxHashMap::default();
    let mut latest_paragraph: Option<BlockId> = None;
    // For each list, how many of its items the tool takes, and how many it does not.
    let mut tallies: FxHashMap<Option<BlockId>, (usize, usize)> = FxHashMap::default();
    let mut unknown = Vec::new();
    for (id, block) in blocks.iter().enumerate() {
        latest_paragraph = match block.kind {
            BlockKind::Heading(_) => None,
            BlockKind::Paragraph if block.parent.is_none() && is_tool(&id) => Some(id),
            _ => latest_paragraph,
        };
        let Some(item) =
            subjects.get(&id).filter(|item| item.verdict != Verdict::Served && is_parameter_like(item, block))
        else {
            continue;
        };
        let is_cell = block.kind != BlockKind::Item;
        let is_under_label = block.parent.is_none()
            && block.intro.is_none()
            && (is_label(words_of(block.heading)) || is_typed(file, item));
        if !(is_label(words_of(block.intro)) || is_under_label || (is_cell && is_label(words_of(block.series)))) {
            continue;
        }
        let parents = std::iter::successors(block.parent, |&parent| blocks[parent].parent).take(2);
        let own_heading = block.heading.and_then(|heading| {
            if is_label(words_of(Some(heading))) { blocks[heading].heading } else { Some(heading) }
        });
        // A paragraph that starts with a tool's name speaks for the list only if little stands between them.
        let latest_paragraph =
            latest_paragraph.filter(|paragraph| block.series.is_some_and(|first| first <= paragraph + 3));
        let owner = parents.clone().find(is_tool).or(latest_paragraph
            .or(own_heading)
            .filter(|_| parents.clone().all(|parent| is_label(words_of(Some(parent))))));
        let Some((tool, root)) = owner.and_then(|owner| tool_of(surface, subjects.get(&owner)?)) else { continue };
        // A list may show nested parameters beside the others.
        let known = parameters_of.entry(tool.place()).or_insert_with(|| {
            let mut known = FxHashSet::default();
            schema::walk(root, &mut |node| known.extend(node.property.map(|property| &*property.key)));
            known
        });
        let (taken, refused) = tallies.entry(block.series).or_default();
        if known.contains(&*item.mention.name) {
            *taken += 1;
        } else {
            *refused += 1;
            unknown.push((&item.mention, block.series, tool, root));
        }
    }
    for (mention, list, tool, root) in unknown {
        let (facets, (taken, refused)) = (Facets::of(root, root), tallies[&list]);
        // A long list with next to nothing of this tool's is likely another's.
        let is_sure = refused < 4 || taken * 3 >= refused;
        if facets.lists_all_properties() {
            Checker { file, tool, root, is_sure, findings }.unknown(&mention.name, mention.place(), &facets);
        }
    }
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
