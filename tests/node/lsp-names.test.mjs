import assert from "node:assert/strict";
import { test } from "node:test";
import { goodSkill, repository } from "../support/cli.mjs";
import { Editor } from "../support/lsp.mjs";

const FILES = {
  "package.json": '{\n  "scripts": { "tidy": "prettier --write ." }\n}\n',
  "pyproject.toml": '[project]\nname = "desk"\n[project.scripts]\ndesk = "desk.cli:main"\n',
  "desk/__init__.py": "",
  "desk/cli.py": `import argparse, os
parser = argparse.ArgumentParser()
parser.add_argument("--due-date")
args = parser.parse_args()
print(args.due_date, os.getenv("DESK_URL"))
class LoanLedger:
    def close_month(self): ...
`,
  ".github/workflows/ci.yml": "steps:\n  - run: npm run tidy\n  - name: tidy\n",
  ".claude/skills/lend-book/SKILL.md": goodSkill("lend-book"),
  "README.md": "Run `desk --gone`.\n",
  "docs/use.md": "# Use\n\n## Late fees\n",
  "AGENTS.md": `Run \`npm run tidy\` and \`desk --due-date 3\`, with \`DESK_URL\` set.

See [fees](docs/use.md#late-fees), \`LoanLedger.close_month\` and the \`lend-book\` skill.
`,
};

/** The stale flag shows that the code has been searched. */
async function start(t) {
  const editor = await Editor.start(t, repository(FILES));
  await editor.until(() => assert.deepEqual(editor.places, ["F013 README.md:1"]));
  return editor;
}

test("hover shows each name's declaration", async (t) => {
  const editor = await start(t);
  for (const [name, shown] of [
    ["tidy", /prettier --write[^]*package\.json:2/],
    ["--due-date", /add_argument[^]*cli\.py:3/],
    ["DESK_URL", /getenv[^]*cli\.py:5/],
    ["late-fees", /Late fees[^]*use\.md:3/],
    ["close_month", /def close_month[^]*cli\.py:7/],
    ["lend-book", /SKILL\.md:2/],
  ]) {
    assert.match((await editor.at("hover", "AGENTS.md", name)).contents.value, shown);
  }
  assert.equal(await editor.at("hover", "desk/cli.py", "close_month"), null);
});

test("each scope's names are completed", async (t) => {
  const editor = await start(t);
  for (const [typed, label] of [
    ["Run `npm run ", "tidy"],
    ["Run `desk --", "--due-date"],
    ["Set `DESK", "DESK_URL"],
    ["See [a](docs/use.md#", "late-fees"],
    ["Call `LoanLedger.", "close_month"],
    ["Type `/", "lend-book"],
  ]) {
    editor.type("AGENTS.md", `${FILES["AGENTS.md"]}\n${typed}`);
    const { items } = await editor.at("completion", "AGENTS.md", `\n${typed}`, { atEnd: true });
    assert.ok(
      items.some((item) => item.label === label),
      typed,
    );
  }
});

/** Where the cursor is, the new name, and each text that changes. */
const RENAMES = [
  [
    "package.json",
    "tidy",
    "format",
    { "package.json": '"format"', ".github/workflows/ci.yml": "format\n  - name: tidy" },
  ],
  [
    "AGENTS.md",
    "--due-date",
    "--last-day",
    { "desk/cli.py": '("--last-day")\nargs = parser.parse_args()\nprint(args.last_day' },
  ],
  ["AGENTS.md", "DESK_URL", "DESK_HOST", { "desk/cli.py": '"DESK_HOST"' }],
  ["AGENTS.md", "close_month", "end_month", { "desk/cli.py": "def end_month" }],
  ["docs/use.md", "Late fees", "Fines due", { "docs/use.md": "## Fines due", "AGENTS.md": "#fines-due" }],
];

for (const [path, name, newName, changed] of RENAMES) {
  test(`renaming ${name} changes its declaration and its uses`, async (t) => {
    const editor = await start(t);
    editor.apply(await editor.at("rename", path, name, { newName }));
    for (const [other, text] of Object.entries({ "AGENTS.md": newName, ...changed })) {
      assert.ok(editor.text(other).includes(text), editor.text(other));
    }
  });
}

test("a skill's folder moves with its name", async (t) => {
  const editor = await start(t);
  const { documentChanges } = await editor.at("rename", "AGENTS.md", "lend-book", { newName: "make-loan" });
  assert.deepEqual(
    documentChanges.map(({ textDocument, newUri }) => editor.pathOf(newUri ?? textDocument.uri)),
    [".claude/skills/lend-book/SKILL.md", "AGENTS.md", ".claude/skills/make-loan"],
  );
});

test("a stated value follows an edit of the code, the manifest or the page", async (t) => {
  const [code, guide] = [
    'import os\nos.getenv("DESK_WAIT", "60")\n',
    "Built with Rails 8.\n\n- `DESK_WAIT`: default 30\n",
  ];
  const editor = await Editor.start(
    t,
    repository({ "a.py": code, Gemfile: 'gem "rails", "~> 8.0"\n', "AGENTS.md": guide }),
  );
  await editor.until(() => assert.deepEqual(editor.places, ["F023 AGENTS.md:3"]));
  editor.open("a.py", code.replace("60", "30"));
  await editor.until(() => assert.deepEqual(editor.places, []));
  editor.open("Gemfile", 'gem "rails", "~> 9.0"\n');
  await editor.until(() => assert.deepEqual(editor.places, ["F020 AGENTS.md:1"]));
  editor.open("AGENTS.md", guide.replace("Rails 8", "Rails 9").replace("30", "45"));
  await editor.until(() => assert.deepEqual(editor.places, ["F023 AGENTS.md:3"]));
});
