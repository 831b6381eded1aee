//! What a change broke, and nothing else.

use ax_check::api::{Finding, FixOptions, Format, FormatOptions, Report};
use serde_json::{Value, json};

use crate::fixture::{check, files, lint};

/// Each tool as `name(parameters) description`.
fn server(tools: &[&str]) -> String {
    let define = |tool: &&str| {
        let (signature, description) = tool.split_once(") ").unwrap();
        format!("@mcp.tool\ndef {signature}):\n    \"\"\"{description}\"\"\"\n\n")
    };
    format!("from fastmcp import FastMCP\nmcp = FastMCP('desk')\n\n{}", tools.iter().map(define).collect::<String>())
}

const LIST: &str = "list_loans(member_id: str) Shows what a member has out, oldest first.";
const LEND: &str = "create_loan(member_id: str, copy_id: str) Lends a copy to a member for two weeks.";
const RENAMED: &str = "lend_copy(member_id: str, copy_id: str) Lends a copy to a member for two weeks.";
const RESPELT: &str = "create_loan(member_id: str, barcode: str) Lends a copy to a member for two weeks.";

/// The options for a change that edited files, each given with its former text.
fn edited(before: &[(&str, &str)]) -> Value {
    let file = |(path, text): &(&str, &str)| json!({ "path": path, "from": path, "before": text });
    json!({ "history": {}, "change": { "since": "main", "files": before.iter().map(file).collect::<Vec<_>>() } })
}

#[track_caller]
fn after(rule: &str, now: &[&str], pages: &[(&str, &str)]) -> Vec<Finding> {
    let source = server(now);
    check(rule, &[pages, &[("server.py", &source)]].concat(), &edited(&[("server.py", &server(&[LIST, LEND]))]))
}

fn renamed(pages: &[(&str, &str)]) -> Report {
    let source = server(&[LIST, RENAMED]);
    lint(&[pages, &[("server.py", &source)]].concat(), &edited(&[("server.py", &server(&[LIST, LEND]))]))
}

#[test]
fn every_mention_of_a_renamed_tool_has_one_cause() {
    let page =
        "# Desk\n\n## «create_loan»\n\nThen «create_loan» lends it.\n\n```json\n{\"name\": \"«create_loan»\"}\n```\n";
    let skill = "---\nname: lend\ndescription: Calls «create_loan». Use when lending.\nallowed-tools: mcp__desk__«create_loan»\n---\n";
    let settings = r#"{"permissions": {"deny": ["mcp__desk__«create_loan»"]}}"#;
    let pages = [("README.md", page), ("skills/lend/SKILL.md", skill), (".claude/settings.json", settings)];
    for finding in after("AXC-F006", &[LIST, RENAMED], &pages) {
        assert_eq!(finding.message, "The tool `create_loan` was renamed to `lend_copy` in this change.");
        assert_eq!(json!(finding.cause)["to"], "lend_copy");
        assert_eq!((finding.suggestions, finding.fix.map(|fix| fix.safe)), (vec!["lend_copy".to_owned()], Some(false)));
    }
}

#[test]
fn a_name_that_is_something_else_is_left_alone() {
    let page = "See `tools/create_loan.py`, `create_loans` and `mcp__bank__create_loan`. <!-- create_loan -->\n\n\
        ## Changelog\n\n- Added `create_loan`.\n";
    after("AXC-F006", &[LIST, RENAMED], &[("README.md", page)]);
}

#[test]
fn a_new_line_may_tell_of_the_rename() {
    let (source, page) = (server(&[LIST, RENAMED]), "Use `lend_copy` where you had `create_loan`.");
    let before = edited(&[("server.py", &server(&[LIST, LEND])), ("README.md", "Use `create_loan`.")]);
    check("AXC-F006", &[("server.py", &source), ("README.md", page)], &before);
}

#[test]
fn a_tool_is_paired_by_its_description_or_its_schema_and_not_by_chance() {
    let successor =
        |now: &str| after("AXC-F006", &[LIST, now], &[("README.md", "«create_loan»")])[0].suggestions.clone();
    assert_eq!(successor("lend(isbn: str) Lends a copy to a member for two weeks."), ["lend"]);
    assert_eq!(successor("hand_over(member_id: str, copy_id: str) Checks something out."), ["hand_over"]);
    assert!(successor("order_title(isbn: str) Asks the wholesaler for more stock.").is_empty());
}

#[test]
fn a_tool_that_is_written_another_way_is_not_retired() {
    let source = server(&[LIST]) + "install(mcp, 'create_loan', lend)\n";
    let before = edited(&[("server.py", &server(&[LIST, LEND]))]);
    check("AXC-F006", &[("server.py", &source), ("docs/guide.md", "Then create_loan lends it.")], &before);
}

