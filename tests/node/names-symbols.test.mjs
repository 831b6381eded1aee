import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { goodSkill } from "../support/cli.mjs";
import { assertMarked, fence } from "../support/marked.mjs";

const BOOKS = {
  "pyproject.toml": '[project]\nname = "books"\n',
  "books/__init__.py": "from .ledger import LoanLedger\n",
  "books/ledger.py": `class Base:
    def audit(self): ...

class LoanLedger(Base):
    def __init__(self, branch): ...
    def close_month(self, year): ...

def late_fee(days): ...
`,
};

const TYPES = {
  "a.ts": "export class LoanLedger { closeMonth() {} }",
  "a.go": "package a\ntype LoanLedger struct{}\nfunc (l *LoanLedger) closeMonth() {}\n",
  "a.rs": "pub struct LoanLedger;\nimpl LoanLedger { fn closeMonth(&self) {} }",
  "A.cs": "public class LoanLedger { public void closeMonth() {} }",
  "A.java": "public class LoanLedger { public void closeMonth() {} }",
  "A.kt": "class LoanLedger { fun closeMonth() {} }",
};

describe("symbols", () => {
  for (const [name, source] of Object.entries(TYPES)) {
    test(`a type's members in ${name}`, () =>
      assertMarked({
        [`src/${name}`]: source,
        "AGENTS.md": "Call `LoanLedger.closeMonth()`, then `LoanLedger.«closeYear»()`.",
      }));
  }

  test("bases and re-exports are followed, and a type that makes its members is open", async () => {
    const page = "Use `LoanLedger.audit`, `books.LoanLedger` and `LoanLedger.«close_year»`.";
    const [{ help }] = await assertMarked({ ...BOOKS, "AGENTS.md": page });
    assert.match(help, /`close_month`/);
    const open = BOOKS["books/ledger.py"].replace("def audit", "def __getattr__");
    await assertMarked({ ...BOOKS, "books/ledger.py": open, "AGENTS.md": page.replace(/[«»]/g, "") });
  });

  test("a name in a file, and a line past its end", () =>
    assertMarked({
      ...BOOKS,
      "AGENTS.md": "See `late_fee()` in `books/ledger.py`.\n\nSee `«lost_fee»()` in `ledger.py`, and `ledger.py:«90»`.",
    }));

  test("a sample in Python", () =>
    assertMarked({
      ...BOOKS,
      "README.md": fence(
        "python",
        "from books import LoanLedger, «Shelf»",
        "from «books.shelves» import Anything",
        "from requests import Anything",
        "ledger = LoanLedger(«office»=1)",
        "ledger.close_month(year=2020)",
        "ledger.«close_month»(2020, 1, 2)",
      ),
    }));

  test("a sample in Go, with or without its imports", async () => {
    const files = {
      "go.mod": "module example.com/books\n",
      "loans/a.go": "package loans\ntype Loan struct{ Title string }\nfunc Open() (*Loan, error) { return nil, nil }\n",
    };
    const lines = ['l := loans.Loan{Title: "a", «Method»: "b"}', "m := loans.«Open»()", "n, err := loans.Open()"];
    await assertMarked({ ...files, "README.md": fence("go", 'import "example.com/books/loans"', ...lines) });
    await assertMarked({ ...files, "README.md": fence("go", ...lines, "loans.Get()") });
  });

  test("a package's entry counts only if all its conditions lead to one source", async () => {
    const project = (exports, name) => ({
      "package.json": { name: "books", exports },
      "src/index.ts": "export function lend() {}",
      "other.cjs": "throw new Error();",
      "README.md": fence("ts", `import { lend, ${name} } from "books";`),
    });
    await assertMarked(project("./dist/index.js", "«renew»"));
    await assertMarked(project({ import: "./dist/bundle.js", require: "./other.cjs" }, "renew"));
  });

  test("a name that lives on only in a comment is gone", () =>
    assertMarked([
      { "src/a.js": "export function quoteRate() {}\n", "AGENTS.md": "Prices come from `«quoteRate»()`." },
      { "src/a.js": "// This was quoteRate.\nexport const price = 1;\n" },
    ]));

  test("a setting whose field is gone", () =>
    assertMarked([
      {
        "a.go": 'package a\ntype C struct {\n\tLoanDays int `toml:"loan_days"`\n}\n',
        "README.md": "Set `«loan_days»`.",
      },
      { "a.go": "package a\n" },
    ]));
});

