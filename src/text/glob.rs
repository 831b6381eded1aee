/// Alternatives multiply, so a pattern with more groups than this could take exponential time.
const MAX_BRACE_GROUPS: usize = 6;

pub fn matches(pattern: &str, text: &str) -> bool {
    pattern.matches('{').count() <= MAX_BRACE_GROUPS
        && !pattern.starts_with('!')
        && fast_glob::glob_match(pattern, text)
}

/// Whether a pattern selects a path or a folder above it. As in .gitignore, one without a slash matches at any depth.
pub fn selects(pattern: &str, path: &str) -> bool {
    let pattern = pattern.trim_end_matches('/');
    if !pattern.contains('/') {
        return matches(pattern, path) || path.split('/').any(|segment| matches(pattern, segment));
    }
    let pattern = pattern.trim_start_matches("./").trim_start_matches('/');
    super::paths::ancestors(path).any(|ancestor| !ancestor.is_empty() && matches(pattern, ancestor))
}

/// Whether a list selects a path. The last pattern that matches decides; one with a leading `!` takes the path out.
pub fn any_selects(patterns: &[String], path: &str) -> bool {
    let last = patterns.iter().rfind(|pattern| selects(pattern.strip_prefix('!').unwrap_or(pattern), path));
    last.is_some_and(|pattern| !pattern.starts_with('!'))
}
