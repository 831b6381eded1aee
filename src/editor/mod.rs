//! Answers an editor's questions about one place in a file. Each reads the same surface as the rules do.

mod names;
mod silence;
mod tools;

use crate::api::{Completion, Cursor, Edit, Location, NameAt, Options, Silencers};
use crate::drift::Project;
use crate::surface::file::File;
use crate::surface::{Place, SurfaceFile, with_surface};
use crate::text::paths;
use names::Name;
use tools::subject::Subject;

/// Nothing if the file is not among those that are read, or the cursor lies outside it.
fn at<T>(
    files: &[File],
    options: &Options,
    cursor: &Cursor,
    answer: impl for<'a> FnOnce(&Project<'_, 'a>, &SurfaceFile<'a>, usize) -> Option<T>,
) -> Result<Option<T>, String> {
    with_surface(files, options, |surface| {
        let project = &Project::new(surface);
        let file = project.file(&paths::normalise(&cursor.path))?;
        answer(project, file, file.lines().byte_at(cursor.offset)?)
    })
}

fn location(project: &Project, place: Place) -> Location {
    let file = &project.files[place.file];
    Location { path: file.path.to_owned(), range: file.lines().range(place.span) }
}

fn edit(project: &Project, (place, text): (Place, String)) -> Edit {
    let Location { path, range } = location(project, place);
    Edit { path, range, text }
}

fn tool_at<'a>(project: &Project<'_, 'a>, file: &SurfaceFile<'a>, subject: &Subject<'a>) -> NameAt {
    let cards: Vec<String> = subject.offers.iter().map(|offer| tools::card::of(project, offer)).collect();
    let places = subject.offers.iter().map(|offer| offer.definition.place());
    let written = places.filter(|place| !project.files[place.file].is_virtual);
    NameAt {
        name: subject.name.to_owned(),
        range: file.lines().range(subject.span),
        card: cards.join("\n\n---\n\n"),
        definitions: written.map(|place| location(project, place)).collect(),
        rename_refusal: tools::rename::literal(project, subject).err(),
        namesake: None,
    }
}

pub fn name_at(files: &[File], options: &Options, cursor: &Cursor) -> Result<Option<NameAt>, String> {
    at(files, options, cursor, |project, file, byte| {
        if let Some(subject) = Subject::at(project, file, byte) {
            return Some(tool_at(project, file, &subject));
        }
        let name = Name::at(project, file, byte)?;
        Some(NameAt {
            name: name.text.clone(),
            range: file.lines().range(name.span),
            card: name.card(project),
            definitions: name.declarations.iter().map(|place| location(project, *place)).collect(),
            rename_refusal: names::rename::refusal(project, &name),
            namesake: names::rename::namesake(project, &name).map(str::to_owned),
        })
    })
}

/// Without its definition.
pub fn references(files: &[File], options: &Options, cursor: &Cursor) -> Result<Vec<Location>, String> {
    let found = at(files, options, cursor, |project, file, byte| {
        let places = match Subject::at(project, file, byte) {
            Some(tool) => tools::mentions::of(project, &tool).into_iter().map(|mention| mention.place).collect(),
            None => Name::at(project, file, byte)?.mentions(project),
        };
        Some(places.into_iter().map(|place| location(project, place)).collect())
    });
    found.map(Option::unwrap_or_default)
}

/// An `Err` also says why the thing cannot be given that name.
pub fn rename(files: &[File], options: &Options, cursor: &Cursor, name: &str) -> Result<Vec<Edit>, String> {
    let edits = at(files, options, cursor, |project, file, byte| {
        let edits = match Subject::at(project, file, byte) {
            Some(tool) => tools::rename::edits(project, &tool, name),
            None => names::rename::edits(project, &Name::at(project, file, byte)?, name),
        };
        Some(edits.map(|edits| edits.into_iter().map(|one| edit(project, one)).collect()))
    });
    edits?.unwrap_or_else(|| Err("There is no name here that ax-check knows.".to_owned()))
}

pub fn completions(files: &[File], options: &Options, cursor: &Cursor) -> Result<Vec<Completion>, String> {
    let found = at(files, options, cursor, |project, file, byte| {
        let of_tools = tools::completion::at(project, file, byte).unwrap_or_default();
        Some([of_tools, names::completion::at(files, options, project, file, byte)].concat())
    });
    found.map(Option::unwrap_or_default)
}

/// For a finding of `rule` that starts at the cursor.
pub fn silencers(files: &[File], options: &Options, cursor: &Cursor, rule: &str) -> Result<Option<Silencers>, String> {
    at(files, options, cursor, |project, file, byte| {
        let inserted = |(byte, text)| edit(project, (file.at((byte..byte).into()), text));
        Some(Silencers {
            here: silence::here(file, byte, rule).map(inserted),
            in_file: silence::in_file(file, rule).map(inserted),
        })
    })
}
