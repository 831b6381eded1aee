//! composer.json.

use super::range::Dialect;
use super::{Manifest, Standing};
use crate::syntax::json;

pub fn package(manifest: &mut Manifest) {
    let Ok(root) = json::parse(manifest.text) else { return };
    manifest.add_table(Dialect::Composer, root.get("require"));
    manifest.is_for_development = true;
    manifest.add_table(Dialect::Composer, root.get("require-dev"));
    manifest.found.retain(|one| !one.name.starts_with("ext-"));
    manifest.found.iter_mut().filter(|one| one.name == "php").for_each(|one| one.standing = Standing::Runtime);
}
