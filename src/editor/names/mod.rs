//! What an editor is told about any other name: a task, an anchor, a skill, a word of a command, or a name in the code.

pub mod completion;
pub mod rename;

use crate::drift::Project;
use crate::drift::kinds::{self, InScope};
use crate::drift::pipeline::{Declarer, Offer};
use crate::surface::{Place, SurfaceFile};
use crate::text::markup::code;
use crate::text::order::distinct;
use crate::text::prose::line_around;
use crate::text::{Span, secrets};

const MAX_SHOWN: usize = 5;
const MAX_LINE_BYTES: usize = 200;

pub struct Name {
    /// As pages write it.
    pub text: String,
    /// In the file of the cursor.
    pub span: Span,
    pub declarer: Declarer,
    /// Only a name in the code may have none.
    pub declarations: Vec<Place>,
}

fn in_scope<'a>(project: &Project<'_, 'a>, file: &SurfaceFile<'a>, is_wanted: &dyn Fn(Span) -> bool) -> Vec<InScope> {
    kinds::ALL.iter().flat_map(|row| (row.in_scope)(project.page(file), is_wanted)).collect()
}

/// Clients ignore the case of an anchor.
fn declarations(one: &InScope, name: &str) -> Vec<Place> {
    let is_it =
        |offer: &&Offer| offer.name == name || (one.declarer == Declarer::Heading && offer.name == name.to_lowercase());
    let mut places: Vec<Place> = one.offers.iter().filter(is_it).map(|offer| offer.place).collect();
    // A runner takes the nearest file's.
    places.truncate(if one.declarer == Declarer::Task { 1 } else { usize::MAX });
    places
}

impl Name {
    pub fn at<'a>(project: &Project<'_, 'a>, file: &SurfaceFile<'a>, byte: usize) -> Option<Self> {
        let holds_cursor = |span: Span| (span.start()..=span.end()).contains(&byte);
        let named = in_scope(project, file, &holds_cursor).into_iter().map(|one| {
            let text = one.span.slice(file.text);
            Self {
                text: text.to_owned(),
                span: one.span,
                declarer: one.declarer,
                declarations: declarations(&one, text),
            }
        });
        let (declared, others): (Vec<_>, Vec<_>) = named.partition(|name| !name.declarations.is_empty());
        let in_code =
            others.into_iter().find(|name| name.declarer == Declarer::Code && !project.code().lacks(&name.text));
        declared.into_iter().next().or_else(|| Self::declared_at(project, file, byte)).or(in_code)
    }

    /// One that some page names. A name in the code is left to its language's own server.
    fn declared_at<'a>(project: &Project<'_, 'a>, file: &SurfaceFile<'a>, byte: usize) -> Option<Self> {
        let line = file.lines().line_at(byte).slice(file.text);
        let heading = file.kind.is_markdown().then(|| file.anchors());
        let anchor = heading
            .as_ref()
            .and_then(|all| all.scope.facts.iter().find(|fact| (fact.span.start()..=fact.span.end()).contains(&byte)));
        let is_part = |c: char| c.is_alphanumeric() || "-_:".contains(c);
        let (head, tail) = line.split_at(byte.checked_sub(Span::of(line, file.text).start())?.min(line.len()));
        let word = line[head.trim_end_matches(is_part).len()..line.len() - tail.trim_start_matches(is_part).len()]
            .trim_matches(['-', ':']);
        let sought = anchor.map_or(word, |fact| &fact.name);
        let pages = project
            .files
            .iter()
            .filter(|page| sought.len() > 1 && page.kind.is_markdown() && page.text.contains(sought));
        pages.into_iter().find_map(|page| {
            let all = in_scope(project, page, &|span| span.slice(page.text).trim_start_matches('-') == sought);
            all.iter().filter(|one| one.declarer != Declarer::Code).find_map(|one| {
                let text = one.span.slice(page.text);
                let is_here =
                    |place: &Place| place.file == file.id && (place.span.start()..=place.span.end()).contains(&byte);
                let place = declarations(one, text).into_iter().find(is_here)?;
                Some(Self {
                    text: text.to_owned(),
                    span: place.span,
                    declarer: one.declarer,
                    declarations: vec![place],
                })
            })
        })
    }

    /// The places in pages and hooks that mean the same declaration, in their order.
    pub fn mentions(&self, project: &Project) -> Vec<Place> {
        let is_same =
            |one: &InScope| declarations(one, &self.text).iter().any(|place| self.declarations.contains(place));
        let files = project.files.iter().filter(|file| file.text.contains(&self.text));
        let each = files.flat_map(|file| {
            let all = in_scope(project, file, &|span| span.slice(file.text) == self.text);
            distinct(all.into_iter().filter(is_same).map(|one| one.span)).into_iter().map(|span| file.at(span))
        });
        each.collect()
    }

    pub fn card(&self, project: &Project) -> String {
        let cards: Vec<String> = self.declarations.iter().take(MAX_SHOWN).map(|place| card(project, *place)).collect();
        cards.join("\n\n")
    }
}

/// The line of a declaration, and where it is. For a skill, its description says more.
fn card(project: &Project, place: Place) -> String {
    let file = &project.files[place.file];
    let description = file
        .frontmatter()
        .filter(|head| place.span.start() < head.body_start)
        .and_then(|head| head.fields.str_of("description"));
    let line = secrets::mask(description.unwrap_or(line_around(file.text, place.span).slice(file.text)).trim());
    let (shown, number) =
        (&line[..line.floor_char_boundary(MAX_LINE_BYTES)], file.lines().range(place.span).start.line);
    format!("{}\n\nin {}", code(shown), code(&format!("{}:{number}", file.path)))
}
