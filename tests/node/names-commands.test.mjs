import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { goodSkill } from "../support/cli.mjs";
import { assertMarked, fence } from "../support/marked.mjs";

const PYPROJECT = '[project]\nname = "desk"\n[project.scripts]\ndesk = "desk.cli:main"\n';
const python = (cli) => ({ "pyproject.toml": PYPROJECT, "desk/__init__.py": "", "desk/cli.py": cli });
const node = (cli) => ({ "package.json": { name: "desk", bin: { desk: "dist/cli.js" } }, "src/cli.ts": cli });
const go = (main) => ({ "go.mod": "module example.com/desk\n", "main.go": `package main\n${main}` });
const rust = (main) => ({ "Cargo.toml": '[package]\nname = "desk"\n', "src/main.rs": main });
const readme = (...lines) => ({ "README.md": fence("sh", ...lines) });

const ARGPARSE = `import argparse
def main():
    parser = argparse.ArgumentParser()
    commands = parser.add_subparsers()
    lend = commands.add_parser("lend", aliases=["l"])
    lend.add_argument("--due-date")
    parser.parse_args()
`;

/** Each takes \`lend --due-date X\`, and no other subcommand. */
const WITH_SUBCOMMANDS = {
  argparse: python(ARGPARSE),
  click: python(`import click
@click.group()
def main(): ...
@main.command()
@click.option("--due-date")
def lend(due_date): ...
`),
  typer: python(`import typer
main = typer.Typer()
@main.command()
def lend(due_date: str = ""): ...
@main.command()
def renew(): ...
`),
  commander: node(`import { Command } from "commander";
const program = new Command("desk");
program.command("lend").option("--due-date <day>").action(lend);
program.parse();`),
  yargs: node(`import yargs from "yargs";
yargs(words).command("lend", "Lends", (y) => y.option("due-date", { type: "string" }), lend).strict().parse();`),
  cobra: go(`import "github.com/spf13/cobra"
func main() {
	root := &cobra.Command{Use: "desk"}
	lend := &cobra.Command{Use: "lend", Run: run}
	lend.Flags().String("due-date", "", "")
	root.AddCommand(lend)
	root.Execute()
}`),
  clap: rust(`use clap::{Parser, Subcommand};
#[derive(Parser)]
struct Cli { #[command(subcommand)] command: Commands }
#[derive(Subcommand)]
enum Commands { Lend { #[arg(long)] due_date: String } }`),
};

const WITH_FLAGS = {
  "pydantic-settings": python(`from pydantic_settings import BaseSettings
class Settings(BaseSettings, cli_parse_args=True, cli_kebab_case=True):
    due_date: str = ""
`),
  parseArgs: node(`import { parseArgs } from "node:util";
const { values } = parseArgs({ options: { "due-date": { type: "string" } } });`),
  flag: go('import "flag"\nfunc main() {\n\tflag.String("due-date", "", "")\n\tflag.Parse()\n}'),
};

