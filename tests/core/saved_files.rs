//! Files as people save them give the same findings, and are fixed in their own encoding.

use ax_check::api::{Content, File, FixOptions};
use ax_check::text::decode::{Encoding, encode};
use serde_json::json;

use crate::fixture::{check, library, options};

#[test]
fn every_encoding_and_line_end() {
    let mut given = library();
    given["only"] = json!(["F006", "S001"]);
    let utf16 = |big_endian, bom| Encoding::Utf16 { big_endian, bom };
    for encoding in [
        Encoding::Utf8 { bom: true },
        utf16(false, true),
        utf16(true, true),
        utf16(false, false),
        Encoding::Windows1252,
    ] {
        for line_end in ["\n", "\r\n", "\r"] {
            let saved = |name: &str| {
                encode(&format!("# Café{line_end}{line_end}“Use” the `{name}` tool.{line_end}"), encoding).unwrap()
            };
            let files = [File::new("docs\\é a.md", Content::Bytes(saved("find-title")), None)];
            let report = ax_check::lint_surface(&files, &options(&given)).unwrap();
            let finding = &report.findings[0];
            assert_eq!(
                (&*finding.path, finding.range.start.line, finding.range.start.column),
                ("docs/é a.md", 3, 12),
                "{encoding:?}"
            );
            assert_eq!(ax_check::apply_fixes(&files, &report, &FixOptions::default()), [(0, saved("find_title"))]);
        }
    }
}

#[test]
fn a_binary_file_is_named() {
    let files = [File::new("AGENTS.md", Content::Bytes(b"\x89PNG\r\n\0\0\0".to_vec()), None)];
    assert!(ax_check::lint_surface(&files, &options(&json!({}))).unwrap().findings[0].message.contains("binary"));
}

#[test]
fn mdx() {
    let text = "import { Tab } from 'ui';\n\n<Tabs>\n    <Tab>\n\n        Use the `«waive_fine»` tool.\n\n    </Tab>\n</Tabs>\n";
    check("F006", &[("docs/guide.mdx", text)], &library());
}
