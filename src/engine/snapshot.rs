//! The file that stands in for a server: versioned, in a fixed order, and without secrets.

use serde::Serialize;

use crate::api::{Options, Server};
use crate::surface::catalogue::Shape;
use crate::surface::difference::is_read_whole;
use crate::surface::file::File;
use crate::surface::tool::Tool;
use crate::surface::with_surface;
use crate::syntax::plain::Plain;
use crate::text::order::distinct;
use crate::text::sanitize::{escape_in_json, sanitize};
use crate::text::secrets;

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Snapshot<'v, 'a> {
    ax_check_snapshot: u32,
    name: &'v str,
    #[serde(skip_serializing_if = "Option::is_none")]
    origin: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    observed_at: Option<&'v str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    complete: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    from_source: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    partly_read: Option<Vec<&'v str>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    instructions: Option<String>,
    tools: Vec<Plain<'v, 'a>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    prompts: Vec<Plain<'v, 'a>>,
}

/// What follows `user:password@`. A password may hold any character, so all up to the last `@` goes.
fn after_login(text: &str) -> Option<&str> {
    let (login, rest) = text.rsplit_once('@')?;
    let has_password = login.split('/').next().is_some_and(|first| first.contains(':'));
    (has_password && !login.ends_with('/')).then_some(rest)
}

/// Each URL less its user and query, and no secret.
pub fn clean_origin(origin: &str) -> String {
    let clean = |word: &str| match word.split_once("://") {
        Some((scheme, address)) => {
            let address = after_login(address).unwrap_or(address).split(['?', '#']).next().unwrap_or_default();
            let (authority, path) = address.split_at(address.find('/').unwrap_or(address.len()));
            format!("{scheme}://{}{path}", authority.rsplit('@').next().unwrap_or_default())
        }
        None if ["npm:", "jsr:"].iter().any(|start| word.starts_with(start)) || word.contains("@sha256:") => {
            word.to_owned()
        }
        None => after_login(word).map_or_else(|| word.to_owned(), |rest| format!("***@{rest}")),
    };
    sanitize(&origin.split(' ').map(clean).collect::<Vec<_>>().join(" "))
}

fn sorted<'t, 'a: 't>(tools: impl Iterator<Item = &'t Tool<'a>>) -> Vec<Plain<'a, 'a>> {
    let mut tools: Vec<&Tool> = tools.collect();
    tools.sort_by_cached_key(|tool| tool.name());
    tools.into_iter().map(|tool| Plain::canonical(tool.value)).collect()
}

pub fn create(files: &[File], server: Server) -> Result<String, String> {
    let options = Options { servers: vec![server], ..Options::default() };
    with_surface(files, &options, |surface| {
        let parts = || surface.catalogues.iter().filter(|catalogue| catalogue.is_served && !catalogue.is_implied);
        let Some(first) = parts().next() else {
            let failure = surface
                .files
                .iter()
                .find_map(|file| Some(format!("{}: {}", file.path, file.parsed.errors.first()?.cause)));
            return Err(failure.unwrap_or_else(|| "server: no tools were found".to_owned()));
        };
        let snapshot = Snapshot {
            ax_check_snapshot: 1,
            name: first.name,
            origin: first.origin.map(clean_origin),
            observed_at: first.observed_at,
            complete: parts().any(|part| !part.is_complete()).then_some(false),
            from_source: (first.shape == Shape::Source).then_some(true),
            partly_read: (first.shape == Shape::Source).then(|| {
                distinct(parts().flat_map(|part| &part.tools).filter(|tool| !is_read_whole(tool)).map(Tool::name))
            }),
            instructions: first.instructions.map(|(_, text)| secrets::mask(text.text).into_owned()),
            tools: sorted(parts().flat_map(|part| &part.tools)),
            prompts: sorted(parts().flat_map(|part| &part.prompts)),
        };
        serde_json::to_string_pretty(&snapshot)
            .map(|text| escape_in_json(&text) + "\n")
            .map_err(|error| error.to_string())
    })?
}
