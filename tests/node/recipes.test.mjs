import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readdirSync } from "node:fs";
import { delimiter, join } from "node:path";
import { describe, test } from "node:test";
import { parse, stringify } from "yaml";
import { findOnPath } from "../../scripts/setup/shell.mjs";
import { BIN, folder, read, REPOSITORY, repository, run } from "../support/cli.mjs";
import { doc, ENV, Repo, script, ZONES } from "../support/git.mjs";
import { DEPENDS } from "../support/init.mjs";
import { NEEDS_SH } from "../support/platform.mjs";

function blocks(page, language) {
  const fences = read(REPOSITORY, page).matchAll(/^```(\w+)\n([^]*?)^```$/gm);
  return [...fences].flatMap(([, name, text]) => (name === language ? text : []));
}

const [pullRequest, comment, scanning, gitlab, preCommit] = blocks("docs/recipes.md", "yaml");

/** The pull-request workflow, changed as the recipe for a comment says. */
function withComment() {
  const workflow = parse(pullRequest);
  const { permissions, steps } = parse(comment);
  workflow.jobs["ax-check"].permissions = permissions;
  workflow.jobs["ax-check"].steps.splice(-1, 0, ...steps);
  return stringify(workflow);
}

const stepsOf = (workflow) => Object.values(parse(workflow).jobs).flatMap(({ steps = [] }) => steps);

test("the docs show what init writes", async () => {
  const pipeline = "workflow:\n  rules:\n    - if: $CI_MERGE_REQUEST_IID\n";
  const root = repository({ ...DEPENDS, ".gitlab-ci.yml": pipeline });
  await run(root, ["init", "--yes", "--only", "workflow,gitlab,pre-commit,claude-code"]);
  assert.equal(`${pipeline}\n${gitlab}`, read(root, ".gitlab-ci.yml"));
  assert.equal(pullRequest, read(root, ".github/workflows/ax-check.yml"));
  assert.equal(preCommit, read(root, ".pre-commit-config.yaml"));
  assert.deepEqual(blocks("docs/hook.md", "json"), [read(root, ".claude/settings.json")]);
});

test("the hook that this repository offers is the one in the docs", () => {
  const offered = parse(read(REPOSITORY, ".pre-commit-hooks.yaml"));
  const { description, ...staged } = offered.find(({ id }) => id === "ax-check-staged");
  assert.ok(description);
  assert.deepEqual({ ...staged, id: "ax-check" }, parse(preCommit).repos[0].hooks[0]);
  assert.equal(offered.find(({ id }) => id === "ax-check").entry, "npx --no-install ax-check");
});

describe("every workflow", () => {
  const own = readdirSync(join(REPOSITORY, ".github/workflows")).map((name) => `.github/workflows/${name}`);
  const workflows = {
    ...Object.fromEntries(own.map((path) => [path, read(REPOSITORY, path)])),
    ".github/workflows/pull-request.yml": pullRequest,
    ".github/workflows/comment.yml": withComment(),
    ".github/workflows/scanning.yml": scanning,
  };

  test("states its permissions, and puts no expression into a script", () => {
    for (const [path, text] of Object.entries(workflows)) {
      assert.equal(parse(text).permissions.contents, "read", path);
      for (const step of stepsOf(text)) assert.doesNotMatch(step.run ?? "", /\$\{\{/, path);
    }
  });

  const actionlint = findOnPath("actionlint");
  test("passes actionlint", { skip: !actionlint && "needs actionlint" }, () => {
    const { status, stdout } = spawnSync(actionlint, { cwd: new Repo(folder(workflows)).root, encoding: "utf8" });
    assert.deepEqual({ status, stdout }, { status: 0, stdout: "" });
  });
});

describe("the steps, run on a clone", NEEDS_SH, () => {
  /** Runs the steps that call ax-check as a runner would, with a stand-in for `gh`. */
  function job(change) {
    const origin = new Repo();
    origin.commit({ "AGENTS.md": doc("Zones are in `src/zones.js`."), "src/zones.js": ZONES, "src/index.js": "" });
    const clone = origin.clone();
    clone.commit(change);
    const runner = folder({ summary: "", gh: "" });
    const programs = folder();
    script(programs, "npx", `shift 2; exec "${process.execPath}" "${BIN}" "$@"`);
    script(programs, "gh", `{ echo "$*"; cat "$5"; } > "${runner}/gh"`);
    const env = {
      ...ENV,
      PATH: programs + delimiter + ENV.PATH,
      GITHUB_BASE_REF: "main",
      GITHUB_STEP_SUMMARY: join(runner, "summary"),
      RUNNER_TEMP: runner,
      NUMBER: "7",
    };
    const results = stepsOf(withComment())
      .filter((step) => step.run?.includes("--since"))
      .map((step) => spawnSync("sh", ["-ec", step.run], { cwd: clone.root, env, encoding: "utf8" }));
    const codes = results.map(({ status }) => status);
    return { codes, log: results.at(-1).stdout, summary: read(runner, "summary"), gh: read(runner, "gh") };
  }

  test("a change that breaks a doc gets a summary, a comment and an annotation, and fails", () => {
    const { codes, log, summary, gh } = job({ "src/zones.js": null, "src/areas.js": ZONES });
    assert.deepEqual(codes, [0, 0, 0, 1]);
    assert.match(summary, /src\/areas\.js/);
    assert.match(gh, /^pr comment 7 .*--create-if-none\n[^]*src\/areas\.js/);
    assert.match(log, /^::(error|warning) file=AGENTS\.md/m);
  });

  test("a harmless one passes, and starts no comment", () => {
    const { codes, gh } = job({ "src/index.js": "export {};\n" });
    assert.deepEqual(codes, [0, 0, 0, 0]);
    assert.match(gh, /--edit-last\n/);
  });
});
