use crate::text::{glob, paths};

#[derive(Debug)]
struct Pattern {
    glob: String,
    is_negated: bool,
    is_anchored: bool,
}

#[derive(Debug)]
pub struct Gitignore(Vec<Pattern>);

impl Gitignore {
    pub fn parse(text: &str) -> Self {
        let lines = text.trim_start_matches('\u{feff}').lines().map(str::trim_end);
        let patterns = lines.filter(|line| !line.is_empty() && !line.starts_with('#')).map(|line| {
            // A path that is not there may be a file or a folder, so a closing slash decides nothing.
            let body = line.strip_prefix('!').unwrap_or(line).trim_end_matches('/');
            let glob = body.trim_start_matches('/').replace('{', "\\{").replace('}', "\\}");
            Pattern { glob, is_negated: line.starts_with('!'), is_anchored: body.contains('/') }
        });
        Self(patterns.collect())
    }

    /// Whether the last pattern that matches this very path, relative to the file's folder, ignores it.
    pub fn verdict(&self, path: &str) -> Option<bool> {
        let applies = |pattern: &&Pattern| {
            glob::matches(&pattern.glob, if pattern.is_anchored { path } else { paths::file_name(path) })
        };
        self.0.iter().rfind(applies).map(|pattern| !pattern.is_negated)
    }
}
