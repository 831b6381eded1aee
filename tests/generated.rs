//! Generated files must match their source. `npm run generate` rewrites them.
#![cfg(feature = "codegen")]

use std::path::{Path, PathBuf};
use std::{env, fs};

fn located(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

#[test]
fn generated_files_are_current() {
    let files = ax_check::codegen::files();
    if env::var_os("AX_CHECK_GENERATE").is_some() {
        let _ = fs::remove_dir_all(located("docs/rules"));
        fs::create_dir_all(located("docs/rules")).unwrap();
        files.iter().for_each(|(path, text)| fs::write(located(path), text).unwrap());
    }
    for (path, expected) in &files {
        let actual = fs::read_to_string(located(path)).unwrap_or_default().replace("\r\n", "\n");
        assert!(actual == *expected, "{path} is stale: run `npm run generate`");
    }
    let pages = files.iter().filter(|(path, _)| path.starts_with("docs/rules/")).count();
    assert_eq!(fs::read_dir(located("docs/rules")).unwrap().count(), pages, "docs/rules has a page of no rule");
}
