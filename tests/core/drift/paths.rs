//! AXC-F001 and AXC-F002 without history: how paths are written, and which need not exist.

use serde_json::json;

use crate::fixture::{check, decided_by, skill, tree};

const PATHS: &[&str] = &["src/main.ts", "src/loans/fines.ts", "docs/setup.md", "app/src/main/java/x/Desk.kt"];

#[test]
fn paths_as_people_write_them() {
    for text in [
        "- **«docs/usage.md»**: how to use it.",
        "| File | Holds |\n|---|---|\n| «src/holds.ts» | holds |",
        "<table><tr><td>«src/holds.ts»</td><td>holds</td></tr></table>",
        "See «src/holds.ts», and `«/src/loans/due.ts»:12`.",
        "The desk is in `«App/src/main»`, and `Src/Loans` is no path.",
        "设计见 `«docs/设计说明.md»`。",
        "```sh\n$ uv run pytest «src/test_due.py»::test_one -v\n```",
        "See `«src/nav-bar.ts»`, `«src/get_name.ts»` and `«src/app.locale.ts»`.",
        "## Output formats\n\nMembers keep their settings in `«src/prefs.ts»`.",
        "!!! note\n\n    Holds are in `«src/holds.ts»`.",
    ] {
        check("F001", &[("AGENTS.md", text)], &tree(PATHS));
    }
}

#[test]
fn a_drawn_tree_names_each_entry_by_its_way_down() {
    let given = json!({ "tree": { "paths": PATHS }, "history": { "paths": [{ "path": "src/loans/due.ts" }] } });
    for drawing in [
        "library/\n├── src/\n│   ├── main.ts   # starts\n│   └── loans/\n│       └── «due.ts»\n└── docs/",
        ".\n|-- src\n|   `-- loans\n|       `-- «due.ts»",
        "src/\n  main.ts\n  loans/\n    fines.ts\n    «due.ts»  When to return",
    ] {
        let found = check("F001", &[("AGENTS.md", &format!("```\n{drawing}\n```"))], &given);
        assert!(found[0].subject.as_ref().unwrap().ends_with("src/loans/due.ts") && found[0].fix.is_none());
    }
}

#[test]
fn why_a_missing_path_is_harmless() {
    for (text, signal) in [
        ("Prefer `src/a/tax.ts` > `src/main.ts`.", "denied"),
        ("Create these, and move material there:\n\n- Limits → `docs/limits.md`", "to-create"),
        ("```sh\ncurl -o src/data.json x.example\n```", "to-create"),
        ("## Roadmap\n\n- `src/holds.ts`", "planned"),
        ("Read `docs/notes.md` if present.", "optional"),
        ("The desk is in `app/Desk.kt`.", "shortened"),
        ("Import it from `./main.js`.", "import"),
        ("Run `pytest src/test_file.py`.", "placeholder"),
        ("A `docs/keys.md` that lists them all helps.", "indefinite"),
        ("Clone the kit to `/tmp/kit`.\n\nIts entry is `src/panel.ts`.", "other-project"),
        ("```\nsrc/\n├── main.ts\n└── holds.ts\n```", "sketch"),
    ] {
        assert_eq!(decided_by(&[("AGENTS.md", text)], &tree(PATHS)).last().unwrap(), signal, "{text}");
    }
    let copied = tree(&["src/desk.example.json"]);
    assert_eq!(decided_by(&[("AGENTS.md", "Edit `src/desk.json`.")], &copied), ["from-template"]);
    let named_by_code = json!({ "tree": { "paths": PATHS }, "code": {} });
    assert_eq!(decided_by(&[("AGENTS.md", "See `src/progress.json`.")], &named_by_code), ["run-time"]);
}

#[test]
fn guesses_are_of_low_confidence() {
    check("F001", &[("AGENTS.md", "Retries are in `‹backoff.ts›`. Run `tar cf ‹src/all.txt›`.")], &tree(PATHS));
    let page =
        [("skills/shelve/SKILL.md", &*skill("shelve", "Hi.")), ("skills/shelve/notes/a.md", "Fill `‹notes/b.md›`.")];
    check("F001", &page, &tree(&[]));
}

#[test]
fn cursors_links_start_at_the_project() {
    let rule = "[a](mdc:src/main.ts) [b](mdc:«src/gone.ts») [c](mdc:‹library/src/main.ts›)";
    check("F002", &[(".cursor/rules/a.mdc", rule)], &tree(PATHS));
}

#[test]
fn only_a_change_of_case_is_a_safe_fix() {
    let found = check("F001", &[("AGENTS.md", "See `«Docs/setup.md»` and `«src/fines.ts»`.")], &tree(PATHS));
    assert_eq!(found.iter().map(|finding| finding.fix.as_ref().unwrap().safe).collect::<Vec<_>>(), [true, false]);
}

#[test]
fn a_dated_entry_and_a_template_tell_of_other_times_and_places() {
    let given = tree(&["src/index.js"]);
    check(
        "F001",
        &[("AGENTS.md", "| Day | Done |\n|---|---|\n| 2026-05-20 | Split `‹src/zones.js›` |\n\nSee `«src/rates.js»`.")],
        &given,
    );
    check("F002", &[("AGENTS.md", "- [Overview](‹./overview.md›)\n- {{#if api}}The API{{/if}}")], &given);
}
