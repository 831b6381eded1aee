import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { describe, test } from "node:test";
import { parse } from "yaml";
import { findOnPath } from "../../scripts/setup/shell.mjs";
import { read, repository } from "../support/cli.mjs";
import { DEPENDS, fromWheel, setUp, version, WORKFLOW } from "../support/init.mjs";

const actionlint = findOnPath("actionlint");

async function written(files, env) {
  const root = repository(files);
  const said = await setUp(root, "workflow", env);
  if (actionlint) assert.equal(spawnSync(actionlint, [WORKFLOW], { cwd: root, encoding: "utf8" }).stdout, "");
  const text = read(root, WORKFLOW);
  return { said, text, actions: text.match(/(?<=uses: ).*/g), steps: parse(text).jobs["ax-check"].steps };
}

describe("installs as the project does", () => {
  const manifest = DEPENDS["package.json"];
  for (const [files, install, command = "npx --no-install ax-check"] of [
    [{}, `npm install --global ax-check@${version}`, "ax-check"],
    [DEPENDS, "npm ci"],
    [{ "package.json": manifest }, "npm install"],
    [{ "package.json": manifest, "pnpm-lock.yaml": "" }, "pnpm install --frozen-lockfile"],
    [{ "package.json": manifest, "yarn.lock": "" }, "yarn install --frozen-lockfile"],
    [{ "package.json": { ...manifest, packageManager: "yarn@4.9.0" } }, "yarn install --immutable", "yarn ax-check"],
    [{ "package.json": manifest, "bun.lock": "" }, "bun install --frozen-lockfile"],
  ]) {
    test(install, async () => {
      const runs = (await written(files)).steps.flatMap((step) => step.run ?? []);
      assert.ok(runs[0].endsWith(install), runs[0]);
      assert.equal(runs.at(-1), `${command} --since "origin/$GITHUB_BASE_REF" --format github`);
    });
  }

  test("the wheel needs no Node", async () => {
    const { actions, steps } = await written({}, fromWheel());
    assert.deepEqual(actions, ["actions/checkout@v5"]);
    assert.equal(steps[1].run, `pipx install ax-check==${version}`);
  });
});

describe("pins actions as the other workflows do", () => {
  const [A, B] = ["a", "b"].map((digit) => digit.repeat(40));
  const using = (...actions) => ({
    ".github/workflows/ci.yml": `jobs:\r\n  a:\r\n    steps:\r\n${actions.map((use) => `      - uses: ${use}\r\n`).join("")}`,
  });

  test("a commit keeps its comment", async () => {
    const pins = [`actions/checkout@${A} # v6.0.1`, `actions/setup-node@${B}  # v6`];
    assert.deepEqual((await written(using(...pins))).actions, pins);
  });

  test("the most used tag wins, and an old action gets no input that it lacks", async () => {
    const others = using(
      "actions/checkout@v4",
      '"actions/checkout@v6"',
      "actions/checkout@v6",
      "actions/setup-node@v4",
    );
    const { actions, text } = await written(others);
    assert.deepEqual(actions, ["actions/checkout@v6", "actions/setup-node@v4"]);
    assert.doesNotMatch(text, /package-manager-cache/);
  });

  test("an action with no commit to take is left out, or else named", async () => {
    const pinned = await written(using(`actions/checkout@${A}`));
    assert.deepEqual(pinned.actions, [`actions/checkout@${A}`]);
    assert.doesNotMatch(pinned.said, /pin actions/);
    const unpinned = await written(using(`acme/build@${A}`));
    assert.deepEqual(unpinned.actions, ["actions/checkout@v5"]);
    assert.match(unpinned.said, /pin actions by commit, but none uses actions\/checkout/);
  });

  test("commits for others' actions alone leave GitHub's own with tags", async () => {
    const { actions } = await written(using("actions/checkout@v6", `acme/build@${A}`, `acme/ship@${B}`));
    assert.deepEqual(actions, ["actions/checkout@v6", "actions/setup-node@v5"]);
  });
});
