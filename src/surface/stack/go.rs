//! go.mod.

use super::range::Dialect;
use super::{Manifest, Standing};

pub fn module(manifest: &mut Manifest) {
    let mut group = "";
    for line in manifest.text.lines().filter(|line| !line.contains("// indirect")) {
        match (group, &line.split_whitespace().collect::<Vec<_>>()[..]) {
            (_, [verb, "("]) => group = verb,
            (_, [")"]) => group = "",
            ("", ["go", version, ..]) => manifest.add_written(Standing::Runtime, "go", Dialect::AtLeast, version),
            ("", ["toolchain", name, ..]) => {
                manifest.add_written(Standing::Pin, "go", Dialect::Exact, name.trim_start_matches("go"));
            }
            ("", ["require", path, version, ..]) | ("require", [path, version, ..]) if *path != "//" => {
                manifest.add_written(Standing::Dependency, path, Dialect::Exact, version);
            }
            _ => {}
        }
    }
}
