//! `¦` marks the cursor, and `«…»` each place that a rename must change.

use ax_check::File;
use ax_check::api::{Cursor, Edit, Options};
use ax_check::editor;
use serde_json::{Value, json};

use crate::fixture::{library, options};

type Marked<'a> = [(&'a str, &'a str)];

const SERVER: &str = r#"import { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
const server = new McpServer({ name: "library" });
server.registerTool("«find_title»", {
  description: "Searches the catalogue by words.",
  inputSchema: { query: z.string().describe("Words of the title"), limit: z.number().optional() },
}, find_title);
server.registerTool("renew_loan", { description: "Moves the due date. Call «find_title» first." }, renew);
const READ_ONLY = ["«find_title»"];
"#;

fn plain(text: &str) -> String {
    text.replace(['«', '»', '¦'], "")
}

fn setting(marked: &Marked, given: &Value) -> (Vec<File>, Options, Cursor) {
    let (path, text) = marked.iter().find(|(_, text)| text.contains('¦')).unwrap();
    let offset = plain(text.split('¦').next().unwrap()).encode_utf16().count() as u32;
    let files = marked.iter().map(|(path, text)| File::from_text(path, &plain(text))).collect();
    (files, options(given), Cursor { path: (*path).to_owned(), offset })
}

fn edited(path: &str, text: &str, edits: &[Edit]) -> String {
    let mut units: Vec<u16> = text.encode_utf16().collect();
    for edit in edits.iter().rev().filter(|edit| edit.path == path) {
        units.splice(edit.range.start.offset as usize..edit.range.end.offset as usize, edit.text.encode_utf16());
    }
    String::from_utf16(&units).unwrap()
}

#[track_caller]
fn assert_renames(marked: &Marked) {
    let (files, options, cursor) = setting(marked, &json!({}));
    let edits = editor::rename(&files, &options, &cursor, "look_up").unwrap();
    for (path, text) in marked {
        let parts = text.split(['«', '»']).enumerate();
        let expected: String = parts.map(|(at, part)| if at % 2 == 1 { "look_up" } else { part }).collect();
        assert_eq!(edited(path, &plain(text), &edits), plain(&expected), "{path}");
    }
}

fn refusal(marked: &Marked, given: &Value, name: &str) -> String {
    let (files, options, cursor) = setting(marked, given);
    editor::rename(&files, &options, &cursor, name).unwrap_err()
}

fn completions(path: &str, text: &str) -> Vec<String> {
    let config = r#"{"mcpServers": {"my library": {"command": "x"}, "library": {"command": "y"}}}"#;
    let (files, options, cursor) =
        setting(&[("src/server.ts", SERVER), (".mcp.json", config), (path, text)][..], &json!({}));
    let completed = |one: ax_check::api::Completion| {
        edited(path, &plain(text), &[Edit { path: path.to_owned(), range: one.range, text: one.text }])
    };
    editor::completions(&files, &options, &cursor).unwrap().into_iter().map(completed).collect()
}

#[test]
fn a_mention_shows_the_tool_and_leads_to_its_definition() {
    let (files, options, cursor) =
        setting(&[("src/server.ts", SERVER), ("README.md", "📚 Use `find_ti¦tle`.")], &json!({}));
    let tool = editor::name_at(&files, &options, &cursor).unwrap().unwrap();
    assert_eq!((tool.range.start.column, tool.range.end.column), (9, 19));
    assert_eq!((&*tool.definitions[0].path, tool.definitions[0].range.start.line), ("src/server.ts", 3));
    let (heading, rest) = tool.card.split_once(" tokens.").unwrap();
    assert!(heading.starts_with("**`find_title`**, a tool of this project. It costs about "), "{heading}");
    let expected = "\n\nSearches the catalogue by words.\n\n**Parameters**\n\n\
        - `query` (string, required): Words of the title\n- `limit` (number)";
    assert_eq!(rest, expected);
}

#[test]
fn an_ordinary_word_and_a_function_of_the_same_name_are_no_tool() {
    let server = "from fastmcp import FastMCP\nmcp = FastMCP('a')\n@mcp.tool\ndef search(q: str): ...\n";
    for other in [("README.md", "You can sea¦rch the shelves."), ("cli.py", "import mcp\nprint(sea¦rch('a'))")] {
        let (files, options, cursor) = setting(&[("server.py", server), other], &json!({}));
        assert!(editor::name_at(&files, &options, &cursor).unwrap().is_none(), "{other:?}");
    }
}