describe("variables", () => {
  const table = (last) =>
    `| Variable | Does |\n|---|---|\n| \`DESK_URL\` | a |\n| \`DESK_KEY\` | b |\n| ${last} | c |\n`;
  const code = "import os\nos.getenv('DESK_URL')\nos.getenv('DESK_KEY')\n";

  test("one that nothing reads, among others that are read", async () => {
    await assertMarked({ "a.py": code, "README.md": table("`«DESK_COLOUR»`") });
    await assertMarked({ "a.py": code, "README.md": table("`PRINTER_COLOUR`") });
  });

  test("a prefix makes names", () =>
    assertMarked({
      "a.py": `${code}class S(BaseSettings):\n    model_config = SettingsConfigDict(env_prefix="DESK_")\n    colour: str\n`,
      "README.md": table("`DESK_COLOUR`"),
    }));
});

describe("links", () => {
  test("a manual's links, images and anchors", () =>
    assertMarked({
      "docs/use.md": "# Use\n\n## Late *fees* & fines\n\n## Again\n\n## Again\n\n<a id='own'></a>\n",
      "README.md": [
        "[a](docs/use.md#late-fees--fines) [b](docs/use.md#again-1) [c](docs/use.md#own) [d](docs/use.md#«renewals»)",
        "[e](«docs/gone.md») ![f](«docs/desk.png») [g](#top) [h](#«nowhere»)",
      ].join("\n\n"),
    }));

  test("a link from the root in a nested page, and an address in this repository", async () => {
    const own = "https://github.com/town/desk/blob/main";
    const findings = await assertMarked({
      "package.json": { name: "desk", repository: "https://github.com/town/desk" },
      "src/a.js": "",
      "docs/use.md": `[a](«src/a.js») [b](${own}/«src/b.js») [c](https://github.com/else/desk/blob/main/src/b.js)`,
    });
    assert.equal(findings[0].fix.edits[0].text, "../src/a.js");
  });

  test("a site's routes are not paths", () =>
    assertMarked({
      "mkdocs.yml": "site_name: Desk\n",
      "docs/use.md": "# Use\n\n[a](../fees/) [b](/fees/) [c](«gone.md») [d](fees.md#made)",
      "docs/fees.md": "# Fees\n\n::: desk.fees\n",
    }));

  test("a renamed heading breaks its links", async () => {
    const before = { "docs/use.md": "# Use\n\n## Fees\n", "AGENTS.md": "See [fees](docs/use.md#«fees»)." };
    const [{ suggestions }] = await assertMarked([before, { "docs/use.md": "# Use\n\n## Fines\n" }], { since: true });
    assert.deepEqual(suggestions, ["fines"]);
  });
});

describe("paths", () => {
  test("a list under a folder's name", () =>
    assertMarked([
      {
        ...Object.fromEntries(["web", "api", "cli"].map((name) => [`packages/${name}/a.js`, name])),
        "AGENTS.md": "## Packages (`packages/`)\n\n- `web`: a\n- `api`: b\n- `«cli»`: c\n",
      },
      { "packages/cli": null },
    ]));
});

test("a renamed skill is one cause, with every place and the new name", async () => {
  const before = {
    ".claude/skills/lend-book/SKILL.md": goodSkill("lend-book"),
    "AGENTS.md": "Use the `«lend-book»` skill.\n\nOr type /«lend-book».\n",
  };
  const after = { ".claude/skills/lend-book": null, ".claude/skills/make-loan/SKILL.md": goodSkill("make-loan") };
  const findings = await assertMarked([before, after], { since: true });
  assert.deepEqual(
    findings.map(({ cause }) => cause.to),
    ["make-loan", "make-loan"],
  );
});
