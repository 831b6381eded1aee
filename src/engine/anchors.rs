//! A fix in a heading changes its anchor. The links to it change with it.

use crate::drift::Project;
use crate::rules::Replacement;
use crate::surface::anchors::slug;
use crate::surface::{Place, SurfaceFile};
use crate::syntax::markdown::{BlockKind, InlineKind};
use crate::text::Span;
use crate::text::paths::{self, parent};

/// The part of each link's destination after `#`, where the link leads to `page`.
fn fragments<'s>(file: &'s SurfaceFile, page: &'s str) -> impl Iterator<Item = &'s str> {
    let inlines = (file.kind.is_markdown() && file.text.contains('#')).then(|| &file.document().inlines);
    let links = inlines.into_iter().flatten().filter(|inline| inline.kind == InlineKind::Link);
    links.filter_map(move |link| {
        let (path, fragment) = link.span.slice(file.text).split_once('#')?;
        let base = if path.starts_with('/') { "" } else { parent(file.path) };
        let target = paths::join(base, paths::percent_decode(path.trim_start_matches('/')).as_ref())?;
        let is_meant = if path.is_empty() { file.path == page } else { target == page };
        is_meant.then_some(fragment)
    })
}

fn renamed_heading(page: &SurfaceFile, fix: &Replacement) -> Option<Span> {
    let blocks = page.kind.is_markdown().then(|| &page.document().blocks).into_iter().flatten();
    let mut headings = blocks.filter(|block| matches!(block.kind, BlockKind::Heading(_))).map(|block| block.span);
    headings
        .find(|heading| heading.contains(fix.place.span))
        .filter(|_| slug(fix.place.span.slice(page.text)) != slug(&fix.text))
}

pub fn is_changed(project: &Project, fix: &Replacement) -> bool {
    renamed_heading(&project.files[fix.place.file], fix).is_some()
}

/// The edits that keep the links working. Each is of the renamed part alone, so two fixes in one heading both apply.
pub fn edits(project: &Project, fix: &Replacement) -> Vec<(Place, String)> {
    let page = &project.files[fix.place.file];
    let Some(heading) = renamed_heading(page, fix) else { return Vec::new() };
    let anchor = slug(heading.slice(page.text));
    let start = slug(&page.text[heading.start()..fix.place.span.start()]).len();
    let old_part = Span::new(start, start + slug(fix.place.span.slice(page.text)).len());
    // The second heading of one text gets `-1`.
    let is_its = |fragment: &&str| {
        let number = fragment.strip_prefix(&anchor);
        number.is_some_and(|rest| rest.is_empty() || rest.strip_prefix('-').is_some_and(|n| n.parse::<u8>().is_ok()))
    };
    let links = project.linted_files().flat_map(|file| {
        fragments(file, page.path).filter(is_its).map(move |fragment| file.place_of(old_part.slice(fragment)))
    });
    links.map(|place| (place, slug(&fix.text))).collect()
}
