//! Parameters and enum values that a text gives a tool: in a call, a list, a sentence, or the tool's own description.

mod calls;
mod described;
mod lists;
mod owners;
mod prose;
pub mod reference;
pub mod sample;
mod shown;

use rustc_hash::FxHashSet;

use super::tool::{Claim, Owner, Status};
use crate::api::Role;
use crate::drift::Project;
use crate::drift::answer::Answer;
use crate::drift::case::{Case, DENIED, PROPOSED, SAID_GONE};
use crate::drift::judge::{Evidence, cap, veto, weight};
use crate::drift::mention::Mention;
use crate::drift::passage::Passage;
use crate::drift::pipeline::{Kind, Page, Signals, Weighed, judge_by_signals};
use crate::drift::{cues, framing};
use crate::surface::kind::FileKind;
use crate::surface::schema::{self, Facets};
use crate::surface::tool::Tool;
use crate::syntax::{Member, Value};
use crate::text::{Span, long_contains, names};

/// What a handler's signature has beside the tool's parameters, and the envelope of a request.
const NOT_PARAMETERS: &[&str] =
    &["self", "this", "ctx", "context", "arguments", "args", "params", "parameters", "tool", "_meta", "kwargs"];
const PARAMETER_NOUNS: &[&str] = &["parameter", "param", "argument", "参数", "パラメータ", "引数"];
/// More names than this are not offered in a finding.
const MAX_KNOWN: usize = 200;

/// How a text gives the name to the tool.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Way {
    Call {
        /// It could as well be a call of some function of the same name.
        may_be_function: bool,
        /// It can be nothing but a call of the tool.
        is_unmistakable: bool,
        /// Only its section says which tool it is for.
        is_alone: bool,
    },
    /// With how many items of its list the tool takes, and how many it does not.
    List {
        taken: usize,
        refused: usize,
    },
    Sentence {
        /// The sentence names the tool. Otherwise only the heading does.
        names_tool: bool,
        has_value: bool,
    },
    Description {
        is_listed: bool,
    },
}

/// What a text gives to a tool.
pub struct Given<'a> {
    pub way: Way,
    pub tool: Tool<'a>,
    /// The object that should have the name, or the parameter that should take the value.
    schema: &'a Value<'a>,
    /// If the mention is a value: the parameter that it is given for.
    pub value_of: Option<String>,
    argument: Option<calls::Argument>,
    /// If it stands in the tool's description: that text, and its place there.
    described: Option<(&'a str, Span)>,
}

impl<'a> Given<'a> {
    fn name(way: Way, tool: &Tool<'a>, schema: &'a Value<'a>) -> Self {
        Self { way, tool: *tool, schema, value_of: None, argument: None, described: None }
    }
}

pub struct Clues<'a> {
    /// What the tool takes in that place.
    pub known: Vec<&'a str>,
    /// The parameter that has the name inside it.
    pub inside: Option<&'a str>,
}

pub struct Parameter;

impl Kind for Parameter {
    const NAME: &'static str = "parameter";
    const SIGNALS: Signals<Self> = SIGNALS;
    const IS_COUNTED: bool = false;
    const IS_IN: fn(FileKind) -> bool = |_| true;
    const SPREADS: bool = false;
    type Detail<'a> = Given<'a>;
    type Clues<'a> = Clues<'a>;

    fn statements<'a>(Page { project, file, .. }: Page<'_, 'a>) -> Vec<Mention<Given<'a>>> {
        let claims = if project.has_served() { project.claims_in(file) } else { Default::default() };
        let mut found = calls::statements(project, file, claims);
        if file.kind.is_markdown() && !claims.is_empty() {
            found.extend(lists::statements(project, file, claims));
            found.extend(prose::statements(project, file, claims));
        }
        let mut places = FxHashSet::default();
        found.retain(|mention| places.insert(mention.span));
        found.extend(described::statements(project, file));
        found
    }