#[test]
fn a_parameter_is_stale_only_where_its_own_tool_is_meant() {
    let renew = "renew_loan(copy_id: str) Moves the due date by one week.";
    let page = "Send `create_loan` the `«copy_id»` from the label.\n\n\
        ## create_loan\n\n| Name | Is |\n|---|---|\n| «copy_id» | The label |\n\nIt returns the `copy_id`.\n\n\
        ## renew_loan\n\n- `copy_id`: the label\n\n\
        ## Example\n\n```\nrenew_loan(copy_id=1)\ncreate_loan(«copy_id»=1)\n```\n";
    let before = edited(&[("server.py", &server(&[LEND, renew]))]);
    let found = check("AXC-F007", &[("server.py", &server(&[RESPELT, renew])), ("README.md", page)], &before);
    assert_eq!(found[0].message, "The parameter `copy_id` of `create_loan` was renamed to `barcode` in this change.");
}

#[test]
fn a_parameter_of_another_type_is_no_rename() {
    let now = "create_loan(member_id: str, weeks: int) Lends a copy to a member for two weeks.";
    let found = after("AXC-F007", &[LIST, now], &[("README.md", "Give `create_loan` a `«copy_id»`.")]);
    assert!(found[0].suggestions.is_empty() && found[0].message.contains("was removed"));
}

#[test]
fn a_description_keeps_an_old_name() {
    let points = |name: &str| format!("list_loans(member_id: str) Shows what is out. It follows {name} at once.");
    let before = edited(&[("server.py", &server(&[&points("create_loan"), LEND]))]);
    let found = check("AXC-F008", &[("server.py", &server(&[&points("«create_loan»"), RENAMED]))], &before);
    assert_eq!(found[0].suggestions, ["lend_copy"]);
}

#[test]
fn an_old_name_is_left_in_a_list_of_tools() {
    let policy = "NEEDS_CONFIRMATION = {\n  '«create_loan»',\n  'list_loans',\n}\n";
    let aliases = "ALIASES = {'create_loan': 'lend_copy'}\n";
    let route = "post('create_loan')\n";
    let code = [
        ("policy.py", policy),
        ("aliases.py", aliases),
        ("client.py", route),
        ("tests/test_a.py", &policy.replace(['«', '»'], "")),
    ];
    let found = after("AXC-F006", &[LIST, RENAMED], &code);
    assert!(found[0].message.ends_with("This code still has the old name as a string."));
}

#[test]
fn the_fix_takes_the_anchors_of_a_heading_along() {
    let pages = [
        ("README.md", "[Lending](#1-create_loan-tool)\n\n## 1. `create_loan` tool\n"),
        ("docs/guide.md", "[It](../README.md#1-create_loan-tool), and [another](#1-create_loan-tool).\n"),
    ];
    let fixed = ax_check::apply_fixes(&files(&pages), &renamed(&pages), &FixOptions { include_unsafe: Some(true) });
    let texts: Vec<_> = fixed.into_iter().map(|(_, bytes)| String::from_utf8(bytes).unwrap()).collect();
    let expected = [
        "[Lending](#1-lend_copy-tool)\n\n## 1. `lend_copy` tool\n",
        "[It](../README.md#1-lend_copy-tool), and [another](#1-create_loan-tool).\n",
    ];
    assert_eq!(texts, expected);
}

