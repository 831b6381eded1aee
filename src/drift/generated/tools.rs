//! The tools of the servers that a page speaks of.

use super::listing::{Entry, Listing, is_selected, summary};
use super::{Obstacle, Written};
use crate::drift::pipeline::Page;
use crate::surface::catalogue::Catalogue;
use crate::surface::markers::Generated;
use crate::surface::schema::{self, Facets};
use crate::surface::served::same_server;
use crate::surface::tool::Tool;
use crate::syntax::Value;
use crate::text::order::distinct;
use crate::text::{markup, phrase};

const CURE: &str = "Name the running server with --stdio or --mcp.";

fn servers<'p, 'a>(
    Page { project, file, .. }: Page<'p, 'a>,
    passage: &Generated,
) -> Result<Vec<&'p Catalogue<'a>>, Obstacle> {
    let served = || project.catalogues.iter().filter(|one| one.is_served);
    let those = |is_meant: &dyn Fn(&Catalogue) -> bool| {
        Some(served().filter(|one| is_meant(one)).collect::<Vec<_>>()).filter(|all| !all.is_empty())
    };
    let found = match passage.setting("server") {
        Some(name) => those(&|one| one.name == name).or_else(|| those(&|one| same_server(one.name, name))),
        None => {
            let members = &project.served_for(file.id).members;
            let is_near = |one: &Catalogue| members.iter().any(|index| std::ptr::eq(&project.catalogues[*index], one));
            those(&|one| is_near(one) && one.used_in.is_none() && !one.is_aside).or_else(|| those(&is_near))
        }
    };
    let known = distinct(served().map(|one| one.name));
    found.filter(|all| all.iter().any(|one| !one.tools.is_empty() || one.is_complete())).ok_or_else(|| {
        Obstacle::Unknown(match passage.setting("server").filter(|_| !known.is_empty()) {
            Some(name) => {
                format!("no server is called {}; there is {}. {CURE}", phrase::code(name), phrase::names(&known))
            }
            None => format!("no tools were found. {CURE}"),
        })
    })
}

fn gap(page: Page, servers: &[&Catalogue]) -> Option<String> {
    let (place, reason) = servers.iter().find_map(|one| one.gaps.first())?;
    let file = &page.project.files[place.file];
    Some(format!("the list of tools may be partial ({}:{}: {reason}). {CURE}", file.path, file.line_of(place.span)))
}

fn type_of(facets: &Facets) -> String {
    match facets.values() {
        Some(values) => values.iter().map(|value| markup::code(&markup::flat(value))).collect::<Vec<_>>().join(", "),
        None => markup::text(&facets.types().join(" or ")),
    }
}

fn parameters(root: &Value) -> Option<String> {
    let object = Facets::of(root, root);
    let mut rows = vec![["Parameter", "Type", "Required", "Default", "Description"].map(str::to_owned).to_vec()];
    let is_required = |name: &str| schema::required(root).any(|own| own == name);
    // A snapshot has its keys in order, and a server has them as it likes.
    for (is_optional, name) in distinct(object.properties().map(|one| (!is_required(&one.key), &*one.key))) {
        let facets = Facets::of(root, object.property(name)?);
        let default = facets.get("default").filter(|value| !value.is_null()).and_then(Value::scalar);
        let is_unknown = is_optional && root.get("required").is_some_and(Value::is_open);
        rows.push(vec![
            markup::code(&markup::flat(name)),
            type_of(&facets),
            (if is_unknown {
                ""
            } else if is_optional {
                "no"
            } else {
                "yes"
            })
            .to_owned(),
            default.map_or_else(String::new, |value| {
                markup::code(&markup::flat(if value.trim().is_empty() { "\"\"" } else { value }))
            }),
            markup::text(facets.get("description").and_then(Value::as_str).unwrap_or_default()),
        ]);
    }
    (rows.len() > 1).then(|| markup::table(&rows))
}

fn section(tool: &Tool, description: &str) -> String {
    let lines: Vec<&str> = description.lines().map(str::trim).collect();
    let paragraphs = lines.split(|line| line.is_empty()).filter(|lines| !lines.is_empty());
    let parts = paragraphs.map(|lines| markup::paragraph(&lines.join(" "))).chain(tool.input.and_then(parameters));
    parts.collect::<Vec<_>>().join("\n\n")
}

fn entry(tool: &Tool, has_sections: bool) -> Entry {
    let description = tool.description().map_or("", |text| text.text);
    let mut is_partial = description.is_empty() && (tool.definition.is_some() || !tool.value.is_object());
    if has_sections {
        is_partial |= !tool.has_all_parameters();
        tool.value.walk(&mut |value| is_partial |= value.is_unknown());
    }
    Entry {
        section: has_sections.then(|| section(tool, description)),
        is_partial,
        ..Entry::new(tool.name(), [summary(description)])
    }
}

pub fn list(page: Page, passage: &Generated) -> Result<Listing, Obstacle> {
    let servers = servers(page, passage)?;
    let tools = servers.iter().flat_map(|one| &one.tools).filter(|tool| tool.name.is_some());
    let entries = tools.map(|tool| entry(tool, passage.setting("as") == Some("sections"))).collect();
    Ok(Listing { header: &["Tool", "Description"], entries, gap: gap(page, &servers), is_gone: |_, _| false })
}

pub fn count(page: Page, passage: &Generated, present: &str) -> Result<Written, Obstacle> {
    let servers = servers(page, passage)?;
    let names = servers.iter().flat_map(|one| one.names().map(|name| (one.name, name)));
    let number = distinct(names.filter(|(_, name)| is_selected(passage, name))).len();
    match gap(page, &servers).filter(|_| present.trim().parse().is_ok_and(|said: usize| said > number)) {
        Some(gap) => Err(Obstacle::Unknown(gap)),
        None => Ok(Written { text: number.to_string(), ..Written::default() }),
    }
}