    fn compare<'a>(_: Page<'_, 'a>, mention: &Mention<Given<'a>>) -> Answer<Clues<'a>> {
        let (name, Given { tool, schema, value_of, argument, .. }) = (&*mention.name, &mention.detail);
        let root = tool.input.unwrap_or(schema);
        let facets = Facets::of(root, schema);
        if value_of.is_some() {
            let Some(known) = facets.values().filter(|known| !known.contains(&name)) else { return Answer::Agrees };
            let nearest = names::closest(name, known.iter().copied());
            return Answer::differs(nearest, Clues { known, inside: None }, tool.at(schema.head()));
        }
        if !facets.lists_all_properties() || NOT_PARAMETERS.contains(&name) {
            return Answer::Unknown("the tool may take any name there, or it is no parameter's");
        }
        let properties = || facets.properties().take(MAX_KNOWN);
        let known: Vec<&str> = properties().map(|property| &*property.key).collect();
        let holder = properties().find(|property| Facets::of(root, &property.value).property(name).is_some());
        let fits = |nearest: &&str| argument.as_ref().is_none_or(|argument| argument.fits(nearest, root, &facets));
        let nearest = names::closest(name, known.iter().copied()).filter(|_| holder.is_none()).filter(fits);
        Answer::absent(nearest, Clues { known, inside: holder.map(|holder| &*holder.key) })
    }

    fn passage<'p, 'a>(page: Page<'p, 'a>, mention: &Mention<Given<'a>>) -> Passage<'p> {
        match mention.detail.described {
            Some((text, outer)) => Passage::in_text(text, Span::new(0, text.len()), outer, outer),
            None => Passage::in_file(page.file, mention.block, mention.outer, mention.outer),
        }
    }

    fn judge<'a>(page: Page<'_, 'a>, all: &mut [Weighed<'a, Self>]) {
        // Two fixes must not give a call one argument twice.
        let mut offered = FxHashSet::default();
        for Weighed { mention, answer, .. } in all.iter_mut() {
            if let (Some(argument), Answer::Absent(mismatch)) = (&mention.detail.argument, answer) {
                mismatch.nearest.take_if(|nearest| !offered.insert((argument.object, nearest.clone())));
            }
        }
        judge_by_signals(page, all);
    }
}

impl Case<'_, '_, Parameter> {
    fn is_in_prose(&self) -> bool {
        matches!(self.mention.detail.way, Way::Sentence { .. } | Way::Description { is_listed: false })
    }

    fn is_called_a_parameter(&self) -> bool {
        (self.text.is_followed_by_word && self.text.after.starts_with(PARAMETER_NOUNS))
            || (self.text.before.ends_with(PARAMETER_NOUNS) && !self.text.raw_before.trim_end().ends_with(':'))
    }

    fn is_passed(&self) -> bool {
        const VERBS: &[&str] = &["with", "pass", "passing", "set", "setting", "give", "provide", "specify", "supply"];
        matches!(self.mention.detail.way, Way::Sentence { names_tool: true, .. })
            && self.text.before.trimming(&["the", "a", "an", "and", "or", "_"]).ends_with(VERBS)
            // "With `x` on, …" tells of a setting.
            && !self.text.before.iter().eq(["with"])
    }

    /// A library's reference gives the signature of a method, with `self`, and then lists its arguments.
    fn is_of_a_method(&self) -> bool {
        const REACH: usize = 2000;
        let Mention { file, span, .. } = *self.mention;
        let text = self.page.project.files[file].text;
        let above = &text[text.ceil_char_boundary(span.start().saturating_sub(REACH))..span.start()];
        match self.mention.detail.way {
            Way::Call { .. } | Way::List { .. } => {
                long_contains(above, &format!("{}(self", self.mention.detail.tool.name()))
            }
            Way::Sentence { .. } => self.text.before.has(&["_ method", "_ methods"]),
            Way::Description { .. } => false,
        }
    }

