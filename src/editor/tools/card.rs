//! A tool in a few lines of Markdown. Its own text can make no link, image or markup there.

use super::subject::Offer;
use crate::drift::Project;
use crate::report::markdown::sentence;
use crate::surface::schema::{self, Facets};
use crate::syntax::Value;
use crate::text::markup::code;
use crate::text::phrase::thousands;
use crate::text::prose::squeezed;
use crate::text::secrets;

const MAX_DESCRIPTION_BYTES: usize = 2000;
const MAX_PARAMETER_BYTES: usize = 200;
const MAX_PARAMETERS: usize = 40;

/// One paragraph for each of the text's own, and one line for each item of a list.
fn prose(text: &str, max_bytes: usize) -> String {
    let text = secrets::mask(text);
    let shown = &text[..text.floor_char_boundary(max_bytes)];
    let lines: Vec<String> = shown.trim().lines().map(|line| sentence(line.trim())).collect();
    lines.join("\n") + if shown.len() < text.len() { "…" } else { "" }
}

fn parameters(input: &Value) -> Vec<String> {
    let facets = Facets::of(input, input);
    let line = |key: &str, schema| {
        let own = Facets::of(input, schema);
        let is_required = facets.schemas.iter().flat_map(|part| schema::required(part)).any(|name| name == key);
        let types = own.types().join(" or ");
        let traits = [Some(&*types).filter(|types| !types.is_empty()), is_required.then_some("required")];
        let traits = traits.into_iter().flatten().collect::<Vec<_>>().join(", ");
        let mut line = format!("- {}", code(&secrets::mask(key)));
        if !traits.is_empty() {
            line += &format!(" ({})", sentence(&traits));
        }
        if let Some(description) = own.get("description").and_then(Value::as_str) {
            line += &format!(": {}", prose(&squeezed(description), MAX_PARAMETER_BYTES));
        }
        line
    };
    let mut lines: Vec<String> =
        facets.properties().take(MAX_PARAMETERS).map(|one| line(&one.key, &one.value)).collect();
    let more = facets.properties().count() - lines.len();
    lines.extend((more > 0).then(|| format!("- and {more} more")));
    lines
}

pub fn of(project: &Project, Offer { catalogue, tool, definition }: &Offer) -> String {
    // A description that the source computes is known only from the server.
    let tool = if definition.description().is_some() { definition } else { tool };
    let catalogue = &project.catalogues[*catalogue];
    let server = if catalogue.is_implied { "this project".to_owned() } else { code(catalogue.name) };
    let (name, tokens) = (code(&secrets::mask(tool.name())), thousands(tool.tokens()));
    let mut parts = vec![format!("**{name}**, a tool of {server}. It costs about {tokens} tokens.")];
    parts.extend(tool.description().map(|text| prose(text.text, MAX_DESCRIPTION_BYTES)));
    let parameters = tool.input.map(parameters).unwrap_or_default();
    parts.extend((!parameters.is_empty()).then(|| format!("**Parameters**\n\n{}", parameters.join("\n"))));
    parts.join("\n\n")
}
