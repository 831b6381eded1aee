use ax_check::api::{Severity, Tier, Verdict};
use serde_json::{Value, json};

use crate::fixture::{check, lint, tool};

const NOUNS: &str = "atlas author branch card copy desk donor event fine genre hold index loan map member notice order room series shelf title volume";

fn audit(tools: &[Value]) -> ax_check::api::Report {
    lint(&[("tools.json", &json!(tools).to_string())], &json!({ "only": ["AXC-G"] }))
}

fn readers(count: usize, parameters: impl Fn(&str) -> Value) -> Vec<Value> {
    NOUNS
        .split(' ')
        .take(count)
        .map(|noun| tool(&format!("get_{noun}"), &format!("Gets one {noun}."), &parameters(noun)))
        .collect()
}

#[test]
fn one_tool_per_endpoint() {
    let by_id = |noun: &str| json!({ format!("{noun}_id"): {} });
    let levels =
        [9, 10, 20, 21].map(|count| audit(&readers(count, by_id)).findings.first().map(|finding| finding.severity));
    assert_eq!(levels, [None, Some(Severity::Info), Some(Severity::Info), Some(Severity::Warning)]);
    let finding = audit(&readers(21, by_id)).findings.remove(0);
    assert_eq!((finding.related.len(), finding.tier), (21, Some(Tier::Backlog)));
    assert!(finding.help.contains("`list_types`") && finding.help.contains("`get_by_type`"));
    assert!(
        audit(&readers(21, |noun| json!({ "request": { "properties": { format!("by_{noun}"): {} } } })))
            .findings
            .is_empty()
    );
}

#[test]
fn verdicts() {
    let many =
        json!((0..129).map(|index| tool(&format!("t{index}"), &format!("w{index}"), &json!({}))).collect::<Vec<_>>())
            .to_string();
    let verdict = |files: &[(&str, &str)]| lint(files, &json!({ "only": ["AXC-G"] })).verdict;
    assert_eq!(verdict(&[("a.json", &many)]), Some(Verdict::Ready));
    assert_eq!(
        verdict(&["a.json", "b.json", "c.json", "d.json"].map(|path| (path, &*many))),
        Some(Verdict::ReadyWithFollowUp)
    );
    assert_eq!(verdict(&[("a.json", &many), ("b.json", "[{")]), Some(Verdict::Incomplete));
    assert_eq!(lint(&[("a.json", &many)], &json!({})).verdict, None);
}

#[test]
fn governance() {
    check("V002", &[("CLAUDE.md", "# Claude\nUse tabs."), ("AGENTS.md", "# Agents\nUse tabs.")], &json!({}));
    let config = r#"{"mcpServers": {"a": {"command": "uvx", "args": ["«lend-mcp»"]}, "b": {"command": "uvx", "args": ["lend-mcp==1.2"]}}}"#;
    check("V004", &[(".mcp.json", config)], &json!({}));
    let text = "<!-- «ax-check-ignore AXC-F002: moved» -->\nFine.\n\n<!-- ax-check-ignore AXC-F006: gated -->\nUse the `a_b` tool.";
    check("V006", &[("AGENTS.md", text)], &json!({ "tree": { "paths": [] } }));
}
