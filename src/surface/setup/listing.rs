//! The list of skills, or of subagents, that a client shows the model.

use std::borrow::Cow;

use rustc_hash::FxHashSet;

use super::loaders::Loader;
use super::own_limits;
use crate::surface::kind::FileKind;
use crate::surface::{Place, Surface, SurfaceFile};
use crate::syntax::Value;
use crate::syntax::markdown::BlockKind;
use crate::text::Span;
use crate::text::paths::{self, file_name, parent};
use crate::text::prose::line_around;

/// Where a file lies, and where it is linked to.
fn locations<'a>(surface: &Surface, file: &SurfaceFile<'a>) -> impl Iterator<Item = Cow<'a, str>> {
    [Cow::Borrowed(file.path)].into_iter().chain(surface.tree.aliases(file.path).into_iter().map(Cow::Owned))
}

pub fn lies_in(surface: &Surface, file: &SurfaceFile, folder: &str) -> bool {
    locations(surface, file).any(|path| paths::is_within(&path, folder))
}

pub struct Line {
    pub place: Place,
    pub text: String,
}

/// One line for each skill, command or subagent in `folders` that the model may start.
pub fn lines(surface: &Surface, loader: &Loader, folders: &[&str]) -> Vec<Line> {
    lines_where(surface, loader, |file| {
        let holds = |folder: &&str, path: &str| match file.kind == FileKind::Skill && !loader.finds_nested_skills {
            true => parent(parent(path)) == *folder,
            false => paths::is_within(path, folder),
        };
        locations(surface, file).any(|path| folders.iter().any(|folder| holds(folder, &path)))
    })
}

pub fn lines_where(surface: &Surface, loader: &Loader, is_there: impl Fn(&SurfaceFile) -> bool) -> Vec<Line> {
    use FileKind::{Command, OtherAgent, Skill, Subagent};
    let is_found = |file: &&SurfaceFile| matches!(file.kind, Skill | Command | Subagent | OtherAgent) && is_there(file);
    let length = own_limits::skill_description(surface, loader.client).unwrap_or(loader.description);
    let mut names = FxHashSet::default();
    let line = |file: &SurfaceFile| {
        let fields = file.frontmatter().map(|frontmatter| &frontmatter.fields);
        let field = |key| fields.and_then(|fields| fields.get(key)).and_then(Value::scalar);
        let is_agent = matches!(file.kind, Subagent | OtherAgent);
        let is_manual = matches!(field("disable-model-invocation"), Some("true" | "yes" | "on" | "1"));
        let own_name = if file.kind == Skill { file_name(parent(file.path)) } else { paths::stem(file.path) };
        let name = field("name").unwrap_or(own_name);
        let description = field("description").or_else(|| (!is_agent).then(|| first_paragraph(file)))?;
        let whole = format!("{} {}", description.trim(), field("when_to_use").unwrap_or_default());
        let shown: String = whole.trim().chars().take(if is_agent { usize::MAX } else { length }).collect();
        let span = fields.and_then(|fields| fields.member("description")).map(|member| member.key_span);
        let place = file.at(span.unwrap_or_else(|| line_around(file.text, Span::default())));
        (!is_manual && names.insert(name.to_owned())).then(|| Line { place, text: format!("- {name}: {shown}\n") })
    };
    surface.files.iter().filter(is_found).filter_map(line).collect()
}

/// It stands in for a missing description.
fn first_paragraph<'a>(file: &SurfaceFile<'a>) -> &'a str {
    let paragraph = file.document().blocks.iter().find(|block| matches!(block.kind, BlockKind::Paragraph));
    paragraph.map_or("", |block| block.span.slice(file.text))
}

pub fn characters(lines: &[Line]) -> usize {
    lines.iter().map(|line| line.text.chars().count()).sum()
}