    /// A list that has none of the tool's own parameters, a nested item and a sentence may all go into one of them.
    fn may_be_inner_key(&self) -> bool {
        let Some(root) = self.mention.detail.tool.input else { return false };
        let takes_any_key = |property: &&Member<'_>| {
            let own = Facets::of(root, &property.value);
            let facets = own.get("items").map_or(own, |items| Facets::of(root, items));
            !facets.lists_all_properties() && facets.types().iter().all(|kind| matches!(*kind, "object" | "null"))
        };
        let mut open = root.members_of("properties").iter().filter(takes_any_key);
        let is_named = |text: &str, key: &str| names::identifiers(text).any(|word| word == key);
        match self.mention.detail.way {
            Way::List { taken: 0, .. } => open.next().is_some(),
            Way::List { .. } => open.any(|one| is_named(self.text.raw_intro_block, &one.key)),
            Way::Sentence { .. } | Way::Description { is_listed: false } => {
                open.any(|one| is_named(self.text.raw_before, &one.key) || is_named(self.text.raw_after, &one.key))
            }
            Way::Description { is_listed: true } | Way::Call { .. } => false,
        }
    }

    /// `properties["x"] = …`, in the file that defines the tool.
    fn is_added_by_code(&self) -> bool {
        let (tool, name) = (&self.mention.detail.tool, &self.mention.name);
        let targets = [format!("[\"{name}\"] = "), format!("['{name}'] = "), format!("properties.{name} = ")];
        let adds_it = |line: &str| line.contains("properties") && targets.iter().any(|target| line.contains(target));
        tool.definition.is_some() && self.page.project.files[tool.file].text.lines().any(adds_it)
    }

    fn may_be_added_by_wrapper(&self) -> bool {
        let (project, Given { tool, value_of, .. }, name) =
            (self.page.project, &self.mention.detail, &*self.mention.name);
        let is_unfollowed = tool.definition.is_some_and(|definition| definition.is_guess);
        let former = project.changes().and_then(|changes| changes.former_tool(tool.name())?.input);
        let is_known = self.nearest.is_some()
            || former.is_some_and(|root| root.members_of("properties").iter().any(|one| one.key == name))
            || self.clues.inside.is_some()
            || project.code().lacks(name)
            || project.served().vocabulary.has_parameter(name);
        is_unfollowed && value_of.is_none() && !is_known && !project.served_for(self.mention.file).is_complete
    }

    /// A guide to writing tools calls the ones that it has just made up.
    fn is_in_pages_schema(&self) -> bool {
        let (file, name) = (&self.page.project.files[self.mention.file], &self.mention.name);
        let defines_tool = || long_contains(file.text, &format!("name: \"{}\",", self.mention.detail.tool.name()));
        let is_property = |(at, key): (usize, &str)| file.text[at + key.len()..].trim_start().starts_with("type:");
        file.kind.is_markdown() && defines_tool() && file.text.match_indices(&format!("{name}: {{")).any(is_property)
    }

    fn has_value(&self) -> bool {
        matches!(self.mention.detail.way, Way::Sentence { has_value: true, .. })
            || self.text.after.starts_with(&["set to"])
    }
}

pub const CALLED_A_PARAMETER: Evidence = weight(10, "called-a-parameter", "called a parameter");
pub const COUNTER_EXAMPLE: Evidence = cap("counter-example", "shown as the wrong way");

