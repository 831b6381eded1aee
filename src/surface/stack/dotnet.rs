//! MSBuild's projects, and global.json.

use super::range::Dialect;
use super::{Manifest, Standing, at};
use crate::syntax::json;

pub fn project(manifest: &mut Manifest) {
    let Ok(document) = roxmltree::Document::parse(manifest.text) else { return };
    for node in document.descendants() {
        match node.tag_name().name() {
            "TargetFramework" | "TargetFrameworks" => {
                // `net48` and `netstandard2.0` are other products.
                let targets =
                    node.text().unwrap_or_default().split(';').filter_map(|one| one.trim().strip_prefix("net"));
                for version in
                    targets.filter(|version| version.contains('.') && !version.starts_with(char::is_alphabetic))
                {
                    manifest.add(Standing::Runtime, "dotnet", Dialect::AtLeast, version, node.range().into());
                }
            }
            "PackageReference" | "PackageVersion" if let Some(name) = node.attribute("Include") => {
                let version = node.attribute("Version").unwrap_or_default();
                manifest.add(Standing::Dependency, name, Dialect::Exact, version, node.range().into());
            }
            _ => {}
        }
    }
}

pub fn sdk(manifest: &mut Manifest) {
    let Ok(root) = json::parse(manifest.text) else { return };
    manifest.add_value(Standing::Pin, "dotnet", Dialect::Exact, at(&root, &["sdk", "version"]));
}
