//! What history adds to paths, links, scripts and tools.

use serde_json::{Value, json};

use crate::fixture::{check, commit, decided_by, library, lint};

const PATHS: &[&str] = &["src/main.ts", "src/desk/charges.ts", "docs/setup.md"];

/// The project, after a commit in August that moved one file and removed the others.
fn given(lines: &Value) -> Value {
    let gone = ["src/holds/queue.ts", "docs/old.md", "seed.sh", "src/fines.test.ts", "examples/kiosk/front/a.ts"];
    let mut paths = vec![json!({ "path": "src/fines.ts", "to": "src/desk/charges.ts", "commit": commit("08") })];
    paths.extend(gone.map(|path| json!({ "path": path, "commit": commit("08") })));
    json!({ "tree": { "paths": PATHS }, "history": { "paths": paths, "lines": lines } })
}

fn written(path: &str, month: &str) -> Value {
    json!([{ "path": path, "line": 1, "commit": commit(month) }])
}

#[test]
fn a_finding_says_what_happened_and_offers_the_new_path() {
    let text = "See `«src/fines.ts»`, `«fines.ts»`, `«/src/fines.ts»` and `«src/holds»`.";
    let found = check("F001", &[("AGENTS.md", text)], &given(&json!([])));
    assert_eq!(found[0].message, "`src/fines.ts` was moved to `src/desk/charges.ts` in 0808080 (2026-08-04).");
    assert_eq!(found[3].message, "`src/holds` was removed in 0808080 (2026-08-04).");
    let offers: Vec<_> = found.iter().map(|finding| finding.suggestions.concat()).collect();
    assert_eq!(offers, ["src/desk/charges.ts", "desk/charges.ts", "/src/desk/charges.ts", ""]);
    assert!(!found[0].fix.as_ref().unwrap().safe);
}

#[test]
fn a_folder_has_moved_when_most_of_its_files_went_to_one_place() {
    let moved = |from: &str, to: Option<&str>| json!({ "path": from, "to": to });
    let paths = [moved("lib/a.ts", Some("src/a.ts")), moved("lib/b.ts", Some("src/b.ts")), moved("lib/c.ts", None)];
    let given = json!({ "tree": { "paths": ["src/a.ts", "src/b.ts"] }, "history": { "paths": paths } });
    let found = check("F001", &[("AGENTS.md", "Look in `«lib/»`.")], &given);
    assert_eq!(found[0].message, "`lib/` was moved to `src` in a change that is not committed.");
    assert_eq!(found[0].suggestions, ["src/"]);
}

#[test]
fn words_nearby_give_way_to_a_line_that_was_once_true() {
    let text = "Fines are stored in `«src/fines.ts»`.";
    check("F001", &[("AGENTS.md", text)], &given(&written("AGENTS.md", "07")));
    assert_eq!(decided_by(&[("AGENTS.md", text)], &given(&written("AGENTS.md", "09"))), ["to-create"]);
    for later in ["`src/fines.ts` was 900 lines.", "`src/fines.ts` → `src/main.ts`", "Delete `src/fines.ts`."] {
        assert_eq!(decided_by(&[("AGENTS.md", later)], &given(&written("AGENTS.md", "09"))), ["said-gone"]);
    }
    let told = "`src/fines.ts` was removed.";
    assert_eq!(decided_by(&[("AGENTS.md", told)], &given(&json!([]))), ["said-gone"]);
}

#[test]
fn a_manual_needs_proof() {
    let text = "Run `«./seed.sh»`, and edit `src/yours.ts`.";
    check("F001", &[("README.md", text)], &given(&written("README.md", "07")));
    check("F001", &[("README.md", "Run `‹./seed.sh›`.")], &given(&written("README.md", "09")));
    check("F001", &[("README.md", "Run `./seed.sh`.")], &json!({ "tree": { "paths": PATHS } }));
    let found = check("F002", &[("docs/setup.md", "[a](«old.md») [b](«never.md»)")], &given(&json!([])));
    assert_eq!(json!(found[0].severity), "warning");
}

