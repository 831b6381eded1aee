//! Generated files must match their source. `npm run generate` rewrites them.
#![cfg(feature = "codegen")]

use std::{env, fs, path::Path};

fn assert_current(path: &str, expected: &str) {
    let file = Path::new(env!("CARGO_MANIFEST_DIR")).join(path);
    if env::var_os("AX_CHECK_GENERATE").is_some() {
        fs::create_dir_all(file.parent().unwrap()).unwrap();
        fs::write(&file, expected).unwrap();
    }
    let actual = fs::read_to_string(&file).unwrap_or_default().replace("\r\n", "\n");
    assert!(actual == expected, "{path} is stale: run `npm run generate`");
}

#[test]
fn typescript_types() {
    assert_current("pkg/core/types.ts", &ax_check::codegen::typescript());
}

#[test]
fn config_schema() {
    assert_current("config.schema.json", &ax_check::codegen::config_schema());
}
