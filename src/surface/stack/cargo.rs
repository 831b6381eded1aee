//! Cargo.toml, and the toolchain that rustup takes.

use super::range::Dialect;
use super::{Manifest, Standing, at, everyday};
use crate::syntax::parsers;

pub fn package(manifest: &mut Manifest) {
    let Some(Ok(root)) = parsers::toml(manifest.text) else { return };
    let targets = root.members_of("target").iter().map(|target| &target.value);
    for owner in targets.chain(root.get("workspace")).chain([&root]) {
        for list in ["dependencies", "dev-dependencies", "build-dependencies"] {
            manifest.is_for_development = list == "dev-dependencies";
            manifest.add_table(Dialect::Cargo, owner.get(list));
        }
        manifest.add_value(Standing::Runtime, "rust", Dialect::AtLeast, at(owner, &["package", "rust-version"]));
        manifest.add_value(Standing::Runtime, everyday::EDITION, Dialect::Exact, at(owner, &["package", "edition"]));
    }
}

pub fn toolchain(manifest: &mut Manifest) {
    match parsers::toml(manifest.text) {
        Some(Ok(root)) => {
            manifest.add_value(Standing::Pin, "rust", Dialect::Exact, at(&root, &["toolchain", "channel"]))
        }
        _ => manifest.add_written(Standing::Pin, "rust", Dialect::Exact, manifest.text.trim()),
    }
}