#[test]
fn records_of_the_past_stay_out() {
    for (path, text) in [
        ("docs/audit-report.md", "See `‹src/fines.ts›`."),
        ("docs/fines.md", "**Status:** Done\n\nSee `‹src/fines.ts›`."),
        ("docs/desk-1.x/fines.md", "See `‹src/fines.ts›`."),
        ("docs/fines.md", "> This page is superseded.\n\n## Code\n\nSee `‹src/fines.ts›`."),
        ("docs/changes/README.md", "See `‹src/fines.ts›`."),
        ("archive/desk/AGENTS.md", "See `‹src/fines.ts›`."),
        ("README.md", "## What's new\n\nSee `‹src/fines.ts›`."),
    ] {
        check("F001", &[(path, text)], &given(&json!([])));
        assert_eq!(decided_by(&[(path, text)], &given(&json!([]))), ["record"]);
    }
}

#[test]
fn a_folder_about_archives_is_no_archive() {
    for path in ["archive/AGENTS.md", "skills/archive-loans/steps/AGENTS.md"] {
        check("F001", &[(path, "See `«src/fines.ts»`.")], &given(&json!([])));
    }
}

#[test]
fn the_end_of_a_path_proves_little_for_a_common_name() {
    let planned = "## To build\n\n- `queue.ts`";
    assert_eq!(decided_by(&[("README.md", planned)], &given(&json!([]))), ["planned"]);
    let text = "Each app has a `front/`. Import it from `holds/queue`.";
    check("F001", &[("README.md", text)], &given(&json!([])));
}

#[test]
fn build_output_that_was_once_committed() {
    let files = [("AGENTS.md", "`src/holds/` is built."), (".gitignore", "holds/\n")];
    assert_eq!(decided_by(&files, &given(&json!([]))), ["ignored"]);
}

