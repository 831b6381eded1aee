// The defaults of variables, flags and members, constants, and what is gitignored. What is reported stands in «…».

import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { assertMarked, fence } from "../support/marked.mjs";

const table = (header, ...rows) => `| ${header} |\n|---|---|\n${rows.map((row) => `| ${row} |\n`).join("")}`;
const go = (...lines) => `package main\n\nimport ("flag"; "os"; "time")\n\n${lines.join("\n")}\n`;

/** The code gives 60, so that is left alone and 30 is not. */
const assertSixty = (name, files) =>
  assertMarked({
    ...files,
    "README.md": table("Name | Default", `\`${name}\` | \`«30»\``),
    "AGENTS.md": `- \`${name}\`: how long to wait (default: 60)`,
  });

describe("a variable's default is read from", () => {
  const READS = {
    getenv: { "a.py": 'import os\nwait = int(os.getenv("DESK_WAIT", "60"))' },
    "a helper": { "a.py": 'wait = env_int("DESK_WAIT", default=6 * 10, least=1)' },
    "pydantic-settings": {
      "a.py": 'class Desk(BaseSettings):\n  model_config = dict(env_prefix="DESK_")\n  wait: int = Field(default=60)',
    },
    "a fallback": { "a.ts": 'export const wait = Number(process.env["DESK_WAIT"]) || 60;' },
    "a choice": { "a.js": "const raw = process.env.DESK_WAIT;\nconst wait = raw ? parseInt(raw, 10) : 60;" },
    "a constant of another file": {
      "a.ts": 'import { WAIT } from "./limits.js";\nconst wait = process.env.DESK_WAIT ?? WAIT;',
      "limits.ts": "export const WAIT = 60;",
    },
    "a schema": { "a.ts": "const env = z.object({ DESK_WAIT: z.coerce.number().default(60) });" },
    "a check for nothing": {
      "a.go": go("func main() {", 'wait := os.Getenv("DESK_WAIT")', 'if wait == "" {', 'wait = "60"', "}", "}"),
    },
    "a value that it overrides": {
      "a.go": go("func f() {", 'c := &C{Wait: "60"}', 'if v := os.Getenv("DESK_WAIT"); v != "" {', "c.Wait = v", "}}"),
    },
    "a tag": { "a.go": go('type C struct {\nWait int `env:"DESK_WAIT" envDefault:"60"`\n}') },
    unwrap_or: { "a.rs": 'fn wait() -> String { env::var("DESK_WAIT").unwrap_or_else(|_| "60".to_string()) }' },
    "C#": { "A.cs": 'class A { string wait = Environment.GetEnvironmentVariable("DESK_WAIT") ?? "60"; }' },
  };
  for (const [name, files] of Object.entries(READS)) test(name, () => assertSixty("DESK_WAIT", files));
});

describe("a flag's default is read from", () => {
  const PARSERS = {
    argparse: { "a.py": 'import argparse\nargparse.ArgumentParser().add_argument("--max-wait", default=60)' },
    click: {
      "a.py": 'import click\n@click.command()\n@click.option("--max-wait", default=60)\ndef run(max_wait): ...',
    },
    typer: { "a.py": "import typer\napp = typer.Typer()\n@app.command()\ndef run(max_wait: int = 60): ..." },
    commander: { "a.js": 'import { program } from "commander";\nprogram.option("--max-wait <s>", "", parseInt, 60);' },
    yargs: { "a.js": 'import yargs from "yargs";\nyargs().option("max-wait", { default: 60 });' },
    "Go's flag": { "a.go": go('var wait = flag.Duration("max-wait", 60*time.Second, "")') },
    clap: {
      "a.rs": "use clap::Parser;\n#[derive(Parser)]\nstruct A { #[arg(long, default_value_t = 60)] max_wait: u64 }",
    },
  };
  for (const [name, files] of Object.entries(PARSERS)) test(name, () => assertSixty("--max-wait", files));
});

