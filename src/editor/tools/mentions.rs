//! Every place that names one tool. A rule needs only the places that claim a tool; a rename must miss none.

use rustc_hash::FxHashSet;

use super::subject::{Offer, Subject, meant};
use crate::drift::Project;
use crate::drift::kinds::retired::{is_coined, is_in_path, is_quoted, may_mention, mention_at};
use crate::drift::mention::Form;
use crate::engine::twins::Views;
use crate::surface::kind::FileKind;
use crate::surface::{Place, SurfaceFile};
use crate::text::occurrences::occurrences;
use crate::text::order::distinct;
use crate::text::{Span, names};

pub struct Mention {
    pub place: Place,
    /// It may as well be of another server's tool, or it stands in a record, where the old name stays right.
    pub is_loose: bool,
}

/// In the order of the files and their text.
pub fn of<'a>(project: &Project<'_, 'a>, subject: &Subject<'a>) -> Vec<Mention> {
    let views = Views::new(project);
    let definitions: FxHashSet<Place> = project.defined_tools().map(|tool| tool.place()).collect();
    let snapshots: FxHashSet<_> =
        project.catalogues.iter().filter(|one| one.is_snapshot).map(|one| one.place.file).collect();
    let is_subject =
        |offer: &Offer| subject.offers.iter().any(|own| own.definition.place() == offer.definition.place());
    let files = project.files.iter().filter(|file| !file.is_virtual && !snapshots.contains(&file.id));
    let places = files.flat_map(|file| in_file(project, file, subject.name).into_iter().map(|span| file.at(span)));
    let mention = |place: Place| {
        let (offers, file) = (meant(project, &views, place, subject.name), &project.files[place.file]);
        let is_loose = !offers.iter().all(is_subject) || (file.kind.is_markdown() && file.is_record());
        offers.iter().any(is_subject).then_some(Mention { place, is_loose })
    };
    places.filter(|place| !definitions.contains(place)).filter_map(mention).collect()
}

/// Where a file has `name` as a tool's name, whichever server's.
pub fn in_file<'a>(project: &Project<'_, 'a>, file: &SurfaceFile<'a>, name: &str) -> Vec<Span> {
    let written = occurrences(file.text, name);
    let mut spans: Vec<Span> = if may_mention(file.kind) {
        let coined = written.filter(|span| is_coined(name) && mention_at(file, *span).is_some());
        coined.chain(claimed(project, file, name)).collect()
    } else if file.kind == FileKind::Catalogue {
        claimed(project, file, name)
    } else {
        written.filter(|span| is_string_in_code(file.text, *span)).collect()
    };
    if file.kind.is_markdown() && names::split(name).len() > 1 {
        spans.extend(occurrences(file.text, name).filter(|span| is_quoted(file.text, *span)));
    }
    if file.text.contains(name) {
        spans.extend(described(project, file, name));
    }
    distinct(spans)
}

/// An ordinary word in a sentence or a program is no mention.
fn claimed(project: &Project, file: &SurfaceFile, name: &str) -> Vec<Span> {
    let mentions = project.claims_in(file).iter().map(|claim| &claim.mention);
    let named = mentions.filter(|mention| mention.name == name).filter(|mention| {
        names::split(name).len() > 1
            || mention.detail.qualifier.is_some()
            || !matches!(mention.form, Form::Prose | Form::Fenced)
    });
    named.map(|mention| mention.span).collect()
}

/// In what the file's tools tell the model.
fn described<'a>(project: &Project<'_, 'a>, file: &SurfaceFile<'a>, name: &str) -> Vec<Span> {
    let mut spans = Vec::new();
    for catalogue in project.linted_catalogues().filter(|one| one.tools.iter().any(|tool| tool.file == file.id)) {
        catalogue.each_text(&mut |holder, _, text| {
            let is_named = |span: &Span| {
                (names::split(name).len() > 1 || is_quoted(text.text, *span)) && !is_in_path(text.text, *span)
            };
            let named = occurrences(text.text, name).filter(|span| holder == file.id && is_named(span));
            // A text that is put together elsewhere cannot be traced to its place.
            let traced = named.map(|span| text.locate(span.slice(text.text), file.text));
            spans.extend(traced.filter(|span| span.slice(file.text) == name));
        });
    }
    spans
}

/// A whole string, as in a dispatch, an allow-list or a test. A function of the same name is not the tool.
fn is_string_in_code(text: &str, span: Span) -> bool {
    /// Enough for a call that is broken over a few lines.
    const LEAD_BYTES: usize = 60;
    let head = &text[..span.start()];
    let word_before = head.rsplit(|c: char| !c.is_ascii_alphanumeric() && !"_-".contains(c)).next().unwrap_or_default();
    if word_before.starts_with("mcp__") {
        return true;
    }
    // Python lists a module's own functions as strings.
    let is_exported = head.rfind("__all__").is_some_and(|at| !head[at..].contains([']', ')']));
    let lead = head[head.ceil_char_boundary(head.len().saturating_sub(LEAD_BYTES))..].to_ascii_lowercase();
    let last_line = lead.rsplit('\n').next().unwrap_or_default().trim_end_matches(['"', '\'', '`', ' ']);
    let is_about_tools =
        lead.contains("tool") || ["case", "name ==", "name ==="].iter().any(|end| last_line.ends_with(end));
    is_quoted(text, span) && !is_exported && (names::split(span.slice(text)).len() > 1 || is_about_tools)
}
