//! Whether a project has any set-up. A host asks this first, since only the full build checks it.

use super::is_part;
use crate::surface::kind::FileKind;
use crate::surface::tree::Tree;
use crate::syntax::frontmatter;
use crate::text::long_contains;

/// The keys of frontmatter that a rule of the set-up reads.
const KEYS: &[&str] =
    &["hooks", "model", "tools", "allowed-tools", "disallowedTools", "disallowed-tools", "paths", "globs", "applyTo"];

/// Characters. No client cuts a shorter listing of skills, unless its settings say so.
const SHORTEST_CUT_LISTING: usize = 8000;

/// False only if no rule of the set-up could find anything in these files, each a path and its text.
pub fn may_be_in(files: &mut dyn Iterator<Item = (&str, &str)>) -> bool {
    let (no_tree, mut longest_listing) = (Tree::new(None, &[]), 0);
    for (path, text) in files.filter(|(path, _)| is_part(path)) {
        if !FileKind::of_path(path, &no_tree).is_markdown() || long_contains(text, "CLAUDE_PLUGIN_ROOT") {
            return true;
        }
        let matter = frontmatter::parse(text);
        // With no description, a paragraph of the body is listed.
        let described = matter.as_ref().filter(|matter| matter.fields.str_of("description").is_some());
        longest_listing += path.len() + described.map_or(text.len(), |matter| matter.body_start);
        if longest_listing > SHORTEST_CUT_LISTING || matter.is_some_and(|matter| matter.fields.first_of(KEYS).is_some())
        {
            return true;
        }
    }
    false
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::api::Options;
    use crate::surface::setup::loaders::{DEFAULT_WINDOW, LOADERS};
    use crate::surface::with_surface;

    #[test]
    fn no_client_cuts_a_shorter_listing() {
        let least = with_surface(&[], &Options::default(), |surface| {
            LOADERS.iter().map(|loader| loader.listing_budget(surface, DEFAULT_WINDOW)).min()
        });
        assert_eq!(least, Ok(Some(SHORTEST_CUT_LISTING)));
    }
}