describe("defaults", () => {
  const CODE = {
    "src/env.ts": [
      "export const wait = process.env.DESK_WAIT_MS ?? 120_000;",
      'export const host = process.env.DESK_HOST ?? "127.0.0.1";',
      'export const isQuiet = process.env.DESK_QUIET === "true";',
      "export const MAX_LOANS = 5;",
    ].join("\n"),
  };
  const said = (...lines) => ({ ...CODE, "README.md": lines.join("\n\n") });

  test("the fix writes the true value in the text's own unit and style", async () => {
    const findings = await assertMarked(
      said(
        "- `DESK_WAIT_MS`: how long. Defaults to «1 minute».",
        "- `DESK_WAIT_MS` (default «90,000»)",
        "### `DESK_QUIET`\n\n**Default:** `«True»`",
        "Set the `DESK_HOST` variable (default: `«0.0.0.0»`) to serve others.",
        "A reader has `MAX_LOANS` («3») at most.",
      ),
    );
    const texts = findings.map(({ fix }) => fix.edits[0].text);
    assert.deepEqual(texts, ["2 minute", "120,000", "False", "127.0.0.1", "5"]);
  });

  test("other units, other words, samples and conditions are left alone", () =>
    assertMarked(
      said(
        table("Variable | Default", "`DESK_WAIT_MS` | 2 min", "`DESK_HOST` | `localhost`", "`DESK_QUIET` | off"),
        "- `DESK_WAIT_MS`: in seconds here, default 120",
        "- `DESK_WAIT_MS=5`: for tests",
        "- `DESK_HOST`: default `::` if IPv6 is on",
        "- `DESK_HOST`: default: this machine",
        "`MAX_LOANS` was (3) once. Set `MAX_LOANS = 9` to try it.",
        fence("sh", "export DESK_WAIT_MS=5"),
      ),
    ));

  test("a table in another language is read by its other rows", () =>
    assertMarked(
      said(
        table("Variabel | Oletus", "`DESK_WAIT_MS` | `120000`", "`DESK_HOST` | `127.0.0.1`", "`MAX_LOANS` | `5`") +
          "| `DESK_QUIET` | `«true»` |",
        table("Variabel | Esimerkki", "`DESK_WAIT_MS` | `7`", "`DESK_HOST` | `::1`", "`DESK_QUIET` | `true`"),
      ),
    ));

  test("an image may have a default of its own", () =>
    assertMarked({ ...said("- `DESK_HOST`: default `0.0.0.0`"), Dockerfile: "ENV DESK_HOST=0.0.0.0\n" }));

  test("server.json", () => {
    const variables =
      '[{"name": "DESK_HOST", "default": "«::1»"}, {"name": "DESK_WAIT_MS", "description": "Default: «7»."}]';
    return assertMarked({
      ...CODE,
      "server.json": `{"packages": [{"registryType": "npm", "environmentVariables": ${variables}}]}`,
    });
  });

  test("a field of the type that the text names", () =>
    assertMarked({
      "a.py": "@dataclass\nclass LoanTerms:\n  days: int = 21\n\nclass HoldTerms:\n  days: int = 14\n",
      "README.md": `\`LoanTerms\` has:\n\n${table("Field | Default", "`days` | «14»")}`,
    }));

  test("a change to a constant reaches the variable that rests on it", () =>
    assertMarked(
      [
        {
          "a.py": 'import os\nfrom .limits import WAIT\nos.getenv("DESK_WAIT", WAIT)\nos.getenv("DESK_TRIES", 1)',
          "limits.py": "WAIT = 30",
          "README.md": table("Variable | Default", "`DESK_WAIT` | «30»", "`DESK_TRIES` | 2"),
        },
        { "limits.py": "WAIT = 45" },
      ],
      { since: true },
    ));
});

test("a path that is said to be gitignored", () =>
  assertMarked({
    ".gitignore": "cache/\ndata/*.db\n",
    "out/a.sql": "",
    "data/seed.sql": "",
    "AGENTS.md": "`«out/»` is gitignored. So is `cache/` (gitignored).\n\n`data/` is gitignored.",
  }));
