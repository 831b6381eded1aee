//! The files for which a rule is loaded.

use crate::surface::SurfaceFile;
use crate::surface::kind::{FileKind, is_rule};
use crate::syntax::Value;
use crate::text::Str;

/// Each pattern of a rule's `paths`, `globs` or `applyTo`, with the string that it is part of.
pub fn patterns<'a>(file: &SurfaceFile<'a>) -> Vec<(Str<'a>, &'a str)> {
    let keys: &[&str] = match file.kind {
        FileKind::CursorRule => &["globs"],
        FileKind::CopilotInstructions => &["applyTo"],
        FileKind::Instructions if is_rule(file.path) => &["paths", "globs"],
        FileKind::Skill => &["paths"],
        _ => &[],
    };
    let Some(value) = file.frontmatter().and_then(|frontmatter| frontmatter.fields.first_of(keys)) else {
        return Vec::new();
    };
    let strings = value.items().iter().chain([value]).filter_map(Value::string);
    strings.flat_map(|string| split(string.text).map(move |pattern| (string, pattern))).collect()
}

/// At the commas outside braces.
fn split(list: &str) -> impl Iterator<Item = &str> {
    // A list that is no valid YAML arrives as it was written.
    let list = list.strip_prefix('[').and_then(|rest| rest.strip_suffix(']')).unwrap_or(list);
    let mut depth = 0usize;
    let parts = list.split(move |c| {
        depth = (depth + usize::from(c == '{')).saturating_sub(usize::from(c == '}'));
        c == '\n' || (c == ',' && depth == 0)
    });
    parts.map(|part| part.trim_start_matches("- ").trim().trim_matches(['"', '\''])).filter(|part| !part.is_empty())
}

/// Whether a rule says that it is loaded whatever the files are.
pub fn is_always_on(file: &SurfaceFile) -> bool {
    let says =
        |key, wanted| file.frontmatter().and_then(|frontmatter| frontmatter.fields.get(key)?.scalar()) == Some(wanted);
    says("alwaysApply", "true") || says("trigger", "always_on")
}
