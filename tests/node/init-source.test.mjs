import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { cpSync } from "node:fs";
import { join } from "node:path";
import { describe, test } from "node:test";
import { parse } from "yaml";
import { folder, link, read, REPOSITORY, repository, write } from "../support/cli.mjs";
import { fromWheel, setUp, version, WHEEL, WORKFLOW } from "../support/init.mjs";

const PARTS = "workflow,pre-commit,cursor";
const TARBALL = `ax-check-${version}.tgz`;

function commandsIn(root) {
  const {
    entry,
    language,
    additional_dependencies = [],
  } = parse(read(root, ".pre-commit-config.yaml")).repos[0].hooks[0];
  return {
    ci: parse(read(root, WORKFLOW)).jobs["ax-check"].steps.find((step) => step.run).run,
    preCommit: [language, ...additional_dependencies, entry],
    agent: JSON.parse(read(root, ".cursor/hooks.json")).hooks.stop[0].command,
  };
}

describe("the npm package", () => {
  test("of unknown origin asks the registry, and says so", async () => {
    assert.match(
      await setUp(repository(), PARTS),
      /cannot tell whether this copy came from there.\n.*tools\/ax-check-/,
    );
  });

  test("takes a tarball that the repository holds", async () => {
    const root = repository({ [`tools/${TARBALL}`]: "" });
    assert.match(await setUp(root, PARTS), /commit that file too/);
    assert.deepEqual(commandsIn(root), {
      ci: `npm install --global ./tools/${TARBALL}`,
      preCommit: ["node", "npm@10", `npx --yes --package ./tools/${TARBALL} ax-check --staged`],
      agent: "ax-check hook",
    });
  });

  test("goes by npm's record, where there is one", () => {
    const cache = folder({ "node_modules/ax-check/node_modules": link(join(REPOSITORY, "node_modules")) });
    const dist = join(cache, "node_modules/ax-check/dist");
    cpSync(join(REPOSITORY, "dist"), dist, { recursive: true });
    for (const [resolved, spec, advice] of [
      [`https://packages.example/ax-check/-/${TARBALL}`, `ax-check@${version}`],
      [`https://files.example/${TARBALL}`, `https://files.example/${TARBALL}`],
      [`file:got/${TARBALL}`, `./tools/${TARBALL}`, `This copy came from ${join(cache, "got", TARBALL)}.`],
    ]) {
      write(cache, { "node_modules/.package-lock.json": { packages: { "node_modules/ax-check": { resolved } } } });
      const root = repository();
      const args = [join(dist, "cli.cjs"), "init", "--yes", "--only", PARTS];
      const { stdout } = spawnSync(process.execPath, args, { cwd: root, encoding: "utf8" });
      assert.equal(commandsIn(root).ci, `npm install --global ${spec}`);
      assert.ok(advice ? stdout.includes(advice) : !/this copy/i.test(stdout), stdout);
    }
  });
});

describe("the wheel", () => {
  const RELEASE = `ax-check==${version}`;
  for (const [facts, files, agent] of [
    [{}, {}, `uvx --from ${RELEASE} ax-check hook ; exit 0`],
    [{ tool: "pipx" }, {}, `pipx run --spec ${RELEASE} ax-check hook ; exit 0`],
    [{ isOnDemand: false }, {}, "ax-check hook"],
    [
      { isOnDemand: false },
      { "uv.lock": '[[package]]\nname = "ax-check"\n' },
      "uv run --no-sync ax-check hook ; exit 0",
    ],
  ]) {
    test(agent, async () => {
      const root = repository(files);
      assert.doesNotMatch(await setUp(root, PARTS, fromWheel(facts)), /npm|npx|node/);
      const preCommit = ["python", RELEASE, "ax-check --staged"];
      assert.deepEqual(commandsIn(root), { ci: `pipx install ${RELEASE}`, preCommit, agent });
    });
  }

  test("from a URL is fetched from there", async () => {
    const root = repository();
    await setUp(root, PARTS, fromWheel({ url: `https://files.example/${WHEEL}` }));
    assert.equal(commandsIn(root).ci, `pipx install https://files.example/${WHEEL}`);
  });

  test("from a place that others cannot reach, or that is not plain text, is to be copied", async () => {
    for (const url of [
      `file:///private/${WHEEL}`,
      `https://me:hidden@files.example/${WHEEL}`,
      `https://files.example/${WHEEL}?key=hidden`,
      `https://files.example/$(hidden)/${WHEEL}`,
    ]) {
      const root = repository();
      const said = await setUp(root, PARTS, fromWheel({ url }));
      assert.ok(said.includes(`copy it to tools/${WHEEL} and commit it`));
      assert.doesNotMatch(said, /hidden/);
      assert.deepEqual(commandsIn(root).preCommit, ["python", "uv", `uvx --from ./tools/${WHEEL} ax-check --staged`]);
    }
  });
});