const SIGNALS: Signals<Parameter> = &[
    (weight(10, "in-call", "an argument of a call"), |c| matches!(c.mention.detail.way, Way::Call { .. })),
    (weight(10, "in-list", "listed among the tool's parameters"), |c| {
        matches!(c.mention.detail.way, Way::List { .. } | Way::Description { is_listed: true })
    }),
    (CALLED_A_PARAMETER, |c| c.is_in_prose() && c.is_called_a_parameter()),
    (weight(5, "passed", "the reader is told to pass it"), |c| c.is_passed()),
    (weight(5, "has-value", "it is given a value"), |c| c.is_passed() && c.has_value()),
    (weight(5, "respelt", "a parameter but for its spelling"), |c| {
        c.is_passed() && names::misspelling_of(&c.mention.name, c.nearest).is_some()
    }),
    (SAID_GONE, |c| {
        c.is_in_prose() && (c.text.is_struck || cues::GONE.is_beside(&c.text) || cues::GONE.is_in_clause(&c.text))
    }),
    (DENIED, |c| c.is_in_prose() && (cues::DENIED.is_beside(&c.text) || cues::DENIED.is_in_clause(&c.text))),
    (veto("output", "a field of what the tool returns"), |c| {
        c.is_in_prose()
            && (c.text.before.has(cues::OUTPUT) || c.page.project.served().vocabulary.has_other_term(&c.mention.name))
    }),
    (cap("other-tools", "another tool takes it"), |c| {
        matches!(c.mention.detail.way, Way::Sentence { names_tool: false, .. })
            && c.page.project.served().vocabulary.has_parameter(&c.mention.name)
    }),
    (cap("may-be-function", "it may be a call of some function"), |c| {
        matches!(c.mention.detail.way, Way::Call { may_be_function: true, .. })
    }),
    (cap("inner-key", "it may be a key inside a parameter that takes any"), |c| c.may_be_inner_key()),
    (cap("prompt", "it stands among prompts, one of which may have the tool's name"), |c| {
        [&c.text.heading, &c.text.outer_headings].iter().any(|title| title.ends_with(&["prompts"]))
            && matches!(c.mention.detail.way, Way::List { .. })
    }),
    (cap("added-later", "the tool's code adds it to a schema as it runs"), |c| c.is_added_by_code()),
    (cap("wrapped", "the code that serves the tool was not followed, and may add it"), |c| c.may_be_added_by_wrapper()),
    (PROPOSED, |c| framing::is_in_planned_sample(&c.text)),
    (cap("page-defines", "the page has a schema of its own with it"), |c| c.is_in_pages_schema()),
    (cap("method", "it is about a method that has the tool's name"), |c| c.is_of_a_method()),
    (COUNTER_EXAMPLE, |c| {
        framing::is_in_former_half(&c.text)
            || (matches!(c.mention.detail.way, Way::Call { .. })
                && calls::is_counter_example(c.page.file.text, c.mention.outer))
    }),
    (
        cap("other-list", "next to nothing in its list is this tool's"),
        |c| matches!(c.mention.detail.way, Way::List { taken, refused } if refused >= 4 && taken * 3 < refused),
    ),
    (cap("in-code", "the tool's own code has it, as something else"), |c| {
        let tool = &c.mention.detail.tool;
        let has_word = || names::identifiers(c.page.project.files[tool.file].text).any(|word| word == c.mention.name);
        matches!(c.mention.detail.way, Way::Sentence { .. }) && tool.definition.is_some() && has_word()
    }),
    (cap("record", "in notes on a release, or another record"), |c| {
        let file = &c.page.project.files[c.mention.file];
        let is_record = || file.kind == FileKind::Doc && file.role == Some(Role::Found) && file.is_record();
        (c.is_in_prose() && cues::is_about_a_release(&c.text))
            || (c.mention.detail.tool.definition.is_some() && (is_record() || cues::is_about_a_release(&c.text)))
    }),
];

/// The one served tool that a mention means, if it has a schema.
fn tool_of<'s, 'a>(project: &'s Project<'_, 'a>, claim: &Claim) -> Option<&'s Tool<'a>> {
    let is_meant = |holder: usize| match claim.owner() {
        Owner::Named(named) | Owner::Inferred(named) => {
            project.catalogues[named].name == project.catalogues[holder].name
        }
        Owner::Unqualified | Owner::Other => true,
    };
    let holders = project.served_for(claim.mention.file).holders(&claim.mention.name).iter();
    let mut meant = holders.filter(|(holder, _)| claim.status() == Status::Served && is_meant(*holder));
    let (_, tool) = meant.next().filter(|_| meant.next().is_none())?;
    tool.input.map(|_| tool)
}

/// Its parameters at any depth, since text shows nested ones beside the others.
pub fn all_parameters<'a>(root: &'a Value<'a>) -> FxHashSet<&'a str> {
    let mut names = FxHashSet::default();
    schema::walk(root, &mut |node| names.extend(node.property.map(|property| &*property.key)));
    names
}
