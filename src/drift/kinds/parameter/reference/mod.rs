//! What a tool's reference says of a parameter: its default, its type, whether it is required, its values and its bounds.

mod said;

use super::owners::Owners;
use super::tool_of;
use crate::drift::answer::Answer;
use crate::drift::case::Case;
use crate::drift::judge::{cap, veto, weight};
use crate::drift::kinds::tool::Claim;
use crate::drift::mention::{Form, Mention};
use crate::drift::passage::Passage;
use crate::drift::pipeline::{Kind, Page, Signals};
use crate::drift::values::entries::{self, Entry};
use crate::drift::values::{self, Truth, phrases, settings};
use crate::drift::{Project, cues};
use crate::surface::kind::FileKind;
use crate::surface::schema::{self, Facets};
use crate::surface::tool::Tool;
use crate::surface::{Place, SurfaceFile};
use crate::syntax::Value;
use crate::syntax::markdown::BlockKind;
use crate::syntax::source::defaults::Holder;
use crate::text::prose::Words;
use crate::text::{Span, names, phrase};
pub use said::{Attribute, Said};

pub struct Reference;

pub struct Stated<'a> {
    pub tool: Tool<'a>,
    pub said: Said,
}

impl Kind for Reference {
    const NAME: &'static str = "parameter-value";
    const IS_IN: fn(FileKind) -> bool = |_| true;
    const IS_IN_SLIM: bool = false;
    const SPREADS: bool = false;
    type Detail<'a> = Stated<'a>;
    type Clues<'a> = Truth;

    const SIGNALS: Signals<Self> = &[
        (values::OF_ANOTHER_TIME, |c| c.is_of_another_time()),
        (veto("denied", "said not to be allowed"), |c| {
            c.mention.detail.said.attribute == Attribute::Allowed && (c.is_denied() || c.is_said_gone())
        }),
        (values::WAS_TRUE, |c| c.is_outlived),
        (weight(5, "differs", "the tool has another"), |c| !c.mention.detail.said.is_guess),
        (weight(5, "plainly-said", "the text leaves no doubt of what it gives"), |c| {
            !c.mention.detail.said.is_guess && !c.mention.detail.said.is_bare
        }),
        (weight(10, "column", "the other cells of its column say what it is for"), |c| {
            c.mention.detail.said.is_guess
                && c.is_among_true()
                && c.neighbours.series.own > c.neighbours.series.untraced
        }),
        (cap("handler-checks", "the schema lets it be left out, and the handler may not"), may_be_checked_later),
    ];

    fn statements<'a>(Page { project, file, .. }: Page<'_, 'a>) -> Vec<Mention<Stated<'a>>> {
        let claims = if project.has_served() && file.kind.is_markdown() { project.claims_in(file) } else { &[] };
        let mut found = in_descriptions(project, file);
        if !claims.is_empty() {
            found.extend(in_page(project, file, claims));
        }
        found
    }

    fn compare<'a>(page: Page<'_, 'a>, mention: &Mention<Stated<'a>>) -> Answer<Truth> {
        let Stated { tool, said } = &mention.detail;
        compare(tool, &mention.name, said, || fallbacks(page.project, tool, &mention.name))
            .unwrap_or(Answer::Unknown("the schema does not say, or was not read"))
    }

    fn passage<'p, 'a>(page: Page<'p, 'a>, mention: &Mention<Stated<'a>>) -> Passage<'p> {
        values::passage(page.file, mention)
    }

    fn was_true(Page { project, .. }: Page, mention: &Mention<Stated>, _: Place) -> bool {
        let before = project.changes().filter(|changes| changes.keeps(project, mention.place()));
        let tool = before.and_then(|changes| changes.former_tool(mention.detail.tool.name()));
        tool.is_some_and(|tool| {
            matches!(compare(&tool, &mention.name, &mention.detail.said, Vec::new), Some(Answer::Agrees))
        })
    }
}

fn may_be_checked_later(case: &Case<Reference>) -> bool {
    let Stated { tool, said } = &case.mention.detail;
    let property = tool.input.and_then(|root| root.get("properties")?.get(&case.mention.name));
    let has_default =
        property.and_then(|schema| schema.get("default")?.scalar()).is_some_and(|value| !matches!(value, "null" | ""));
    said.attribute == Attribute::Need(true) && !has_default && !case.is_outlived
}

