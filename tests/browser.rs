//! The WebAssembly boundary, in a real browser.
#![cfg(target_arch = "wasm32")]

use ax_check::wasm::Call;
use serde_json::{Value, json};
use wasm_bindgen_test::{wasm_bindgen_test, wasm_bindgen_test_configure};

wasm_bindgen_test_configure!(run_in_browser);

fn call(path: &str, content: &[u8]) -> Call {
    let mut call = Call::default();
    call.add(path.to_owned(), content.to_vec(), false, None);
    call
}

fn lint(path: &str, content: &[u8]) -> Value {
    let options =
        json!({ "only": ["AXC-F006"], "servers": [{ "name": "library", "tools": [{ "name": "find_title" }] }] });
    serde_json::from_str(&call(path, content).run("lint", &options.to_string()).unwrap()).unwrap()
}

#[wasm_bindgen_test]
fn reports_utf16_positions() {
    let report = lint("AGENTS.md", "📚 Use the `find-title` tool.".as_bytes());
    assert_eq!(report["findings"][0]["range"]["start"], json!({ "line": 1, "column": 13, "offset": 12 }));
}

#[wasm_bindgen_test]
fn fixes_come_back_in_the_files_encoding() {
    let saved = |name: &str| {
        format!("\u{feff}Use the `{name}` tool.").encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<u8>>()
    };
    let report = lint("AGENTS.md", &saved("find-title"));
    let mut fix = call("AGENTS.md", &saved("find-title"));
    assert_eq!(fix.run("fix", &json!({ "report": report }).to_string()).unwrap(), "[0]");
    assert_eq!(fix.output(0), saved("find_title"));
}

#[wasm_bindgen_test]
fn a_wrong_argument_is_named() {
    assert!(Call::default().run("lint", r#"{"only": 1}"#).unwrap_err().starts_with("options.only"));
}

#[wasm_bindgen_test]
fn the_slim_build_lists_source_as_skipped() {
    assert_eq!(lint("server.ts", b"server.tool('a', run);")["skipped"][0]["path"], "server.ts");
}