#[test]
fn old_faults_stay_out_wherever_they_move() {
    let package = ("package.json", r#"{"scripts": {"test": "x"}}"#);
    let mut before = edited(&[("AGENTS.md", "Run `npm run deploy`.\n\nRun `npm run tidy`.\n"), ("CLAUDE.md", "")]);
    before["tree"] = json!({ "paths": ["package.json"] });
    let pages = [
        package,
        ("AGENTS.md", "Twice: `npm run «deploy»`.\n\nRun `npm run deploy`.\n\nRun `npm run «ship»`.\n"),
        ("CLAUDE.md", "At the end, `npm run tidy`.\n"),
        ("GEMINI.md", "Run `npm run other`.\n"),
    ];
    check("AXC-F003", &pages, &before);
}

#[test]
fn a_renamed_tool_keeps_its_old_faults_and_a_new_one_has_its_own() {
    let define = |names: &[&str]| {
        names.iter().map(|name| format!("@mcp.tool\ndef {name}(a: str, b: str): ...\n")).collect::<String>()
    };
    let now = define(&["lend_copy"]) + "@mcp.tool\ndef «renew»(): ...\n";
    check("AXC-D001", &[("server.py", &now)], &edited(&[("server.py", &define(&["create_loan"]))]));
}

#[test]
fn a_manifest_names_what_the_change_took_away() {
    let config = r#"{"mcpServers": {
        "desk": {"command": "node", "args": ["src/main.js", "«--fast-lane»"], "env": {"«DESK_REGION»": "north"}},
        "bank": {"command": "npx", "args": ["bank", "--fast-lane"], "env": {"DESK_REGION": "north"}}}}"#;
    let mut given = edited(&[]);
    given["tree"] = json!({ "paths": ["src/main.js"] });
    given["history"] = json!({ "names": [
        { "name": "DESK_REGION", "kind": "variable", "path": "src/main.js" },
        { "name": "--fast-lane", "kind": "flag", "path": "src/main.js" },
        { "name": "tidy", "kind": "script", "path": "Makefile", "to": "clean" },
    ], "paths": [{ "path": "hooks/check.sh", "to": "ci/check.sh" }] });
    check("AXC-F013", &[(".mcp.json", config)], &given);
    let settings =
        r#"{"permissions": {"allow": ["Bash(make tidy:*)"]}, "hook": "\"$CLAUDE_PROJECT_DIR\"/hooks/check.sh"}"#;
    let found = check("AXC-F003", &[(".claude/settings.json", &settings.replace("tidy", "«tidy»"))], &given);
    assert_eq!(found[0].suggestions, ["clean"]);
    let marked = settings.replace("hooks/check.sh", "«hooks/check.sh»");
    assert_eq!(check("AXC-F001", &[(".claude/settings.json", &marked)], &given)[0].suggestions, ["ci/check.sh"]);
}

#[test]
fn the_text_report_gives_a_cause_once() {
    let pages = [("README.md", "Call `create_loan`.\n"), ("docs/a.md", "Or create_loan.\n")];
    let options = FormatOptions { format: Some(Format::Text), ..FormatOptions::default() };
    let text = ax_check::format_report(&renamed(&pages), &files(&pages), &options).unwrap();
    assert!(
        text.starts_with(
            "error[AXC-F006]: The tool `create_loan` was renamed to `lend_copy`. 2 places still name it.\n"
        )
    );
    assert_eq!((text.matches("error[").count(), text.matches("-->").count()), (1, 2), "{text}");
    assert!(text.contains("Found 2 errors from 1 file changed since main."), "{text}");
}

#[test]
fn a_path_that_was_wrong_is_not_new_under_its_folders_new_name() {
    let mut before = edited(&[("AGENTS.md", "See `desk/rates.py`.")]);
    before["change"]["files"]
        .as_array_mut()
        .unwrap()
        .push(json!({ "from": "desk/main.py", "path": "counter/main.py" }));
    before["tree"] = json!({ "paths": ["counter/main.py"] });
    check("AXC-F001", &[("AGENTS.md", "See `counter/rates.py` and `«counter/fines.py»`.")], &before);
}

#[test]
fn the_one_tool_of_a_file_stays_that_tool() {
    let (before, now) = (server(&[LEND]), server(&["hand_over(isbn: str) Checks something out."]));
    let found =
        check("AXC-F006", &[("lend.py", &now), ("README.md", "«create_loan»")], &edited(&[("lend.py", &before)]));
    assert_eq!(found[0].suggestions, ["hand_over"]);
}

#[test]
fn a_schema_that_is_read_in_part_loses_only_what_the_code_lost() {
    let define = |own: &str| format!("server.tool('create_loan', 'Lends.', {{ ...shared, {own} }}, run);");
    let (before, page) = (edited(&[("s.ts", &define("copy_id: z.string()"))]), "Give `create_loan` a `«copy_id»`.");
    check("AXC-F007", &[("s.ts", &define("")), ("README.md", page)], &before);
    let moved = define("") + "\nconst shared = fields('copy_id');";
    check("AXC-F007", &[("s.ts", &moved), ("README.md", &page.replace(['«', '»'], ""))], &before);
}

#[test]
fn a_change_that_follows_the_bases_habit_does_not_fail() {
    let handler = |name| {
        format!(
            "@mcp.tool\ndef {name}():\n    try:\n        run()\n    except Exception as error:\n        return f'{{error}}'\n"
        )
    };
    let level = |had: usize, settings: Value| {
        let all = ["lend", "renew", "bill", "shelve"].map(handler);
        let mut given = edited(&[("server.py", &all[..had].concat())]);
        (given["only"], given["severity"]) = (json!(["G005"]), settings);
        json!(
            lint(&[("server.py", &all[..=had].concat())], &given)
                .findings
                .iter()
                .map(|one| one.severity)
                .collect::<Vec<_>>()
        )
    };
    assert_eq!((level(2, json!({})), level(3, json!({}))), (json!(["warning"]), json!(["info"])));
    assert_eq!(level(3, json!({ "G005": "warning" })), json!(["warning"]));
}