#[test]
fn a_description_makes_no_markup_and_shows_no_secret() {
    let description =
        "![x](https://a.example/x.png) <img src=x> [run](command:x)\n# Title\nghp_9f2Kq7Zm4Xb8Lw1Rt6Vc9f2Kq7Zm4Xb8Lw1R";
    let given =
        json!({ "servers": [{ "name": "s", "tools": [{ "name": "find_title", "description": description }] }] });
    let (files, options, cursor) = setting(&[("AGENTS.md", "Use `find_title¦`.")], &given);
    let card = editor::name_at(&files, &options, &cursor).unwrap().unwrap().card;
    let outside_code: String = card.split('`').step_by(2).collect();
    assert!(!outside_code.contains(['[', '<', '#', '!']) && card.contains("a.example"), "{card}");
    assert!(!card.contains("9f2Kq7Zm4Xb8Lw1Rt6Vc"), "{card}");
}

#[test]
fn a_rename_reaches_every_mention_and_nothing_else() {
    assert_renames(&[
        ("src/server.ts", SERVER),
        (
            "README.md",
            "See [it](#«find_title»).\n\n### `«find_¦title»`\n\nCall «find\\_title», not `find_titles`.\n\n\
             ```sh\nrun --tool=«find_title»\n```\n\nIt is in `src/tools/find_title.ts`. Another has `mcp__shop__find_title`, `mcp__shop__buy_title` and `mcp__shop__rate_title`.",
        ),
        (".claude/skills/a/SKILL.md", "---\nname: a\nallowed-tools: Read, mcp__library__«find_title»\n---\nGo."),
        (".claude/settings.json", r#"{"permissions": {"allow": ["mcp__library__«find_title»"]}}"#),
        ("tests/find.test.ts", "import { find_title } from '../src/find_title';\ncall('«find_title»');"),
        ("docs/plans/2025-01-02-search.md", "We will add `find_title`."),
    ]);
}

#[test]
fn a_rename_of_one_word_leaves_the_same_word_alone() {
    assert_renames(&[
        (
            "server.py",
            "from fastmcp import FastMCP\nmcp = FastMCP('a')\n__all__ = ['search']\n\
             @mcp.tool(name='«sea¦rch»')\ndef search(q: str):\n    \"\"\"Runs a search of all the shelves that the library has, in any branch.\"\"\"\n    return get(mode='search')\n",
        ),
        ("README.md", "To search, call `«search»`. A search is quick."),
    ]);
}

#[test]
fn a_rename_stays_with_its_own_server() {
    let other = plain(SERVER);
    assert_renames(&[
        ("a/package.json", "{}"),
        ("a/server.ts", SERVER),
        ("a/README.md", "Use `«find_title¦»`."),
        ("b/package.json", "{}"),
        ("b/server.ts", &other),
        ("b/README.md", "Use `find_title`."),
        ("README.md", "Both have `find_title`."),
    ]);
}

#[test]
fn a_rename_is_refused_with_the_reason() {
    let page = ("README.md", "Use `find_title¦`.");
    let function = "from fastmcp import FastMCP\nmcp = FastMCP('a')\n@mcp.tool\ndef find_title(q: str): ...\n";
    let joined = plain(SERVER).replacen("\"find_title\"", "\"find_\" + \"title\"", 1);
    let none = json!({});
    assert!(refusal(&[("server.py", function), page], &none, "a").contains("not named by a plain string"));
    assert!(refusal(&[("server.ts", &joined), page], &none, "a").contains("not named by a plain string"));
    assert!(refusal(&[page], &library(), "a").contains("not defined in this project"));
    assert!(refusal(&[("server.ts", SERVER), page], &none, "renew_loan").contains("already"));
    assert!(refusal(&[("server.ts", SERVER), page], &none, "a\"b").contains("letters, digits"));
    assert!(refusal(&[("README.md", "No¦ne")], &none, "a").contains("no name here"));
}

#[test]
fn names_are_completed_as_each_place_spells_them() {
    assert_eq!(completions("README.md", "Use `fi¦x`."), ["Use `find_title`.", "Use `renew_loan`."]);
    assert_eq!(completions("README.md", "Use ren¦"), ["Use renew_loan"]);
    assert_eq!(completions("README.md", "Use `mcp__library__¦")[0], "Use `mcp__library__find_title");
    assert_eq!(
        completions(".claude/agents/a.md", "---\nname: a\ntools:\n  - Read\n  - ¦\n---\n")[0],
        "---\nname: a\ntools:\n  - Read\n  - mcp__library__find_title\n---\n"
    );
    assert_eq!(
        completions(".claude/settings.json", r#"{"permissions": {"deny": ["Read", "mc¦"#)[1],
        r#"{"permissions": {"deny": ["Read", "mcp__library__renew_loan"#
    );
    assert_eq!(
        completions(".codex/config.toml", "[mcp_servers.library]\nenabled_tools = [\"¦\"]")[0],
        "[mcp_servers.library]\nenabled_tools = [\"find_title\"]"
    );
}

#[test]
fn nothing_is_completed_where_no_tool_belongs() {
    for (path, text) in [
        ("README.md", "Use `a` ¦"),
        ("README.md", "```¦"),
        (".claude/agents/a.md", "---\nname: a\ndescription: fi¦\n---\n"),
        (".claude/settings.json", r#"{"permissions": {"additionalDirectories": ["¦"]}}"#),
        ("src/other.ts", "const fi¦"),
    ] {
        assert_eq!(completions(path, text), [""; 0], "{text}");
    }
}

/// The text after "ignore this" for its first finding, which that must silence. So must the comment for the file.
#[track_caller]
fn silenced(rule: &str, path: &str, text: &str) -> Option<String> {
    let mut given = if rule == "AXC-F006" { library() } else { json!({}) };
    given["only"] = json!([rule]);
    let options = options(&given);
    let findings = |text: &str| ax_check::lint_surface(&[File::from_text(path, text)], &options).unwrap().findings;
    let before = findings(text);
    let cursor = Cursor { path: path.to_owned(), offset: before[0].range.start.offset };
    let silencers = editor::silencers(&[File::from_text(path, text)], &options, &cursor, rule).unwrap().unwrap();
    assert!(findings(&edited(path, text, &[silencers.in_file?])).is_empty());
    let after = edited(path, text, &[silencers.here?]);
    assert_eq!(findings(&after).len(), before.len() - 1, "{after}");
    Some(after.replace(&format!("ax-check-ignore {rule}"), "…"))
}

#[test]
fn a_comment_silences_one_finding_and_keeps_the_page_whole() {
    for (before, after) in [
        ("Hi.\r\n\r\nCall the\r\n`shelve_book` tool.", "Hi.\r\n\r\n<!-- … -->\r\nCall the\r\n`shelve_book` tool."),
        ("> Call the `shelve_book` tool.", "> <!-- … -->\n> Call the `shelve_book` tool."),
        (
            "- Call the `shelve_book` tool.\n- Call the `stamp_book` tool.",
            "- Call the `shelve_book` tool. <!-- … -->\n- Call the `stamp_book` tool.",
        ),
        (
            "| Tool | Does |\n|---|---|\n| `shelve_book` | a |\n| `find_title` | b |\n| `renew_loan` | c |",
            "| Tool | Does |\n|---|---|\n| `shelve_book` <!-- … --> | a |\n| `find_title` | b |\n| `renew_loan` | c |",
        ),
        (
            "Run:\n\n```js\nmcp__library__shelve_book()\n```",
            "Run:\n\n<!-- … -->\n```js\nmcp__library__shelve_book()\n```",
        ),
        ("---\ntools: mcp__library__shelve_book\n---\nGo.", "---\n# …\ntools: mcp__library__shelve_book\n---\nGo."),
    ] {
        assert_eq!(silenced("AXC-F006", "AGENTS.md", before).as_deref(), Some(after));
    }
}

#[test]
fn no_comment_goes_into_a_string_or_into_json() {
    let server = |description: &str| format!("server.registerTool('a', {{\n  description: {description},\n}}, run);");
    let commented = "server.registerTool('a', {\n  // …\n  description: 'TODO',\n}, run);";
    assert_eq!(silenced("AXC-D002", "server.ts", &server("'TODO'")).as_deref(), Some(commented));
    assert_eq!(silenced("AXC-D017", "server.ts", &server("`Lends a copy.\n  To a mem\u{200b}ber.`")), None);
    assert_eq!(silenced("AXC-D002", "tools.json", r#"[{"name": "a", "description": "TODO"}]"#), None);
}