/// What the handler takes for a parameter that is left out.
fn fallbacks(project: &Project, tool: &Tool, name: &str) -> Vec<Option<(String, Place)>> {
    let file = &project.files[tool.file];
    let is_alone = file.scan().is_some_and(|scan| scan.definitions.len() == 1);
    let handler = tool.definition.and_then(|definition| definition.handler);
    let Some(handler) = handler.or(is_alone.then(|| Span::new(0, file.text.len()))) else { return Vec::new() };
    let all = settings::of(file);
    let own = all.iter().filter(|one| one.holder == Holder::Fallback && one.name == name && handler.contains(one.span));
    // Python's `None` in the signature is not yet the default.
    own.filter_map(|one| settings::value_of(project, file, &one.value)).map(Some).collect()
}

fn compare(
    tool: &Tool,
    name: &str,
    said: &Said,
    fallbacks: impl Fn() -> Vec<Option<(String, Place)>>,
) -> Option<Answer<Truth>> {
    let root = tool.input?;
    let property = root.get("properties")?.member(name)?;
    let facets = Facets::of(root, &property.value);
    let known = |value: &Value| value.scalar().map(|scalar| (scalar.to_owned(), tool.at(value.span)));
    let unless = |is_true: bool, value: String, mended: Option<String>| match is_true {
        true => Answer::Agrees,
        false => Answer::differs(None::<&str>, Truth { value, mended }, tool.at(property.key_span)),
    };
    Some(match said.attribute {
        Attribute::Default => match facets.get("default").filter(|default| !default.is_null()) {
            Some(default) => settings::answer(&said.text, [known(default)]),
            None => settings::answer(&said.text, fallbacks()),
        },
        Attribute::Least => settings::answer(&said.text, [known(facets.get("minimum")?)]),
        Attribute::Most => settings::answer(&said.text, [known(facets.get("maximum")?)]),
        Attribute::Type => {
            let own: Vec<&str> = Some(facets.types())
                .filter(|all| facets.has_known_types() && !all.is_empty())?
                .into_iter()
                .filter(|kind| *kind != "null")
                .collect();
            let stated = phrases::types_in(&said.text)?;
            let is_true = own.iter().any(|kind| {
                stated.iter().any(|one| {
                    kind.eq_ignore_ascii_case(one) || (*one == "number" && kind.eq_ignore_ascii_case("integer"))
                })
            });
            unless(is_true, phrase::join(&own, "or"), Some(said.in_its_style(own.first()?)).filter(|_| own.len() == 1))
        }
        Attribute::Need(is_said_required) => {
            let is_required = schema::required(root).any(|known| known == name);
            let is_open = root.get("required").is_some_and(Value::is_open)
                || root.is_open()
                || schema::COMBINATORS.iter().any(|key| root.has(key));
            // Strict modes spell "optional" as required and nullable.
            if (is_open && !is_required)
                || (is_required
                    && !is_said_required
                    && (facets.is_partial || facets.types().contains(&"null") || facets.get("default").is_some()))
            {
                return None;
            }
            unless(
                is_required == is_said_required,
                if is_required { "required" } else { "optional" }.to_owned(),
                said::opposite(&said.text),
            )
        }
        Attribute::Allowed => {
            let values = facets.values().or_else(|| Facets::of(root, facets.get("items")?).values())?;
            let has = |value: &str| values.iter().any(|known| known.eq_ignore_ascii_case(value));
            let hits = said.run.iter().filter(|value| has(value)).count();
            let is_theirs = if said.is_bare { hits > 1 && hits * 2 > said.run.len() } else { hits > 0 };
            if !is_theirs || root.get("properties")?.has(&said.text) {
                return None;
            }
            let unlisted: Vec<&str> =
                values.iter().copied().filter(|value| !said.run.iter().any(|one| one == value)).collect();
            let meant = names::closest(&said.text, unlisted.iter().copied())
                .or(unlisted.first().copied().filter(|_| unlisted.len() == 1));
            unless(has(&said.text), phrase::names(&values), meant.map(str::to_owned))
        }
    })
}

fn stated<'a>(tool: &Tool<'a>, entry: &Entry, text: &str, place: impl Fn(Span) -> Place) -> Vec<Mention<Stated<'a>>> {
    let name = entry.names[0].slice(text);
    let mention = |said: Said| Mention {
        block: said.block,
        ..Mention::new(place(said.span), name, Form::Code, Stated { tool: *tool, said })
    };
    let is_taken = tool.input.and_then(|root| root.get("properties")).is_some_and(|all| all.has(name));
    if is_taken { said::in_entry(entry, text).into_iter().map(mention).collect() } else { Vec::new() }
}

