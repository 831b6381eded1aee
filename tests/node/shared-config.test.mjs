import assert from "node:assert/strict";
import { test } from "node:test";
import { badSkill, folder, json, link, places, read, repository, run, write } from "../support/cli.mjs";
import { committed, ENV } from "../support/git.mjs";

const CONFIG = "ax-check.config.json";
const SKILLS = { "skills/a/SKILL.md": badSkill("a"), "drafts/b/SKILL.md": badSkill("b") };
const inForce = async (root, ...args) => json(root, ["--print-config", ...args]);

test("a package's file applies, with globs that start from the project", async () => {
  const root = repository({
    ...SKILLS,
    [CONFIG]: { extends: "house/ax-check.json" },
    "node_modules/house/ax-check.json": '\uFEFF{ // ours\r\n "ignore": ["drafts/**"], }',
  });
  assert.deepEqual(places(await json(root)), ["D002 skills/a/SKILL.md"]);
  assert.deepEqual(places(await json(`${root}/skills`)), ["D002 a/SKILL.md"]);
});

test("a package may extend its own files and its dependencies, as pnpm lays them out", async () => {
  const store = "node_modules/.pnpm/house@1/node_modules";
  const root = repository({
    [CONFIG]: { extends: ["@acme/house", ".\\local.json"] },
    "local.json": { knownTools: ["c"] },
    "node_modules/@acme/house": link(`../../${store}/@acme/house`),
    [`${store}/@acme/house/${CONFIG}`]: { extends: ["base/base.json", "./more.json"] },
    [`${store}/@acme/house/more.json`]: { extends: "base/base.json", knownTools: ["b"] },
    [`${store}/base/base.json`]: { knownTools: ["a"] },
  });
  assert.deepEqual((await inForce(root)).config.knownTools, ["a", "b", "c"]);
});

test("each key merges as the docs say, and tells where it came from", async () => {
  const root = repository({
    "base.json": {
      only: ["AXC-F"],
      disable: ["AXC-G", "AXC-F001"],
      severity: { "AXC-F006": "info", "AXC-D002": "info", "AXC-S001": "info" },
      clients: ["cursor"],
      failOn: "warning",
      servers: { a: { role: "used" }, b: { role: "used" } },
    },
    [CONFIG]: {
      extends: "./base.json",
      only: [],
      severity: { "claimed-tool-not-served": "error", "AXC-D": "warning", "AXC-G002": "error" },
      clients: ["+codex"],
      servers: { b: { role: "published" } },
    },
  });
  const { config, settings } = await inForce(root, "--known-tool", "x");
  assert.deepEqual(config, {
    disable: ["AXC-F001", "AXC-G001", "AXC-G003", "AXC-G004", "AXC-G005"],
    severity: { "AXC-S001": "info", "claimed-tool-not-served": "error", "AXC-D": "warning", "AXC-G002": "error" },
    knownTools: ["x"],
    clients: ["cursor", "+codex"],
    failOn: "warning",
    servers: { a: { role: "used" }, b: { role: "published" } },
  });
  const from = (key) => settings.filter((one) => one.key === key).map((one) => one.from);
  assert.deepEqual(["servers", "knownTools", "minConfidence"].map(from), [
    ["base.json", CONFIG],
    ["flags"],
    [undefined],
  ]);
  assert.match((await run(root, ["--print-config"])).stdout, /^failOn +base\.json +"warning"$/m);
});

for (const [title, files, message] of [
  [
    "a circle",
    { "a.json": { extends: "./b.json" }, "b.json": { extends: "./a.json" } },
    /json → a\.json → b\.json → a\.json/,
  ],
  ["a missing file", { "a.json": { extends: "./b.json" } }, /json → a\.json → \.\/b\.json: there is no such file/],
  ["a missing package", { "a.json": { extends: "house/x.json" } }, /a\.json → house\/x\.json: .*install the package/],
  ["a URL", { "a.json": { extends: "https://me:secret@example.com/a" } }, /https:\/\/…: a URL is not fetched/],
  ["a script", { "a.json": { extends: "./b.js" }, "b.js": "module.exports = {}" }, /b\.js:1:1/],
  ["a slip in a shared file", { "a.json": '{\n "disable": ["AXC-F999"] }' }, /a\.json:2:15: there is no rule/],
]) {
  test(`${title} ends the run with 2, and is named`, async () => {
    const { code, stderr } = await run(repository({ ...SKILLS, ...files, [CONFIG]: { extends: "./a.json" } }));
    assert.match(stderr, message);
    assert.equal(code, 2);
  });
}

test("under --staged and --since, a package is the disk's, and a shared file is a part of the change", async () => {
  const repo = committed({
    ...SKILLS,
    ".gitignore": "node_modules\n",
    "base.json": { ignore: ["skills"] },
    [CONFIG]: { extends: ["house/a.json", "./base.json"] },
  }).change({ "node_modules/house/a.json": { ignore: ["drafts"] }, "base.json": {} });
  repo.git("add", "-A");
  for (const args of [["--staged"], ["--since", "HEAD"]]) {
    assert.deepEqual(places(await json(repo.root, args, { inherit: ENV })), ["D002 skills/a/SKILL.md"]);
  }
});

test("a baseline's entries that no longer match are counted, but not those that the run did not look for", async () => {
  const root = folder({ ...SKILLS, "AGENTS.md": "See [it](gone.md).", [CONFIG]: { baseline: "accepted.json" } });
  await run(root, ["--write-baseline", "accepted.json"]);
  assert.equal(JSON.parse(read(root, "accepted.json")).findings.length, 3);
  const stale = async (...args) => (await json(root, args)).summary.staleBaseline;
  assert.deepEqual(
    [await stale(), await stale("skills"), await stale("--only", "AXC-S")],
    [undefined, undefined, undefined],
  );
  write(root, { "gone.md": "Here." });
  assert.equal(await stale(), 1);
  assert.match((await run(root)).stdout, /1 baseline entry no longer matches/);
});
