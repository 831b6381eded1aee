//! Imports run one way.

use std::fs;
use std::path::{Path, PathBuf};

/// Each may use only those before it.
const LAYERS: &[&str] = &[
    "kept", "api", "text", "limits", "syntax", "surface", "drift", "rules", "engine", "report", "editor", "workspace",
    "session", "wasm",
];

fn files_of(path: &Path) -> Vec<PathBuf> {
    match fs::read_dir(path) {
        Ok(children) => children.flat_map(|child| files_of(&child.unwrap().path())).collect(),
        Err(_) if path.exists() => vec![path.to_owned()],
        Err(_) => vec![path.with_extension("rs")],
    }
}

#[test]
fn no_layer_uses_a_later_one() {
    for (rank, layer) in LAYERS.iter().enumerate() {
        for path in files_of(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src").join(layer)) {
            let text = fs::read_to_string(&path).unwrap();
            let later = LAYERS[rank + 1..].iter().find(|later| text.contains(&format!("crate::{later}")));
            assert_eq!(later, None, "{}", path.display());
        }
    }
}
