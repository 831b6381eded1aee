//! package.json, and the catalogues of pnpm.

use super::range::Dialect;
use super::{Manifest, Standing, at};
use crate::syntax::{json, yaml};
use crate::text::Span;

pub fn package(manifest: &mut Manifest) {
    let Ok(root) = json::parse(manifest.text) else { return };
    for list in ["dependencies", "devDependencies", "optionalDependencies", "peerDependencies"] {
        manifest.is_for_development = list == "devDependencies";
        manifest.add_table(Dialect::Npm, root.get(list));
    }
    manifest.add_table(Dialect::Npm, root.get("catalog").or(at(&root, &["workspaces", "catalog"])));
    for engine in root.members_of("engines") {
        manifest.add_value(Standing::Runtime, &engine.key, Dialect::Npm, Some(&engine.value));
    }
    // It runs on Node all the same, and its dependencies may say on which.
    if at(&root, &["engines", "node"]).is_none() {
        manifest.add(Standing::Runtime, "node", Dialect::Npm, "", root.head());
    }
    for pin in root.members_of("volta") {
        manifest.add_value(Standing::Pin, &pin.key, Dialect::Exact, Some(&pin.value));
    }
    if let Some(pin) = root.string_of("packageManager")
        && let Some((name, version)) = pin.text.split_once('@')
    {
        manifest.add(Standing::Pin, name, Dialect::Exact, version.split('+').next().unwrap_or(version), pin.span);
    }
}

pub fn catalogues(manifest: &mut Manifest) {
    let Ok(root) = yaml::parse_within(manifest.text, Span::new(0, manifest.text.len())) else { return };
    manifest.add_table(Dialect::Npm, root.get("catalog"));
    root.members_of("catalogs").iter().for_each(|named| manifest.add_table(Dialect::Npm, Some(&named.value)));
}