#[test]
fn a_renamed_script_and_a_renamed_tool() {
    let mut given = library();
    given["tree"] = json!({ "paths": [] });
    given["history"] = json!({ "names": [
        { "name": "tidy", "kind": "script", "path": "package.json", "to": "style", "commit": commit("08") },
        { "name": "prolong_loan", "kind": "tool", "path": "server.go", "to": "renew_loan", "commit": commit("08") },
    ] });
    let package = ("package.json", r#"{"scripts": {"style": "x"}}"#);
    let found = check("F003", &[("README.md", "Run `npm run «tidy»`, or `npm run yours`."), package], &given);
    assert_eq!(found[0].suggestions, ["style"]);
    let page = [("AGENTS.md", "Late books go through `«prolong_loan»`.")];
    let found = check("F006", &page, &given);
    assert!(found[0].message.ends_with("It was renamed to `renew_loan` in 0808080 (2026-08-04)."));
    // One fault, one finding.
    check("F013", &[("AGENTS.md", "Late books go through `prolong_loan`.")], &given);
}

#[test]
fn a_gap_is_one_note() {
    let report = lint(&[("AGENTS.md", "Hello.")], &json!({ "history": { "gap": "the clone is\u{1b} shallow" } }));
    assert_eq!(report.notes.len(), 1);
    assert!(report.notes[0].starts_with("the clone is") && !report.notes[0].contains('\u{1b}'));
}

#[test]
fn only_what_does_not_resolve_is_asked_about() {
    let text = "See `src/main.ts` and `src/fines.ts`.\n\nRun `npm run style`, `npm run tidy` and `openLedger()`.";
    let files = crate::fixture::files(&[("AGENTS.md", text), ("package.json", r#"{"scripts": {"style": "x"}}"#)]);
    let options = crate::fixture::options(&json!({ "tree": { "paths": PATHS } }));
    let asked = |subject: &str, line: u32| json!([{ "subject": subject, "path": "AGENTS.md", "line": line }]);
    assert_eq!(
        json!(ax_check::inspect_surface(&files, &options).unwrap().questions),
        json!({ "paths": asked("src/fines.ts", 1), "scripts": asked("tidy", 3), "names": asked("openLedger", 3), "files": [], "tools": [], "types": [], "parsers": [], "settings": [], "dependencies": [], "earlier": [], "copies": [] })
    );
}

#[test]
fn a_namesake_of_what_was_removed_is_only_a_choice() {
    let history = json!({
        "paths": [{ "path": "src/holds/sums.ts", "commit": commit("08") }],
        "names": [{ "name": "tests", "kind": "script", "path": "package.json", "commit": commit("08") }],
    });
    let given = json!({ "tree": { "paths": ["src/fines/sums.ts"] }, "history": history });
    let package = ("package.json", r#"{"scripts": {"test": "vitest"}}"#);
    let path = check("F001", &[("AGENTS.md", "See `«src/holds/sums.ts»`.")], &given);
    let script = check("F003", &[("AGENTS.md", "Run `npm run «tests»`."), package], &given);
    for found in [&path[0], &script[0]] {
        assert_eq!((found.fix.is_some(), found.other_fixes.len(), found.suggestions.len()), (false, 1, 1));
    }
}

#[test]
fn without_history_only_a_slip_is_written() {
    let given = json!({ "tree": { "paths": ["src/desk/late/charges.ts", "src/holds/queue.ts"] } });
    let text = "See `«src/desk/charges.ts»`, `«src/holds/queue.js»` and `«src/holds/charges.ts»`.";
    let found = check("F001", &[("AGENTS.md", text)], &given);
    assert_eq!(found.iter().map(|one| one.fix.is_some()).collect::<Vec<_>>(), [true, true, false]);
}

#[test]
fn a_page_became_the_one_beside_it_and_never_a_versioned_copy() {
    let suggested = |paths: &[&str]| {
        let moved = json!([{ "path": "docs/fines.md", "to": "versioned_docs/v1/fines.mdx", "commit": commit("08") }]);
        let given = json!({ "tree": { "paths": paths }, "history": { "paths": moved } });
        check("F002", &[("AGENTS.md", "See [it](«docs/fines.md»).")], &given)
            .remove(0)
            .fix
            .map(|fix| fix.edits[0].text.clone())
    };
    assert_eq!(suggested(&["docs/fines.mdx", "versioned_docs/v1/fines.mdx"]).as_deref(), Some("docs/fines.mdx"));
    assert_eq!(suggested(&["versioned_docs/v1/fines.mdx"]), None);
}

#[test]
fn a_folder_whose_files_joined_a_larger_one_has_no_successor() {
    let moved = json!([{ "path": "slow/a.ts", "to": "checks/a.ts" }]);
    let given =
        json!({ "tree": { "paths": ["checks/a.ts", "checks/b.ts", "checks/c.ts"] }, "history": { "paths": moved } });
    assert!(check("F001", &[("AGENTS.md", "Look in `«slow/»`.")], &given)[0].fix.is_none());
}

#[test]
fn a_label_that_spells_its_target_changes_with_it() {
    let text = "[`../src/fines.ts`](../src/fines.ts), [src/fines.ts](../src/fines.ts), [fines.ts](../src/fines.ts), [fines](../src/fines.ts)";
    let page = [("docs/AGENTS.md", text)];
    let mut given = given(&json!([]));
    given["only"] = json!(["F002"]);
    let options = ax_check::api::FixOptions { include_unsafe: Some(true) };
    let fixed = ax_check::apply_fixes(&crate::fixture::files(&page), &lint(&page, &given), &options).remove(0).1;
    let labels = "[`../src/desk/charges.ts`](_), [src/desk/charges.ts](_), [charges.ts](_), [fines](_)";
    assert_eq!(String::from_utf8(fixed).unwrap(), labels.replace('_', "../src/desk/charges.ts"));
}

#[test]
fn a_target_went_with_the_only_makefile() {
    let former = json!([{ "name": "lint", "kind": "script", "path": "Makefile", "commit": commit("08") }]);
    let given = json!({ "tree": { "paths": [] }, "history": { "names": former } });
    let found = check("F003", &[("AGENTS.md", "Run `make «lint»`, and then `make install`.")], &given);
    assert!(found[0].message.starts_with("This project has no target `lint`. It was removed from `Makefile`"));
}

#[test]
fn a_backup_is_no_successor() {
    for to in ["src/fines.ts.old", "archive/fines.ts"] {
        let given =
            json!({ "tree": { "paths": [to] }, "history": { "paths": [{ "path": "src/fines.ts", "to": to }] } });
        assert!(check("F001", &[("AGENTS.md", "See `«src/fines.ts»`.")], &given)[0].fix.is_none());
    }
}
