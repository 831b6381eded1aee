//! Retired names in what a server tells the model: descriptions and instructions.

use super::{is_coined, is_in_path, is_quoted, occurrences, parameter, tool};
use crate::drift::context::Context;
use crate::drift::cues;
use crate::surface::change::{RetiredParameter, RetiredTool};
use crate::surface::{FileId, Place, Surface};
use crate::text::{Span, Str};

/// An old name in the text of `owner`, which is empty for the instructions.
pub struct Leftover<'s, 'a, T> {
    pub place: Place,
    pub owner: &'a str,
    pub retired: &'s T,
}

/// The places of a name in a text, unless the text is new and may tell of the change.
fn places(surface: &Surface, file: FileId, text: Str, name: &str) -> Vec<Place> {
    let is_claim = |span: &Span| {
        let around = Context::in_text(text.text, Span::new(0, text.text.len()), *span, *span);
        (is_coined(name) || is_quoted(text.text, *span))
            && !is_in_path(text.text, *span)
            && !cues::GONE.is_beside(&around)
    };
    let located =
        occurrences(text.text, name).filter(is_claim).map(|span| surface.locate(file, text, span.slice(text.text)));
    located.filter(|place| surface.changes().is_some_and(|changes| changes.keeps(surface, *place))).collect()
}

fn each_text<'a>(surface: &Surface<'a>, visit: &mut dyn FnMut(FileId, &'a str, Str<'a>)) {
    let catalogues = surface.linted_catalogues().filter(|one| !one.is_snapshot && surface.retired().is_some());
    catalogues.for_each(|catalogue| catalogue.each_text(visit));
}

pub fn tools<'s, 'a>(surface: &'s Surface<'a>) -> Vec<Leftover<'s, 'a, RetiredTool<'a>>> {
    let is_a_term =
        |name| surface.served().vocabulary.has_other_term(name) || surface.served().vocabulary.has_parameter(name);
    let names = surface.retired().into_iter().flat_map(|retired| retired.tools.keys().copied());
    let mut gone: Vec<_> =
        names.filter(|name| !is_a_term(name)).filter_map(|name| tool::unserved(surface, name)).collect();
    gone.retain(|retired| !tool::may_live_on(surface, retired));
    let mut found = Vec::new();
    each_text(surface, &mut |file, owner, text| {
        for &retired in gone.iter().filter(|retired| tool::is_for(retired, &surface.files[file])) {
            found.extend(places(surface, file, text, retired.name).into_iter().map(|place| Leftover {
                place,
                owner,
                retired,
            }));
        }
    });
    found
}

/// In their own tool's texts.
pub fn parameters<'s, 'a>(surface: &'s Surface<'a>) -> Vec<Leftover<'s, 'a, RetiredParameter<'a>>> {
    let mut found = Vec::new();
    each_text(surface, &mut |file, owner, text| {
        let names = surface.retired().into_iter().flat_map(|retired| retired.parameters.keys());
        for retired in names.flat_map(|name| parameter::called(surface, name)).filter(|one| one.tool.name() == owner) {
            found.extend(places(surface, file, text, retired.name).into_iter().map(|place| Leftover {
                place,
                owner,
                retired,
            }));
        }
    });
    found
}
