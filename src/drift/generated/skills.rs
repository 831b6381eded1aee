//! The project's skills, each with a link to its file.

use super::listing::{Entry, Listing, summary};
use super::{Obstacle, include};
use crate::drift::pipeline::Page;
use crate::surface::kind::{client_project, is_sample, is_test, is_vendored};
use crate::surface::markers::Generated;
use crate::text::paths::{self, ancestors, file_name, parent};
use crate::text::phrase::code;

/// Those in the folder that the marker names. Else the nearest, and those to be published before the contributors' own.
fn chosen<'p>(page: Page<'p, '_>, passage: &Generated) -> Result<Vec<&'p str>, Obstacle> {
    let mut all = page.project.tree.paths_where("skill files", |path| file_name(path) == "SKILL.md");
    if let Some(folder) = include::folder(page, passage)? {
        all.retain(|path| paths::is_within(path, &folder));
        return Ok(all);
    }
    all.retain(|path| !is_test(path) && !is_vendored(path) && !is_sample(parent(parent(path))));
    let nearest =
        ancestors(parent(page.file.path)).find(|folder| all.iter().any(|path| paths::is_within(path, folder)));
    all.retain(|path| paths::is_within(path, nearest.unwrap_or_default()));
    if all.iter().any(|path| client_project(path).is_none()) {
        all.retain(|path| client_project(path).is_none());
    }
    Ok(all)
}

pub fn list(page: Page, passage: &Generated) -> Result<Listing, Obstacle> {
    let Page { project, file, .. } = page;
    let mut gap = (!project.tree.is_listed).then(|| "the project's files were not listed.".to_owned());
    let mut entries = Vec::new();
    for path in chosen(page, passage)? {
        let Some(skill) = project.other(path) else {
            gap = Some(format!("{} could not be read.", code(path)));
            continue;
        };
        let field = |key| skill.frontmatter()?.fields.str_of(key);
        let description = field("description");
        let mut entry =
            Entry::new(field("name").unwrap_or(file_name(parent(path))), [summary(description.unwrap_or_default())]);
        entry.cells[0] =
            format!("[{}]({})", entry.cells[0], paths::percent_encode(&paths::relative(parent(file.path), path)));
        entries.push(Entry { is_partial: description.is_none(), ..entry });
    }
    Ok(Listing { header: &["Skill", "Description"], entries, gap, is_gone: |_, _| false })
}
