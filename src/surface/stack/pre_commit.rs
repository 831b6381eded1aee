//! The programs that pre-commit installs. Its revisions are those of their hooks, so they have no version here.

use super::range::Dialect;
use super::{Manifest, Standing};
use crate::syntax::yaml;
use crate::text::Span;

pub fn hooks(manifest: &mut Manifest) {
    let Ok(root) = yaml::parse_within(manifest.text, Span::new(0, manifest.text.len())) else { return };
    manifest.is_for_development = true;
    for id in
        root.items_of("repos").iter().flat_map(|repo| repo.items_of("hooks")).filter_map(|hook| hook.string_of("id"))
    {
        manifest.add(Standing::Dependency, id.text, Dialect::Exact, "", id.span);
    }
}
