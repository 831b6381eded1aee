//! Whether a tool's schema would accept a documented call. The names of its arguments are another kind's.

use super::calls;
use super::shown::{self, ShownCall};
use crate::drift::answer::Answer;
use crate::drift::case::{self, Case};
use crate::drift::judge::{cap, veto, weight};
use crate::drift::mention::{Form, Mention};
use crate::drift::pipeline::{Kind, Page, Signals};
use crate::drift::values::{self, literal};
use crate::drift::{cues, framing};
use crate::surface::Place;
use crate::surface::accepts::{self, Refusal};
use crate::surface::schema::{self, Facets};
use crate::surface::tool::Tool;
use crate::syntax::{Data, Value};
use crate::text::Span;

pub struct Sample;

/// One argument of a call, or one that it leaves out.
pub struct Argument<'a> {
    pub tool: Tool<'a>,
    pub given: Option<Value<'a>>,
    /// The object that it is in, with its key there, from the tool's schema down.
    path: Vec<String>,
    may_be_function: bool,
    is_request: bool,
    /// Its call leaves out more required arguments than it gives.
    is_sketch: bool,
}

impl Kind for Sample {
    const NAME: &'static str = "sample-call";
    const IS_IN_SLIM: bool = false;
    const SPREADS: bool = false;
    type Detail<'a> = Argument<'a>;
    /// Nothing if it is required, and left out.
    type Clues<'a> = Option<Refusal>;

    const SIGNALS: Signals<Self> = &[
        (values::OF_ANOTHER_TIME, |c| c.is_in_record()),
        (veto("counter-example", "shown as the wrong way"), |c| {
            calls::is_counter_example(c.page.file.text, c.mention.outer)
                || framing::is_shown_to_fail(&c.text, &c.mention.name)
                || (!c.text.is_fenced() && c.is_denied())
        }),
        (values::WAS_TRUE, |c| c.is_outlived),
        (weight(5, "refused", "the schema refuses the call"), |_| true),
        (weight(5, "literal", "the value is written out"), |c| c.clues.is_some() && !may_be_converted(c)),
        (weight(5, "whole-call", "the call is written out, as one to be copied"), |c| {
            c.clues.is_none() && (c.mention.detail.is_request || (c.text.is_fenced() && !c.mention.detail.is_sketch))
        }),
        (cap("may-be-function", "it may be a call of some function"), |c| c.mention.detail.may_be_function),
        (case::PROPOSED, |c| c.is_only_proposed() || framing::is_in_planned_sample(&c.text)),
    ];

    fn statements<'a>(Page { project, file, .. }: Page<'_, 'a>) -> Vec<Mention<Argument<'a>>> {
        let mut found = Vec::new();
        for shown in shown::calls(project, file, if project.has_served() { project.claims_in(file) } else { &[] }) {
            Call { shown: &shown, found: &mut found }.object(&shown.given, shown.schema, &[]);
        }
        found
    }

    fn compare<'a>(_: Page<'_, 'a>, mention: &Mention<Argument<'a>>) -> Answer<Option<Refusal>> {
        compare(&mention.detail.tool, &mention.detail).unwrap_or(Answer::Agrees)
    }

    fn was_true(Page { project, .. }: Page, mention: &Mention<Argument>, _: Place) -> bool {
        let before = project.changes().filter(|changes| changes.keeps(project, mention.place()));
        before
            .and_then(|changes| changes.former_tool(mention.detail.tool.name()))
            .is_some_and(|tool| compare(&tool, &mention.detail).is_none())
    }
}

/// Nothing if the schema has nothing against it.
fn compare(tool: &Tool, Argument { given, path, .. }: &Argument) -> Option<Answer<Option<Refusal>>> {
    let (root, (name, outer)) = (tool.input?, path.split_last()?);
    let object = outer.iter().try_fold(root, |object, key| Facets::of(root, object).property(key))?;
    let property = Facets::of(root, object).property(name)?;
    let refusal = match given {
        // AXC-F007 reports a word that is not among the values.
        Some(given) => Some(
            accepts::refusal(root, property, given)
                .filter(|refusal| !matches!(refusal, Refusal::Value(_)) || given.as_str().is_none())?,
        ),
        None => {
            let facets = Facets::of(root, property);
            let may_be_left_out = facets.get("default").is_some() || facets.is_partial;
            (schema::required(object).any(|known| known == name) && !may_be_left_out).then_some(None)?
        }
    };
    Some(Answer::differs(None::<&str>, refusal, tool.at(property.head())))
}

/// Many servers take "5" for 5, and JSON in a string for a list.
fn may_be_converted(case: &Case<Sample>) -> bool {
    let text = case.mention.detail.given.as_ref().and_then(Value::as_str);
    text.is_some_and(|text| {
        literal::number(text).is_some() || matches!(text, "true" | "false") || text.starts_with(['[', '{'])
    })
}

/// A string that stands for a value of any type, as "<how many>" and "number" do.
fn is_stand_in(name: &str, text: &str) -> bool {
    cues::is_placeholder(text)
        || text.contains([' ', '$', '…'])
        || text.is_empty()
        || text.eq_ignore_ascii_case(name)
        || values::phrases::types_in(text).is_some()
        || !text.contains(char::is_lowercase) && literal::number(text).is_none()
}

struct Call<'c, 'a> {
    shown: &'c ShownCall<'a>,
    found: &'c mut Vec<Mention<Argument<'a>>>,
}

impl<'a> Call<'_, 'a> {
    fn add(&mut self, span: Span, path: &[&str], given: Option<&Value<'a>>, is_sketch: bool) {
        let (called, name) = (&self.shown.head, path.last().copied().unwrap_or_default());
        let (path, is_request) = (path.iter().map(ToString::to_string).collect(), called.form == Form::Request);
        let argument = Argument {
            tool: self.shown.tool,
            given: given.cloned(),
            path,
            may_be_function: self.shown.may_be_function,
            is_request,
            is_sketch,
        };
        let place = Place { file: called.file, span };
        self.found.push(Mention {
            block: called.block,
            outer: called.outer,
            ..Mention::new(place, name, called.form, argument)
        });
    }

    fn object(&mut self, given: &Value<'a>, schema: &'a Value<'a>, path: &[&str]) {
        let facets = Facets::of(self.shown.schema, schema);
        // An argument under a wrong name may be the one that seems to be left out, and `tool()` only names the tool.
        let is_whole = !given.is_open()
            && given.members().iter().all(|member| facets.property(&member.key).is_some())
            && !(given.members().is_empty() && self.shown.head.form != Form::Request);
        let left_out: Vec<&str> = schema::required(schema).filter(|name| is_whole && !given.has(name)).collect();
        for &name in &left_out {
            self.add(
                if path.is_empty() { self.shown.head.span } else { given.head() },
                &[path, &[name]].concat(),
                None,
                left_out.len() > given.members().len(),
            );
        }
        for member in given.members() {
            let Some(property) = facets.property(&member.key) else { continue };
            let path = [path, &[&*member.key]].concat();
            match &member.value.data {
                Data::Unknown | Data::Null => {}
                Data::String(text) if is_stand_in(&member.key, text) => {}
                Data::Object(_) if property.has("properties") => self.object(&member.value, property, &path),
                // `[a]` and `{a}` are blanks too.
                _ if member.value.is_open() => {}
                _ => self.add(member.value.head(), &path, Some(&member.value), false),
            }
        }
    }
}
