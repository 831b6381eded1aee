//! Another file of the project, or one of its sections.

use super::Obstacle;
use crate::drift::pipeline::Page;
use crate::surface::markers::{Generated, Topic};
use crate::surface::tree::Presence;
use crate::surface::{Place, SurfaceFile};
use crate::syntax::markdown::InlineKind;
use crate::text::order::distinct;
use crate::text::paths::{self, extension, parent};
use crate::text::phrase::{code, did_you_mean};
use crate::text::prose::line_start;
use crate::text::{Span, names, secrets};

const MAX_DEPTH: usize = 8;

/// From the page's folder, or with a leading slash from the root.
fn resolved(page: Page, written: &str) -> Result<String, Obstacle> {
    let base = if written.starts_with('/') { "" } else { parent(page.file.path) };
    let inside =
        paths::join(base, &paths::normalise(written)).filter(|_| !written.contains(':') && !written.starts_with('~'));
    let path = inside.ok_or_else(|| Obstacle::Fault(format!("{} lies outside the project.", code(written))))?;
    let tree = page.project.tree;
    match tree.presence(&path) {
        _ if path.is_empty()
            || tree.has_folder(&path)
            || tree.real_path(&path).is_some_and(|real| tree.has_file(&real)) =>
        {
            Ok(path)
        }
        _ if !tree.is_listed => Err(Obstacle::Unknown(format!("{} is not among the files.", code(written)))),
        Presence::Absent if !tree.is_ignored(&path) => Err(Obstacle::Fault(format!("{} is not there.", code(written)))),
        _ => Err(Obstacle::Fault(format!(
            "{} is no part of the project: git ignores it, or it leads outside.",
            code(written)
        ))),
    }
}

/// The one that the setting `path` names.
pub fn folder(page: Page, passage: &Generated) -> Result<Option<String>, Obstacle> {
    passage.setting("path").map(|written| resolved(page, written)).transpose()
}

/// What stands under a heading, up to the next of its level.
fn section(file: &SurfaceFile, anchor: &str) -> Result<Span, Obstacle> {
    let (anchors, blocks) = (file.anchors(), &file.document().blocks);
    let heading = anchors.scope.facts.iter().find(|fact| fact.name == anchor).and_then(|fact| {
        blocks.iter().position(|block| block.heading_level().is_some() && block.span.contains(fact.span))
    });
    let Some(heading) = heading else {
        let near = names::closest(anchor, anchors.scope.facts.iter().map(|fact| &*fact.name));
        return Err(Obstacle::Fault(format!(
            "{} has no heading for {}.{}",
            code(file.path),
            code(anchor),
            did_you_mean(near)
        )));
    };
    let end = file.document().section_end(file.text, heading);
    let lines = &file.text[line_start(file.text, blocks[heading].span.start())..end];
    // A heading without `#` has a line under it.
    let own: usize = lines
        .split_inclusive('\n')
        .take(if lines.trim_start().starts_with(['#', '<']) { 1 } else { 2 })
        .map(str::len)
        .sum();
    Ok(Span::of(&lines[own..], file.text))
}

fn target(page: Page, passage: &Generated) -> Result<Place, Obstacle> {
    let written = passage.setting("path").unwrap_or_default();
    let (name, anchor) = written.split_once('#').map_or((written, None), |(name, anchor)| (name, Some(anchor)));
    let path = if name.is_empty() { page.file.path.to_owned() } else { resolved(page, name)? };
    if !page.project.tree.real_path(&path).is_some_and(|real| page.project.tree.has_file(&real)) {
        return Err(Obstacle::Fault(format!("{} is a folder.", code(name))));
    }
    let file =
        page.project.other(&path).ok_or_else(|| Obstacle::Unknown(format!("{} could not be read.", code(name))))?;
    Ok(file.at(match anchor {
        Some(anchor) if file.kind.is_markdown() => section(file, anchor)?,
        Some(_) => return Err(Obstacle::Fault(format!("{} is not Markdown, and has no sections.", code(name)))),
        None => Span::new(file.frontmatter().map_or(0, |frontmatter| frontmatter.body_start), file.text.len()),
    }))
}

