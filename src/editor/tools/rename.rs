//! Gives a tool another name, in its definition and in every mention.

use super::mentions;
use super::subject::Subject;
use crate::drift::Project;
use crate::drift::kinds::retired::is_quoted;
use crate::engine::anchors;
use crate::rules::Replacement;
use crate::surface::Place;
use crate::syntax::source::is_tool_name;
use crate::text::phrase::code;
use crate::text::sanitize::sanitize;

/// The string that names the tool. An `Err` says why there is none to edit.
pub fn literal(project: &Project, subject: &Subject) -> Result<Place, String> {
    let refusal = |reason: &str| Err(sanitize(&format!("{} {reason}.", code(subject.name))));
    let [offer] = &subject.offers[..] else {
        return refusal("is a tool of several servers; rename it at its definition");
    };
    let (catalogue, place) = (&project.catalogues[offer.catalogue], offer.definition.place());
    let file = &project.files[place.file];
    if offer.definition.definition.is_none() && (file.is_virtual || catalogue.is_snapshot) {
        return refusal("is known only from what its server listed, and is not defined in this project");
    }
    if place.span.slice(file.text) != subject.name || !is_quoted(file.text, place.span) {
        return refusal(
            "is not named by a plain string in its definition; rename it there, and mend what is then reported",
        );
    }
    Ok(place)
}

pub fn edits<'a>(project: &Project<'_, 'a>, subject: &Subject<'a>, name: &str) -> Result<Vec<(Place, String)>, String> {
    let definition = literal(project, subject)?;
    if !is_tool_name(name) {
        return Err("A tool's name has 1 to 128 letters, digits, `_`, `-` or `.`.".to_owned());
    }
    let mut siblings = subject.offers.iter().flat_map(|offer| project.catalogues[offer.catalogue].names());
    if name != subject.name && siblings.any(|sibling| sibling == name) {
        return Err(format!("The server has a tool called {} already.", code(name)));
    }
    let mentions = mentions::of(project, subject).into_iter().filter(|mention| !mention.is_loose);
    let with_anchors = |place: Place| {
        let fix = Replacement { place, text: name.to_owned(), is_safe: false, also: Vec::new() };
        anchors::edits(project, &fix).into_iter().chain([(place, fix.text)])
    };
    let mut edits: Vec<_> = mentions.map(|mention| mention.place).chain([definition]).flat_map(with_anchors).collect();
    edits.sort_by_key(|(place, _)| project.files.order(*place));
    edits.dedup();
    Ok(edits)
}
