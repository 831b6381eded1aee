//! What must hold for any input. The fuzzer checks the same.

use ax_check::api::{FixOptions, Format, FormatOptions, Options};
use ax_check::{Content, File};

const OPTIONS: &str = r#"{
  "only": ["D", "S", "F", "G", "V"], "minConfidence": "low", "impact": true, "packages": {}, "clients": ["+openai-strict"],
  "tree": {"paths": ["src/index.ts", "src/pricing/rates.ts", "skills/track-parcel/SKILL.md"], "symlinks": {"docs": "src"}},
  "servers": [{"name": "post", "tools": [
    {"name": "track_parcel", "inputSchema": {"type": "object", "properties": {"parcel_id": {"enum": ["a_b"]}}}},
    {"name": "list_parcels", "inputSchema": {"type": "object"}}
  ]}],
  "candidates": true, "code": {"absent": ["POST_URLS", "--fast"], "variables": ["POST_URL"]},
  "history": {"paths": [{"path": "src/rates.ts", "to": "src/pricing/rates.ts"}], "names": [{"name": "quoteRate", "kind": "function", "path": "a.ts"}]},
  "snapshots": [{"name": "post", "tools": [{"name": "book_parcel"}]}]
}"#;

/// No panic, ranges inside the text, clean output, and safe fixes that come to an end.
pub fn assert_steady(path: &str, bytes: &[u8]) {
    let options: Options = serde_json::from_str(OPTIONS).unwrap();
    let context = [
        (
            "package.json",
            r#"{"name": "post", "bin": "cli.py", "scripts": {"lint": "x"}, "dependencies": {"react": "^19.1"}}"#,
        ),
        (
            "cli.py",
            "import argparse, os\np = argparse.ArgumentParser()\np.add_argument('--wait', default=os.getenv('POST_URL', 9))",
        ),
        (
            "docs/guide.md",
            "# Guide\n\n`POST_URL` is 9 by default. Run `python server.py --wait 1`, or call `Rates.quote()`.",
        ),
        ("Makefile", "check:\n"),
        (".mcp.json", r#"{"mcpServers": {"post": {"command": "x"}}}"#),
    ];
    let mut files = vec![File::new(path, Content::Bytes(bytes.to_vec()), None)];
    files.extend(context.map(|(path, text)| File::from_text(path, text)));
    ax_check::inspect_surface(&files, &options).unwrap();
    // Each round mends at least one thing, and nothing is shorter than a byte.
    for _ in 0..=bytes.len() {
        let report = ax_check::lint_surface(&files, &options).unwrap();
        let length = files[0].text().map_or(0, |text| text.encode_utf16().count()) as u32;
        for range in report.findings.iter().filter(|finding| finding.path == path).map(|finding| finding.range) {
            assert!(range.start.offset <= range.end.offset && range.end.offset <= length, "{range:?}");
        }
        let text = ax_check::format_report(
            &report,
            &files,
            &FormatOptions { format: Some(Format::Text), verbose: Some(true), ..FormatOptions::default() },
        )
        .unwrap();
        assert!(!text.contains(|c: char| c.is_control() && c != '\n'), "{text:?}");
        let Some((index, fixed)) = ax_check::apply_fixes(&files, &report, &FixOptions::default()).pop() else { return };
        files[index] = File::new(files[index].path(), Content::Bytes(fixed), None);
    }
    panic!("the fixes do not converge");
}