fn in_page<'a>(project: &Project<'_, 'a>, file: &SurfaceFile<'a>, claims: &[Claim<'a>]) -> Vec<Mention<Stated<'a>>> {
    let (owners, blocks, mut found) = (Owners::new(file, claims), &file.document().blocks, Vec::new());
    for entry in entries::of(file).iter() {
        let Some((id, block)) = entry.block.map(|id| (id, &blocks[id])) else { continue };
        let label = Words::new(Span::new(block.span.start(), entry.names[0].start()).slice(file.text));
        let titles =
            [block.intro, block.parent.filter(|parent| !owners.is_tool(*parent)), file.document().header_of(block)];
        let is_of_result = label.has(cues::OUTPUT)
            || titles.into_iter().any(|title| {
                owners.words_of(title).tail(6).has(cues::OUTPUT) || owners.words_of(title).has(&["field", "fields"])
            });
        // A line may name its own tool first.
        let own = owners
            .subjects
            .get(&id)
            .copied()
            .filter(|claim| owners.is_tool(id) && claim.mention.span.end() < entry.names[0].start());
        let names_another = claims.iter().any(|claim| {
            claim.mention.block == Some(id)
                && claim.mention.span < entry.names[0]
                && !claim.mention.detail.leads
                && tool_of(project, claim).is_some()
        });
        let after_name = &file.text[entry.names[0].end()..];
        let owner = entries::OF_TOOL.iter().find_map(|words| after_name.strip_prefix('`')?.strip_prefix(words));
        let is_owner = |claim: &&Claim| {
            owner.is_some_and(|owner| Span::of(owner, file.text).start() + 1 == claim.mention.span.start())
        };
        let tool = if owner.is_some() { claims.iter().find(is_owner) } else { own.or_else(|| owners.of(id)) };
        let tool = tool
            .filter(|_| !is_of_result && (owner.is_some() || !names_another))
            .and_then(|claim| tool_of(project, claim));
        found.extend(tool.into_iter().flat_map(|tool| stated(tool, entry, file.text, |span| file.at(span))));
    }
    for (claim, tool) in claims.iter().filter_map(|claim| Some((claim, tool_of(project, claim)?))) {
        let is_title = claim.mention.block.is_some_and(|id| matches!(blocks[id].kind, BlockKind::Heading(_)));
        let written = claim.mention.detail.arguments.map_or("", |arguments| arguments.slice(file.text));
        let signature = said::in_signature(file.text, written, claim.mention.block, is_title);
        found.extend(signature.iter().flat_map(|entry| stated(tool, entry, file.text, |span| file.at(span))));
    }
    found
}

/// The lines of a tool's description that start with a parameter, and the parameters' own descriptions.
fn in_descriptions<'a>(project: &Project<'_, 'a>, file: &SurfaceFile<'a>) -> Vec<Mention<Stated<'a>>> {
    let mut found = Vec::new();
    let tools = project.catalogues_in(file.id).flat_map(|(_, catalogue)| &catalogue.tools);
    for tool in tools.filter(|tool| tool.file == file.id) {
        let properties = tool.input.map_or(&[][..], |root| root.members_of("properties"));
        let is_described = |name: &str, line: &str| {
            properties.iter().any(|one| {
                one.key == name
                    && one
                        .value
                        .str_of("description")
                        .is_some_and(|own| line.contains(own.lines().next().unwrap_or(own)))
            })
        };
        if let Some(text) = tool.description().filter(|text| text.text.contains('\n')) {
            let lines = text.text.lines().take_while(|line| {
                !Words::new(line).starts_with(&["returns", "return", "example", "examples", "output", "response"])
            });
            let all = lines.filter_map(|line| {
                said::in_line(text.text, line).filter(|entry| !is_described(entry.names[0].slice(text.text), line))
            });
            found.extend(all.flat_map(|entry| {
                stated(tool, &entry, text.text, |span| project.locate(file.id, text, span.slice(text.text)))
            }));
        }
        // AXC-D011 compares a description with the schema's own default.
        for property in properties
            .iter()
            .filter(|one| tool.definition.is_some() && one.value.get("default").is_none_or(Value::is_null))
        {
            let Some(text) = property.value.string_of("description") else { continue };
            let Some(said) =
                phrases::default_in(text.text, &property.key).map(|value| Said::of_default(text.text, value, None))
            else {
                continue;
            };
            found.push(Mention::new(
                project.locate(file.id, text, said.span.slice(text.text)),
                &*property.key,
                Form::Prose,
                Stated { tool: *tool, said },
            ));
        }
    }
    found
}
