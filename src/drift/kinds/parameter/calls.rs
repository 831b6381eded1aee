//! The arguments of documented calls.

use super::{Given, Way, tool_of};
use crate::drift::Project;
use crate::drift::cues;
use crate::drift::kinds::tool::{Claim, Owner};
use crate::drift::mention::{Form, Mention};
use crate::surface::SurfaceFile;
use crate::surface::schema::Facets;
use crate::surface::tool::Tool;
use crate::syntax::{Member, Value, call};
use crate::text::names::Style;
use crate::text::prose::{self, Words};
use crate::text::{Span, long_contains};

pub fn statements<'a>(
    project: &Project<'_, 'a>,
    file: &SurfaceFile<'a>,
    page: &[Claim<'a>],
) -> Vec<Mention<Given<'a>>> {
    let mut found = Vec::new();
    for claim in page {
        let Some((tool, written)) = tool_of(project, claim).zip(claim.mention.detail.arguments) else { continue };
        let Some((root, given)) = tool.input.zip(call::arguments(file.text, written.slice(file.text))) else {
            continue;
        };
        Call { file, claim, tool, root, found: &mut found }.object(&given, root);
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
    file: &'c SurfaceFile<'a>,
    claim: &'c Claim<'a>,
    tool: &'c Tool<'a>,
    root: &'a Value<'a>,
    found: &'c mut Vec<Mention<Given<'a>>>,
}

impl<'a> Call<'_, 'a> {
    fn mention(&self, name: &str, span: Span, schema: &'a Value<'a>) -> Mention<Given<'a>> {
        let called = &self.claim.mention;
        let may_be_function = may_be_function(self.file, self.claim);
        let way = Way::Call { may_be_function, is_unmistakable: self.claim.is_unmistakable() };
        Mention {
            block: called.block,
            outer: called.outer,
            ..Mention::new(self.file.at(span), name, called.form, Given::name(way, self.tool, schema))
        }
    }

    fn object(&mut self, given: &Value, schema: &'a Value<'a>) {
        let facets = Facets::of(self.root, schema);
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
        if let Some(value) = given.string().filter(|value| is_literal(value.text)) {
            let mut mention = self.mention(value.text, value.span, schema);
            mention.detail.value_of = Some(name.to_owned());
            self.found.push(mention);
        }
    }
}

/// Whether it could as well be a call of some function of the same name.
pub fn may_be_function(file: &SurfaceFile, claim: &Claim) -> bool {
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

/// Whether the lines above show it as the wrong way.
pub fn is_counter_example(text: &str, call: Span) -> bool {
    const REACH: usize = 160;
    let start = call.start();
    text[text.ceil_char_boundary(start.saturating_sub(REACH))..start]
        .rsplit('\n')
        .take(3)
        .any(|line| line.contains(cues::CROSSES) || Words::new(line).head(3).has(cues::WRONG_WAY))
}
