//! AXC-F013, and the search of code that feeds it.

use ax_check::{Definer, Search, find_successor};
use serde_json::{Value, json};

use crate::fixture::{check, commit, decided_by};

fn kind_of(path: &str, code: &str, name: &str) -> Value {
    let names = [name.to_owned()];
    json!(Definer::new(&names, &names, &[]).read(path, code.as_bytes()).first().map(|(_, kind)| kind))
}

#[test]
fn definitions_in_many_languages() {
    for (path, code, name, kind) in [
        ("a.py", "    async def open_ledger(self):", "open_ledger", "function"),
        ("a.go", "func (l *Ledger) OpenPage(n int) error {", "OpenPage", "function"),
        ("a.rs", "pub(crate) fn open_ledger() {", "open_ledger", "function"),
        ("a.rb", "  def self.open_ledger", "open_ledger", "function"),
        ("a.ts", "export const openLedger = () => 1;", "openLedger", "function"),
        ("a.ts", "  async openLedger(id: string) {", "openLedger", "function"),
        ("A.java", "  public static Page openPage(int n)", "openPage", "function"),
        ("a.c", "int open_ledger(void) {", "open_ledger", "function"),
        ("a.sh", "open_ledger() {", "open_ledger", "function"),
        ("A.cs", "public sealed class LoanDesk", "LoanDesk", "type"),
        ("a.h", "#define MAX_LOANS 9", "MAX_LOANS", "constant"),
        ("a.py", "MAX_LOANS = 9", "MAX_LOANS", "constant"),
        ("a.go", "\tdueDate time.Time\n\tloanDesk *Desk", "loanDesk", "field"),
        ("a.js", "const url = process.env.DESK_URL;", "DESK_URL", "variable"),
        ("a.py", "url = os.environ.get(\n    \"DESK_URL\")", "DESK_URL", "variable"),
        ("a.sh", "url=${DESK_URL:-x}", "DESK_URL", "variable"),
        ("a.py", "parser.add_argument('-d', '--dry-run')", "--dry-run", "flag"),
        ("a.go", "cmd.Flags().BoolVar(&dry, \"dry-run\", false, \"\")", "--dry-run", "flag"),
        ("a.rs", "#[arg(long)]\ndry_run: bool,", "--dry-run", "flag"),
        ("a.sh", "  -d|--dry-run) dry=1 ;;", "--dry-run", "flag"),
        ("a.go", "t := mcp.NewTool(\"waive_fine\",", "waive_fine", "tool"),
        ("a.py", "@mcp.tool\ndef waive_fine():", "waive_fine", "tool"),
        ("package.json", r#"{"scripts": {"db:up": "x"}}"#, "db:up", "script"),
        ("Makefile", "bundle: a\n\ttrue", "bundle", "script"),
    ] {
        assert_eq!(kind_of(path, code, name), kind, "{code}");
    }
}

#[test]
fn uses_are_no_definitions() {
    for (path, code, name) in [
        ("a.rb", "stub_clock(:noon)", "stub_clock"),
        ("a.ts", "import { type LoanDesk } from 'desk';", "LoanDesk"),
        ("a.js", "const LoanDesk = require('desk');", "LoanDesk"),
        ("A.cs", "public class Desk : ILender<Book> {", "ILender"),
        ("A.cs", "public static LoanDesk Open() {", "LoanDesk"),
        ("a.js", "  const dueDate = 1;", "dueDate"),
        ("a.js", "withClock('noon', () => {", "withClock"),
        ("a.py", "# def open_ledger():", "open_ledger"),
        ("a.py", "run(['uv', 'sync', '--all-extras'])", "--all-extras"),
        ("ci.sh", "uv sync --all-extras", "--all-extras"),
        ("ci.yml", "  DESK_URL: x", "DESK_URL"),
        ("a.js", "client.callTool('waive_fine')", "waive_fine"),
    ] {
        assert_eq!(kind_of(path, code, name), Value::Null, "{code}");
    }
}

#[test]
fn what_the_code_has_now() {
    let files = [
        ("a.py", "watch = max_loans - late_fee\nos.getenv('DESK_URL')\nrun('--dry-run')"),
        ("accepted.json", r#"{"rule": "AXC-F013", "subject": "openLedger", "fingerprint": "1"}"#),
    ];
    let names = ["late_fee", "late", "MAX_LOANS", "--watch", "--dry-run", "openLedger", "max_loan"].map(str::to_owned);
    let mut search = Search::new(&names, &[], &[]).with_all_variables();
    files.iter().for_each(|(path, text)| search.read(path, text.as_bytes()));
    assert_eq!(
        json!(search.finish()),
        json!({
            "tabled": [],
            "types": [],
            "settings": [],
            "parsers": [],
            "absent": ["--watch", "MAX_LOANS", "late", "max_loan", "openLedger"],
            "respelt": ["MAX_LOANS"],
            "tools": [], "quoted": [], "variables": ["DESK_URL"],
        })
    );
}

#[test]
fn a_rename_is_a_new_name_in_the_old_ones_place() {
    let renamed = |path: &str, name: &str, before: &str, after: &str| {
        find_successor(name, path, before.as_bytes(), after.as_bytes())
    };
    let before = "def open_ledger():\n    return 1\n\ndef close():\n    return 2\n";
    assert_eq!(renamed("a.py", "open_ledger", before, &before.replace("open_ledger", "load")).unwrap(), "load");
    assert_eq!(renamed("a.py", "open_ledger", before, "def close():\n    return 1\n"), None);
    assert_eq!(renamed("a.py", "open_ledger", before, "def other():\n    return 3\n"), None);
    let scripts = "{\"scripts\": {\n\"tidy\": \"oxlint\",\n\"test\": \"x\"\n}}";
    assert_eq!(renamed("package.json", "tidy", scripts, &scripts.replace("tidy", "style")).unwrap(), "style");
}

fn once_defined(name: &str, kind: &str, path: &str) -> Value {
    let names = json!([{ "name": name, "kind": kind, "path": path, "commit": commit("08") }]);
    json!({ "tree": { "paths": ["cmd/desk/main.go"] }, "history": { "names": names } })
}

#[test]
fn names_that_are_gone() {
    let function = once_defined("open_ledger", "function", "src/ledger.rb");
    for text in ["Call `Desk::«open_ledger»(id)`.", "It starts in «open_ledger».", "```rb\n«open_ledger»(1)\n```"]
    {
        let found = check("F013", &[("AGENTS.md", text)], &function);
        assert_eq!(
            found[0].message,
            "The function `open_ledger` was removed from `src/ledger.rb` in 0808080 (2026-08-04)."
        );
    }
    check("F013", &[("README.md", "```sh\nexport «DESK_URL»=x\n```")], &once_defined("DESK_URL", "variable", "a.go"));
    let flag = once_defined("--force", "flag", "cmd/desk/main.go");
    check("F013", &[("README.md", "Run `desk «--force»`, `cargo run ‹--force› -- a` or `git push ‹--force›`.")], &flag);
}

#[test]
fn names_that_are_harmless() {
    let function = once_defined("open_ledger", "function", "src/ledger.rb");
    let mut respelt = once_defined("LOG_LEVEL", "variable", "a.py");
    respelt["code"] = json!({ "absent": ["LOG_LEVEL"], "respelt": ["LOG_LEVEL"] });
    for (path, text, given, signal) in [
        ("AGENTS.md", "Never use `open_ledger`.", &function, "denied"),
        ("AGENTS.md", "`open_ledger` was removed in 2.0.", &function, "said-gone"),
        ("AGENTS.md", "Functions are snake_case: `open_ledger`.", &function, "example"),
        ("AGENTS.md", "It is what Ledgerkit's `open_ledger` is.", &function, "anothers"),
        ("AGENTS.md", "| 1.x | Now |\n|---|---|\n| `open_ledger` | `load` |", &function, "record"),
        ("README.md", "```rb\nopen_ledger(1)\n```", &function, "sample-code"),
        ("AGENTS.md", "Call `open_ledger`.", &once_defined("open_ledger", "function", "examples/a.rb"), "in-sample"),
        (
            "README.md",
            "```rb\ndef open_the_ledger\n```",
            &once_defined("open_the_ledger", "function", "a.rb"),
            "sample-code",
        ),
        ("AGENTS.md", "Set `DESK_URL`.", &once_defined("DESK_URL", "field", ".env.example"), "only-listed"),
        (
            "README.md",
            "Note it as `DESK_ID`.\n\n```\nid = <DESK_ID>\n```",
            &once_defined("DESK_ID", "constant", "a.mk"),
            "stand-in",
        ),
        ("AGENTS.md", "Set `NODE_OPTIONS`.", &once_defined("NODE_OPTIONS", "variable", "a.js"), "platforms"),
        ("AGENTS.md", "Set `LOG_LEVEL`.", &respelt, "derived"),
    ] {
        assert_eq!(decided_by(&[(path, text)], given), [signal], "{text}");
    }
    check("F013", &[("AGENTS.md", "See `src/open_ledger.rb` and `<open_ledger>`.")], &function);
}

#[test]
fn a_near_miss_of_an_own_variable() {
    let absent = ["DESK_TIMEOUTS", "DESK_KEY_2", "SHOP_TIMEOUT", "DESK_TIMEOUT_MS"];
    let given =
        json!({ "tree": { "paths": [] }, "code": { "absent": absent, "variables": ["DESK_TIMEOUT", "DESK_KEY_1"] } });
    let text = "Set `«DESK_TIMEOUTS»`, `DESK_KEY_2`, `SHOP_TIMEOUT` and `DESK_TIMEOUT_MS`.";
    assert_eq!(check("F013", &[("AGENTS.md", text)], &given)[0].suggestions, ["DESK_TIMEOUT"]);
}

#[test]
fn a_flag_that_an_own_script_lacks() {
    let given = json!({ "tree": { "paths": [] }, "code": {} });
    let seed = "parser.add_argument('--dry-run')\nparser.add_argument('--verbose')\n";
    let text = "```sh\npython seed.py --dry-run --verb --help \\\n  «--dryrun» «--count»=3\n./wrap.sh --any\n```";
    let wrap = "case $1 in\n  --fast) shift ;;\nesac\nexec desk \"$@\"\n";
    let found = check("F013", &[("AGENTS.md", text), ("seed.py", seed), ("wrap.sh", wrap)], &given);
    assert_eq!(found[0].message, "`seed.py` has no flag `--dryrun`. Did you mean `--dry-run`?");
}

fn once_a_type_in(path: &str, paths: &[&str]) -> serde_json::Value {
    let former =
        json!([{ "name": "ShelfLedgerEntry", "kind": "type", "path": path, "commit": crate::fixture::commit("08") }]);
    json!({ "tree": { "paths": paths }, "history": { "names": former } })
}

#[test]
fn a_name_whose_file_is_vendored_now_may_live_on() {
    let page = |name: &str| format!("Slots are counted by `{name}`.");
    let given = |vendored: &str| once_a_type_in("shelves/ledger.py", &[vendored]);
    check("F013", &[("AGENTS.md", &page("‹ShelfLedgerEntry›"))], &given("src/vendor/shelves/ledger.py"));
    check("F013", &[("AGENTS.md", &page("«ShelfLedgerEntry»"))], &given("src/vendor/money/ledger.py"));
}

#[test]
fn a_name_is_not_blamed_on_a_namesake_in_another_language() {
    let given =
        once_a_type_in("server/ledger.py", &["web/package.json", "web/a.ts", "server/pyproject.toml", "server/a.py"]);
    check(
        "F013",
        &[("AGENTS.md", "```ts\nnew ‹ShelfLedgerEntry›()\n```\n\n```python\n«ShelfLedgerEntry»()\n```")],
        &given,
    );
    check(
        "F013",
        &[("web/AGENTS.md", "Use `‹ShelfLedgerEntry›`."), ("server/AGENTS.md", "Use `«ShelfLedgerEntry»`.")],
        &given,
    );
}

#[test]
fn a_manual_speaks_of_what_its_own_sample_declares() {
    let page = "Run `‹ShelfLedgerEntry›`.\n\n```kotlin\nval ‹ShelfLedgerEntry› by tasks\n```";
    check("F013", &[("README.md", page)], &once_a_type_in("build.gradle.kts", &[]));
}
