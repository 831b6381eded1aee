//! Answers an editor's questions about one place in a file. Each reads the same surface as the rules do.

mod card;
mod completion;
mod mentions;
mod rename;
mod silence;
mod subject;

use crate::api::{Completion, Cursor, Edit, File, Location, Options, Silencers, ToolAt};
use crate::surface::{Place, Surface, SurfaceFile, with_surface};
use crate::text::paths;
use subject::Subject;

/// Nothing if the file is not among those that are read, or the cursor lies outside it.
fn at<T>(
    files: &[File],
    options: &Options,
    cursor: &Cursor,
    answer: impl for<'a> FnOnce(&Surface<'a>, &SurfaceFile<'a>, usize) -> Option<T>,
) -> Result<Option<T>, String> {
    with_surface(files, options, |surface| {
        let file = surface.file(&paths::normalise(&cursor.path))?;
        answer(surface, file, file.lines().byte_at(cursor.offset)?)
    })
}

fn location(surface: &Surface, place: Place) -> Location {
    let file = &surface.files[place.file];
    Location { path: file.path.to_owned(), range: file.lines().range(place.span) }
}

fn edit(surface: &Surface, (place, text): (Place, String)) -> Edit {
    let Location { path, range } = location(surface, place);
    Edit { path, range, text }
}

pub fn tool_at(files: &[File], options: &Options, cursor: &Cursor) -> Result<Option<ToolAt>, String> {
    at(files, options, cursor, |surface, file, byte| {
        let subject = Subject::at(surface, file, byte)?;
        let cards: Vec<String> = subject.offers.iter().map(|offer| card::of(surface, offer)).collect();
        let written = subject.offers.iter().map(|offer| offer.definition.place());
        Some(ToolAt {
            name: subject.name.to_owned(),
            range: file.lines().range(subject.span),
            card: cards.join("\n\n---\n\n"),
            definitions: written
                .filter(|place| !surface.files[place.file].is_virtual)
                .map(|place| location(surface, place))
                .collect(),
            rename_refusal: rename::literal(surface, &subject).err(),
        })
    })
}

/// Without its definition.
pub fn references(files: &[File], options: &Options, cursor: &Cursor) -> Result<Vec<Location>, String> {
    let found = at(files, options, cursor, |surface, file, byte| {
        let mentions = mentions::of(surface, &Subject::at(surface, file, byte)?);
        Some(mentions.into_iter().map(|mention| location(surface, mention.place)).collect())
    });
    found.map(Option::unwrap_or_default)
}

/// An `Err` also says why the tool cannot be given that name.
pub fn rename(files: &[File], options: &Options, cursor: &Cursor, name: &str) -> Result<Vec<Edit>, String> {
    let edits = at(files, options, cursor, |surface, file, byte| {
        let edits = rename::edits(surface, &Subject::at(surface, file, byte)?, name);
        Some(edits.map(|edits| edits.into_iter().map(|one| edit(surface, one)).collect()))
    });
    edits?.unwrap_or_else(|| Err("There is no tool's name here.".to_owned()))
}

pub fn completions(files: &[File], options: &Options, cursor: &Cursor) -> Result<Vec<Completion>, String> {
    at(files, options, cursor, completion::at).map(Option::unwrap_or_default)
}

/// For a finding of `rule` that starts at the cursor.
pub fn silencers(files: &[File], options: &Options, cursor: &Cursor, rule: &str) -> Result<Option<Silencers>, String> {
    at(files, options, cursor, |surface, file, byte| {
        let inserted = |(byte, text)| edit(surface, (file.at((byte..byte).into()), text));
        Some(Silencers {
            here: silence::here(file, byte, rule).map(inserted),
            in_file: silence::in_file(file, rule).map(inserted),
        })
    })
}
