use crate::drift::kinds::tool::descriptions::{each_text, judge};
use crate::rules::prelude::*;
use crate::surface::Place;
use crate::surface::catalogue::Shape;
use crate::surface::kind::FileKind;
use crate::surface::served::Vocabulary;
use crate::text::Span;
use crate::text::names::{Difference, compound_words};
use rustc_hash::FxHashSet;

pub static RULE: Rule = Rule {
    id: "AXC-F008",
    name: "description-names-unserved-tool",
    severity: Severity::Warning,
    needs: Needs::Tools,
    tier: None,
    summary: "A description, or the server's instructions, points to a tool that is not served.",
    why: "The model reads these in every session and follows them to the letter, straight into a failed call.",
    limits: "Descriptions are plain text, so a name counts only when it is called a tool, when the reader is told \
        to use it, or when it is near a served name. In a catalogue that may be incomplete, findings are of \
        low confidence.",
    sources: &[sources::WRITING_TOOLS],
    example: Example {
        before: &[(
            "tools.json",
            r#"{"tools": [
  {"name": "list_parcels", "description": "Shows what an account has sent, newest first."},
  {"name": "reroute_parcel", "description": "Changes the address. Get the id from listParcels first."}
]}"#,
        )],
        after: &[(
            "tools.json",
            r#"{"tools": [
  {"name": "list_parcels", "description": "Shows what an account has sent, newest first."},
  {"name": "reroute_parcel", "description": "Changes the address. Get the id from list_parcels first."}
]}"#,
        )],
        options: given::NOTHING,
    },
    check,
};

fn check(surface: &Surface, findings: &mut Findings) {
    let served = surface.served();
    // Several files may hold the tools of one server between them; the lines of a registry do not.
    let is_in_registry = |file: usize| surface.files[file].kind == FileKind::JsonLines;
    let elsewhere: FxHashSet<&str> = surface
        .linted_catalogues()
        .filter(|catalogue| {
            !is_in_registry(catalogue.place.file) && (catalogue.is_served || catalogue.shape == Shape::Source)
        })
        .flat_map(|catalogue| catalogue.names())
        .collect();
    for catalogue in surface.linted_catalogues().filter(|catalogue| !catalogue.is_listing() || catalogue.is_served) {
        let vocabulary = Vocabulary::new(std::iter::once(catalogue));
        // A file with one tool in it is a piece of a catalogue.
        let is_whole = catalogue.is_complete() && (catalogue.is_served || catalogue.tools.len() > 1);
        let mut reported = FxHashSet::default();
        each_text(catalogue, &mut |file, owner, text| {
            let mut tracer = None;
            for word in compound_words(text.text).filter(|word| !vocabulary.has_tool(word)) {
                let Some(pointer) = judge(word, text.text, owner, &vocabulary) else { continue };
                if elsewhere.contains(word) || served.is_known(word) || !reported.insert((owner, word)) {
                    continue;
                }
                let span = tracer
                    .get_or_insert_with(|| text.tracer(surface.files[file].text))
                    .locate(Span::of(word, text.text));
                let whose = if owner.is_empty() {
                    "The server's instructions point".to_owned()
                } else {
                    format!("{} points", code(owner))
                };
                let suggestion = pointer.nearest.map(|(name, _)| name);
                let is_respelling = matches!(pointer.nearest, Some((_, Difference::CaseOrSeparators)));
                let is_sure = pointer.is_sure && is_whole;
                findings
                    .add(
                        Place { file, span },
                        format!("{whose} to {}, which is not served.", code(word)),
                        "Name a served tool, or drop the pointer.",
                    )
                    .tool_named(word)
                    .tool_named(owner)
                    .suggest(suggestion)
                    .replace(
                        suggestion.filter(|_| span.slice(surface.files[file].text) == word),
                        is_sure && is_respelling,
                    )
                    .sure_if(is_sure)
                    .evidence(vec![pointer.evidence.to_owned()]);
            }
        });
    }
}