/// Follows the passages that the included text has itself. `way` has the markers that led here.
fn refuse_circle(page: Page, included: Place, way: &mut Vec<Place>, cleared: &mut Vec<Place>) -> Result<(), Obstacle> {
    let (project, file) = (page.project, &page.project.files[included.file]);
    let chain = |way: &[Place]| {
        way.iter().chain([&included]).map(|one| code(project.files[one.file].path)).collect::<Vec<_>>().join(" → ")
    };
    let overlaps = |marker: &Place| {
        marker.file == included.file
            && marker.span.start() < included.span.end()
            && included.span.start() < marker.span.end()
    };
    if way.iter().any(overlaps) {
        return Err(Obstacle::Fault(format!("The text includes itself: {}.", chain(way))));
    } else if way.len() > MAX_DEPTH {
        return Err(Obstacle::Fault(format!("Includes nest more than {MAX_DEPTH} deep: {}.", chain(way))));
    }
    for inner in
        file.markers().passages.iter().filter(|one| one.topic == Topic::Include && included.span.contains(one.opening))
    {
        let Some(next) = target(project.page(file), inner).ok().filter(|next| !cleared.contains(next)) else {
            continue;
        };
        way.push(file.at(inner.whole()));
        refuse_circle(page, next, way, cleared)?;
        way.pop();
    }
    cleared.push(included);
    Ok(())
}

/// The text that a passage includes.
fn source(page: Page, passage: &Generated) -> Result<Place, Obstacle> {
    let included = target(page, passage)?;
    refuse_circle(page, included, &mut vec![page.file.at(passage.whole())], &mut Vec::new())?;
    Ok(included)
}

/// A link of `file`, as it must be written in the page.
fn rebased(page: Page, file: &SurfaceFile, destination: &str) -> Option<String> {
    let (path, rest) = destination.split_at(destination.find(['#', '?']).unwrap_or(destination.len()));
    let is_relative = !path.starts_with(['/', '$', '{']) && !path.contains(':') && file.id != page.file.id;
    let full = if path.is_empty() { paths::percent_encode(file.path) } else { paths::join(parent(file.path), path)? };
    let is_moved = path.is_empty() || parent(file.path) != parent(page.file.path);
    let slash = if path.ends_with('/') { "/" } else { "" };
    let way = Some(paths::relative(parent(page.file.path), &full)).filter(|way| !way.is_empty());
    (is_relative && is_moved).then(|| format!("{}{slash}{rest}", way.as_deref().unwrap_or(".").trim_end_matches('/')))
}

/// Without its own markers, and with links that work from the page.
fn markdown(page: Page, file: &SurfaceFile, part: Span) -> String {
    let document = file.document();
    let links = document
        .inlines
        .iter()
        .filter(|one| matches!(one.kind, InlineKind::Link | InlineKind::Image))
        .map(|one| one.span);
    let tags = document.attributes(file.text).into_iter().filter(|one| matches!(one.key, "href" | "src"));
    let links = links.chain(tags.map(|one| Span::of(one.value, file.text)));
    let mut edits: Vec<(Span, String)> =
        links.filter_map(|span| Some((span, rebased(page, file, span.slice(file.text))?))).collect();
    for passage in &file.markers().passages {
        for marker in [passage.opening, passage.closing] {
            let after = &file.text[marker.end()..part.end().max(marker.end())];
            let blank = if passage.topic == Topic::ToolCount {
                0
            } else {
                after.len() - after.trim_start_matches(['\r', '\n']).len()
            };
            edits.push((Span::new(marker.start(), marker.end() + blank), String::new()));
        }
    }
    let (mut text, mut copied) = (String::new(), part.start());
    for (span, replacement) in distinct(edits).into_iter().filter(|(span, _)| part.contains(*span)) {
        text.extend([&file.text[copied..span.start().max(copied)], &replacement]);
        copied = span.end().max(copied);
    }
    text + &file.text[copied..part.end()]
}

pub fn text(page: Page, passage: &Generated) -> Result<String, Obstacle> {
    let included = source(page, passage)?;
    let file = &page.project.files[included.file];
    let text = if file.kind.is_markdown() { markdown(page, file, included.span) } else { file.text.to_owned() };
    let text = secrets::mask(text.trim_start_matches(['\u{feff}', '\r', '\n']).trim_end()).replace("\r\n", "\n");
    if file.kind.is_markdown() {
        return Ok(text);
    }
    let longest = text.split(|c| c != '`').map(str::len).max().unwrap_or_default();
    let (fence, language) =
        ("`".repeat(longest.max(2) + 1), extension(file.path).replace(|c: char| !c.is_alphanumeric(), ""));
    Ok(format!("{fence}{language}\n{text}\n{fence}"))
}
