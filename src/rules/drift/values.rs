//! What the findings about values share: both sides in the message, and a fix that writes the true one.

use crate::drift::pipeline::{Candidate, Kind};
use crate::rules::Diagnostic;
use crate::rules::prelude::*;
use crate::surface::Place;
use crate::text::paths::file_name;

/// "package.json:31".
pub fn shown(project: &Project, place: Place) -> String {
    let file = &project.files[place.file];
    if file.is_virtual { "the server".to_owned() } else { format!("{}:{}", file.path, file.line_of(place.span)) }
}

/// The message is "AGENTS.md says `said`; package.json:31 `truth`." Either side may be the wrong one, so the fix is unsafe.
pub fn report<'f, K: Kind>(
    Page { project, file, .. }: Page,
    findings: &'f mut Findings,
    Candidate { mention, truth: place, judgement, .. }: &Candidate<K>,
    (said, truth): (&str, &str),
    mended: Option<&str>,
) -> &'f mut Diagnostic {
    let place = place.unwrap_or(mention.place());
    let message = format!("{} says {said}; {} {truth}.", code(file_name(file.path)), shown(project, place));
    let help = mended.map_or_else(
        || "Correct whichever is wrong.".to_owned(),
        |text| format!("Write {}, or change the project if the text is right.", code(text)),
    );
    let finding =
        findings.add(mention.place(), message, help).subject(&mention.name).related(place, "The project has it here.");
    finding.suggestions.extend(mended.map(str::to_owned));
    finding.replace(mended, false).judged(judgement)
}
