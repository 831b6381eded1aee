//! The arguments of documented calls.

use super::shown::{self, ShownCall};
use super::{Given, Way};
use crate::drift::Project;
use crate::drift::cues;
use crate::drift::kinds::tool::Claim;
use crate::drift::mention::Mention;
use crate::surface::schema::Facets;
use crate::surface::{Place, SurfaceFile};
use crate::syntax::{Member, Value};
use crate::text::Span;
use crate::text::prose::Words;

pub fn statements<'a>(
    project: &Project<'_, 'a>,
    file: &SurfaceFile<'a>,
    page: &[Claim<'a>],
) -> Vec<Mention<Given<'a>>> {
    let mut found = Vec::new();
    for shown in shown::calls(project, file, page) {
        Call { shown: &shown, found: &mut found }.object(&shown.given, shown.schema);
    }
    found
}

/// An argument of a call that the tool has no parameter for.
pub struct Argument {
    /// The object that it is a member of, and that object's keys.
    pub object: Span,
    beside: Vec<String>,
    is_text: bool,
}

impl Argument {
    /// Whether it could take this parameter's name: the call lacks that one, and text is not given for an object or a list.
    pub fn fits<'a>(&self, parameter: &str, root: &'a Value<'a>, facets: &Facets<'a>) -> bool {
        let types = facets.property(parameter).map(|schema| Facets::of(root, schema).types()).unwrap_or_default();
        !(self.beside.iter().any(|other| other == parameter)
            || (self.is_text && matches!(types[..], ["object" | "array", ..])))
    }
}

struct Call<'c, 'a> {
    shown: &'c ShownCall<'a>,
    found: &'c mut Vec<Mention<Given<'a>>>,
}

impl<'a> Call<'_, 'a> {
    fn mention(&self, name: &str, span: Span, schema: &'a Value<'a>) -> Mention<Given<'a>> {
        let ShownCall { ref tool, ref head, may_be_function, is_unmistakable, is_alone, .. } = *self.shown;
        let given = Given::name(Way::Call { may_be_function, is_unmistakable, is_alone }, tool, schema);
        Mention {
            block: head.block,
            outer: head.outer,
            ..Mention::new(Place { file: head.file, span }, name, head.form, given)
        }
    }

    fn object(&mut self, given: &Value, schema: &'a Value<'a>) {
        let facets = Facets::of(self.shown.schema, schema);
        for member in given.members().iter().filter(|member| member.key != Member::SPREAD) {
            if let Some(property) = facets.property(&member.key) {
                self.value(&member.key, &member.value, property);
            } else {
                let mut mention = self.mention(&member.key, member.key_span, schema);
                let beside = given.members().iter().map(|other| other.key.to_string()).collect();
                mention.detail.argument =
                    Some(Argument { object: given.span, beside, is_text: member.value.as_str().is_some() });
                self.found.push(mention);
            }
        }
    }

    fn value(&mut self, name: &str, given: &Value, schema: &'a Value<'a>) {
        let facets = Facets::of(self.shown.schema, schema);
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
        if let Some(value) = given.string().filter(|value| is_literal(value.text)) {
            let mut mention = self.mention(value.text, value.span, schema);
            mention.detail.value_of = Some(name.to_owned());
            self.found.push(mention);
        }
    }
}

/// Whether the lines above show it as the wrong way.
pub fn is_counter_example(text: &str, call: Span) -> bool {
    const REACH: usize = 160;
    let start = call.start();
    text[text.ceil_char_boundary(start.saturating_sub(REACH))..start]
        .rsplit('\n')
        .take(3)
        .any(|line| line.contains(cues::CROSSES) || Words::new(line).head(3).has(cues::WRONG_WAY))
}
