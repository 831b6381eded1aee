//! The variables of the environment that the code reads, with their defaults.

use std::collections::BTreeMap;

use super::listing::{Entry, Listing, summary};
use super::{Obstacle, include};
use crate::drift::Project;
use crate::drift::code::{ANY_VARIABLE, variables_in};
use crate::drift::pipeline::Page;
use crate::drift::values::settings;
use crate::surface::kind::{FileKind, is_sample};
use crate::surface::markers::Generated;
use crate::syntax::source::defaults::Holder;
use crate::text::order::distinct;
use crate::text::paths::{self, parent};
use crate::text::{markup, secrets};

/// A program reads these, but its user does not set them for it.
const OF_THE_SYSTEM: &[&str] =
    &["HOME", "PATH", "PWD", "USER", "SHELL", "TERM", "TMPDIR", "USERPROFILE", "APPDATA", "LOCALAPPDATA", "CI"];

/// As server.json has it.
fn description<'a>(project: &Project<'_, 'a>, name: &str) -> Option<&'a str> {
    let manifests =
        project.files.iter().filter(|file| file.kind == FileKind::ServerJson).filter_map(|file| file.root());
    let mut listed =
        manifests.flat_map(|root| root.items_of("packages")).flat_map(|one| one.items_of("environmentVariables"));
    listed.find(|one| one.str_of("name") == Some(name))?.str_of("description")
}

pub fn list(page: Page, passage: &Generated) -> Result<Listing, Obstacle> {
    let (project, folder) = (page.project, include::folder(page, passage)?);
    let is_meant = |path: &&str| match &folder {
        Some(folder) => paths::is_within(path, folder),
        None => !is_sample(parent(path)) && !path.starts_with("scripts/") && !path.starts_with('.'),
    };
    let mut defaults: BTreeMap<String, Vec<Option<String>>> = BTreeMap::new();
    for file in project.code().holders_of(ANY_VARIABLE).filter(is_meant).filter_map(|path| project.other(path)) {
        variables_in(file.path, file.text.as_bytes())
            .into_iter()
            .for_each(|name| _ = defaults.entry(name).or_default());
        for setting in settings::of(file).iter().filter(|one| one.holder == Holder::Variable) {
            let value = settings::value_of(project, file, &setting.value).map(|(value, _)| value);
            defaults.entry(setting.name.clone()).or_default().push(value);
        }
    }
    defaults.retain(|name, _| !OF_THE_SYSTEM.contains(&&**name));
    if defaults.is_empty() {
        return Err(Obstacle::Unknown("no code was found that reads a variable.".to_owned()));
    }
    let entry = |(name, values): (String, Vec<Option<String>>)| {
        // One that differs from place to place is none.
        let default = match &distinct(values)[..] {
            [Some(value)] if !value.trim().is_empty() && secrets::held_by(&name, value).is_none() => {
                markup::code(&markup::flat(value))
            }
            _ => String::new(),
        };
        Entry::new(&name, [default, summary(description(project, &name).unwrap_or_default())])
    };
    Ok(Listing {
        header: &["Variable", "Default", "Description"],
        entries: defaults.into_iter().map(entry).collect(),
        gap: Some(
            "the code has the name, and may read it in a way that is not known. If it does not, delete the entry."
                .to_owned(),
        ),
        is_gone: |project, name| project.code().lacks(name),
    })
}