describe("the project's own command line", () => {
  for (const [library, files] of Object.entries(WITH_SUBCOMMANDS)) {
    test(library, async () => {
      const page = readme(
        "desk lend --due-date friday",
        "desk lend «--due-day» friday",
        "desk «borrow»",
        "desk --help",
      );
      await assertMarked({ ...files, ...page });
    });
  }

  for (const [library, files] of Object.entries(WITH_FLAGS)) {
    test(library, () => assertMarked({ ...files, ...readme("desk --due-date friday", "desk «--late-fee» 3") }));
  }

  test("a finding lists what the program takes, and points to it", async () => {
    const [{ message, help, related }] = await assertMarked({ ...python(ARGPARSE), ...readme("desk «borrow»") });
    assert.equal(message, "`desk` has no subcommand `borrow`.");
    assert.match(help, /There is only `lend`/);
    assert.deepEqual([related[0].path, related[0].range.start.line], ["desk/cli.py", 5]);
  });

  test("through launchers and a client's config", async () => {
    const config = fence("json", '{"mcpServers": {"a": {"command": "uvx", "args": ["desk", "lend", "«--when»"]}}}');
    await assertMarked({
      ...python(ARGPARSE),
      "README.md": fence("sh", "uvx desk «lnd»", "uv run desk l --due x", "python -m desk.cli «borrow»") + config,
    });
    await assertMarked({ ...WITH_SUBCOMMANDS.commander, ...readme("npx -y desk@latest «borrow»") });
    await assertMarked({ ...WITH_SUBCOMMANDS.cobra, ...readme("go run . «borrow»") });
    await assertMarked({ ...WITH_SUBCOMMANDS.clap, ...readme("cargo run --release -- «borrow»") });
  });

  test("a parser that is open, and a command that is shown to fail or is planned, are not judged", async () => {
    await assertMarked({ ...python(ARGPARSE.replace("parse_args", "parse_known_args")), ...readme("desk lend --any") });
    await assertMarked({ ...python(ARGPARSE), ...readme("desk borrow # error", "desk reserve # coming soon") });
    await assertMarked({ ...python(ARGPARSE), "docs/design/holds.md": fence("sh", "desk hold") });
  });

  test("a skill's own script", () =>
    assertMarked({
      "skills/lend/SKILL.md": goodSkill("lend", "Run `python scripts/desk.py lend «--deadline» 3`."),
      "skills/lend/scripts/desk.py": ARGPARSE,
    }));

  test("a renamed flag fails its change", async () => {
    const before = { ...python(ARGPARSE), ...readme("desk lend «--due-date» friday") };
    await assertMarked([before, { "desk/cli.py": ARGPARSE.replace("--due-date", "--until") }], { since: true });
  });
});

/** The files that define `lint`, and the command that runs a task. */
const RUNNERS = [
  [{ "mise.toml": '[tasks.lint]\nrun = "x"\n' }, "mise run"],
  [{ "composer.json": { scripts: { lint: "x" } } }, "composer run-script"],
  [{ "deno.json": { tasks: { lint: "x" } } }, "deno task"],
  [{ "pyproject.toml": '[tool.poe.tasks]\nlint = "x"\n' }, "poe"],
  [{ "tox.ini": "[tox]\nenvlist = py312\n[testenv:lint]\ncommands = x\n" }, "tox -e"],
  [{ "noxfile.py": "import nox\n@nox.session\ndef lint(session): ...\n" }, "nox -s"],
  [{ Gemfile: "", Rakefile: "task :lint do\nend\n" }, "bundle exec rake"],
  [{ "compose.yaml": "services:\n  lint:\n    image: x\n" }, "docker compose up"],
  [{ "Cargo.toml": '[package]\nname = "a"\n[features]\nlint = []\n' }, "cargo build --features"],
  [{ "Cargo.toml": '[package]\nname = "lint"\n' }, "cargo test -p"],
];

describe("tasks", () => {
  for (const [files, command] of RUNNERS) {
    test(command, () => assertMarked({ ...files, "AGENTS.md": fence("sh", `${command} lint`, `${command} «tidy»`) }));
  }

  test("a workspace's packages, and those of Go", async () => {
    await assertMarked({
      "package.json": { workspaces: ["packages/*"] },
      "packages/web/package.json": { name: "@desk/web", scripts: { build: "x" } },
      "AGENTS.md": fence("sh", "pnpm --filter @desk/web build", "pnpm --filter «@desk/site» build"),
    });
    await assertMarked({
      ...go(""),
      "internal/loans/a.go": "package loans\n",
      "AGENTS.md": fence("sh", "go test ./internal/loans/...", "go test «./internal/fines»/..."),
    });
  });

  test("a manual's commands count where they are for contributors", () =>
    assertMarked({
      "package.json": { name: "desk", scripts: { lint: "x" } },
      "README.md": `## Use\n\n${fence("sh", "npm run dev")}\n## Development\n\n${fence("sh", "npm run «tidy»")}`,
    }));

  test("a hook's command", () =>
    assertMarked({
      "package.json": { scripts: { lint: "x" } },
      ".claude/settings.json": '{"hooks": {"Stop": [{"hooks": [{"type": "command", "command": "npm run «tidy»"}]}]}}',
    }));
});
