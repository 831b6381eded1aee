//! Chart.yaml. A manual tells its readers which version of the project's own chart to install.

use super::range::Dialect;
use super::{Manifest, Standing};
use crate::syntax::yaml;
use crate::text::Span;

pub fn chart(manifest: &mut Manifest) {
    let Ok(root) = yaml::parse_within(manifest.text, Span::new(0, manifest.text.len())) else { return };
    let name = format!("{} chart", root.str_of("name").unwrap_or_default());
    manifest.add_value(Standing::Dependency, &name, Dialect::Exact, root.get("version"));
}
