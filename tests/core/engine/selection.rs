use ax_check::File;
use ax_check::api::{Caller, ImpactScore, Severity};
use serde_json::json;

use crate::fixture::{check, library, lint, options};

const STALE: &str = "Use the `waive_fine` tool.";

#[test]
fn suppression_comments() {
    let text = "<!-- ax-check-ignore AXC-F006: gated -->\n\n- Use the `a_b` tool\n- Use the `c_d` tool\n\nUse the `«e_f»` tool.\n\n\
                Use the `g_h` tool. <!-- ax-check-ignore claimed-tool-not-served: gated -->\n\n\
                <!-- ax-check-ignore AXC-F001: other rule -->\nUse the `«i_j»` tool. `<!-- ax-check-ignore-file -->`";
    let text = ["a_b", "c_d", "e_f", "g_h", "i_j"]
        .iter()
        .fold(text.to_owned(), |text, name| text.replace(name, &format!("get_{name}")));
    check("F006", &[("AGENTS.md", &text)], &library());
    check("F006", &[("AGENTS.md", &format!("{STALE}\n\n<!-- ax-check-ignore-file AXC-F: draft -->"))], &library());
}

#[test]
fn ignores_and_overrides() {
    let mut given = library();
    given["only"] = json!(["AXC-F006"]);
    given["ignore"] = json!(["old/"]);
    given["overrides"] =
        json!([{ "files": ["docs/**"], "severity": { "AXC-F": "info" } }, { "files": ["*.mdx"], "disable": ["F006"] }]);
    let report = lint(&["z.md", "docs/a.md", "docs/b.mdx", "x/old/c.md"].map(|path| (path, STALE)), &given);
    let found: Vec<_> = report.findings.iter().map(|finding| (&*finding.path, finding.severity)).collect();
    assert_eq!(found, [("docs/a.md", Severity::Info), ("z.md", Severity::Error)]);
}

#[test]
fn a_baseline_survives_moved_lines_and_hides_nothing_new() {
    let mut given = library();
    given["only"] = json!(["AXC-F006"]);
    given["baseline"] = json!(ax_check::create_baseline(&lint(&[("AGENTS.md", STALE)], &given)));
    let report = lint(&[("AGENTS.md", &format!("# New\n\n{STALE}\n\n{STALE}"))], &given);
    assert_eq!((report.findings.len(), report.summary.suppressed), (1, 1));
}

#[test]
fn wrong_options_are_named() {
    let error = |given| ax_check::lint_surface(&[], &options(&given)).unwrap_err();
    assert_eq!(
        error(json!({ "only": ["missing-pth"] })),
        "options.only: there is no rule `missing-pth`. Did you mean `missing-path`?"
    );
    assert!(error(json!({ "duplicateThreshold": 2 })).starts_with("options.duplicateThreshold"));
    for (json, place) in [
        (r#"{"servers":[{"name":"a"},{"name":7}]}"#, "options.servers[1].name:"),
        (r#"{"only":"x"}"#, "options.only:"),
        (r#"{"only":{"a":1}}"#, "options.only:"),
        (r#"{"impact":true,"onyl":[]}"#, "options.onyl:"),
        (r#"{"tree":{}}"#, "options.tree:"),
    ] {
        let error = ax_check::from_json::<ax_check::api::Options>("options", json).unwrap_err();
        assert!(error.starts_with(place), "{error}");
    }
}

#[test]
fn config_errors_name_the_place() {
    let error = |text| ax_check::merge_configs(&[File::from_text("c.json", text)]).unwrap_err();
    assert!(
        error("{\n \"disabel\": []}").starts_with("c.json:2:3: there is no setting `disabel`. Did you mean `disable`?")
    );
    assert!(error(r#"{"failOn": "fatal"}"#).starts_with("c.json:1:13: failOn: unknown variant"));
}

#[test]
fn a_broken_file_costs_only_itself() {
    let deep = "[".repeat(100_000);
    let report = lint(&[("a.json", &deep), ("b.jsonl", "[]\n{oops\n"), ("c.md", STALE)], &library());
    let errors: Vec<_> = report
        .findings
        .iter()
        .filter(|finding| finding.severity == Severity::Error)
        .map(|finding| (&finding.rule[4..], finding.range.start.line))
        .collect();
    assert_eq!(errors, [("S001", 1), ("S001", 2), ("F006", 1)]);
}

#[test]
fn impact_counts_places_and_files_before_the_cap() {
    let mut given = library();
    (given["only"], given["impact"]) = (json!(["F006"]), json!(true));
    let context = |count: usize| {
        let text = format!("{STALE}\n\n").repeat(count);
        lint(&[("AGENTS.md", &text), ("tests/fines.test.ts", "call('waive_fine')")], &given)
            .findings
            .remove(0)
            .context
            .unwrap()
    };
    assert_eq!(
        [1, 2, 5].map(|count| context(count).impact_score),
        [ImpactScore::Low, ImpactScore::Medium, ImpactScore::High]
    );
    let many = context(14);
    assert!(matches!(&many.callers[10..], [Caller::More { note }] if note == "3 more"));
    assert_eq!(many.test_files, ["tests/fines.test.ts"]);
}
