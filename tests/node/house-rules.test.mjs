import assert from "node:assert/strict";
import { test } from "node:test";
import { lintSurface, rules } from "ax-check/slim";
import { json, link, repository, run, tool, write } from "../support/cli.mjs";
import { committed, ENV } from "../support/git.mjs";

const CONFIG = "ax-check.config.json";
const PNPM = { id: "pnpm", files: "*.md", forbid: "npm install", message: "Use pnpm." };
const TESTING = {
  id: "acme/testing",
  files: ["AGENTS.md"],
  require: { heading: "Testing" },
  message: "Say how.",
  level: "error",
};

function marked(rule, content, path = "AGENTS.md") {
  const { findings } = lintSurface([{ path, content }], { houseRules: [rule], only: ["AXC-H"] });
  return findings.map(({ range }) => content.slice(range.start.offset, range.end.offset));
}
const found = ({ findings }) => findings.map(({ rule, path }) => `${rule} ${path}`);

test("a text is whole words, wherever its line is wrapped", () => {
  assert.deepEqual(marked(PNPM, "Run pnpm install, never npm\r\n  install. The npm installer."), ["npm\r\n  install"]);
});

test("a pattern goes by lines, whatever their ends", () => {
  const rule = { ...PNPM, forbid: { pattern: "^TODO.*$" } };
  assert.deepEqual(marked(rule, "\uFEFFTODO a\r\nNo TODO\r\nTODO b\r\n"), ["TODO a", "TODO b"]);
});

test("a heading is one of any style, and not one in a fence", () => {
  for (const page of ["## 🧪 **testing**\n", "Testing\n---\n"]) assert.deepEqual(marked(TESTING, `# A\n\n${page}`), []);
  assert.deepEqual(marked(TESTING, "# A\n\n```sh\n# Testing\n```\n"), ["# A"]);
  assert.deepEqual(marked(TESTING, ""), [""]);
});

test("tools' names and descriptions", () => {
  const tools = JSON.stringify([tool("acme_track", "Gives a beta scan."), tool("book", "Books a courier.")]);
  const rule = { id: "x", message: "No." };
  assert.deepEqual(marked({ ...rule, tools: "name", require: { pattern: "^acme_" } }, tools, "tools.json"), ["book"]);
  assert.deepEqual(marked({ ...rule, tools: "description", forbid: "beta" }, tools, "tools.json"), ["beta"]);
});

test("a pattern that would make a backtracking engine hang gives its answer", () => {
  assert.deepEqual(marked({ ...PNPM, forbid: { pattern: "(a+)+b" } }, "a".repeat(50_000)), []);
});

test("matches past the limit are not passed over in silence", () => {
  const { findings, skipped } = lintSurface([{ path: "a.md", content: "npm install\n".repeat(150) }], {
    houseRules: [PNPM],
  });
  assert.equal(findings.length, 100);
  assert.ok(skipped.some(({ rule, reason }) => rule === "pnpm" && reason.includes("first 100")));
});

test("a comment silences it by its id, and no other rule", () => {
  const content = "<!-- ax-check-ignore pnpm: npm install is for the old branch -->\nRun npm install.\n";
  const houseRules = [PNPM, { ...PNPM, id: "no-run", forbid: "Run" }];
  assert.deepEqual(found(lintSurface([{ path: "AGENTS.md", content }], { houseRules })), ["no-run AGENTS.md"]);
});

test("it reads any text that its globs name, and brings none under the other rules", async () => {
  const root = repository({
    [CONFIG]: { houseRules: [{ ...PNPM, files: "**" }] },
    "CHANGELOG.md": "npm install [it](gone.md)",
    "src/a.sh": "npm install",
    "src/broken.json": "{ npm install",
    "src/logo.png": Buffer.from("\0\0\0npm install\0"),
    "vendor/a.md": "npm install",
    "tests/fixtures/AGENTS.md": "npm install",
  });
  assert.deepEqual(found(await json(root)), ["pnpm CHANGELOG.md", "pnpm src/a.sh", "pnpm src/broken.json"]);
  assert.deepEqual(found(await json(root, ["src/a.sh"])), ["pnpm src/a.sh"]);
});

test("a link's name counts", async () => {
  const root = repository({ [CONFIG]: { houseRules: [TESTING] }, "README.md": "# A", "AGENTS.md": link("README.md") });
  assert.equal((await json(root)).summary.errors, 1);
});

test("it is selected, graded, baselined and explained like any rule", async () => {
  const root = repository({
    "base.json": { houseRules: [PNPM, TESTING, { ...PNPM, id: "off" }] },
    [CONFIG]: { extends: "./base.json", disable: ["off"], severity: { pnpm: "info" } },
    "AGENTS.md": "Run npm install.",
  });
  const levels = async (...args) =>
    (await json(root, args)).findings.map(({ rule, severity }) => `${rule} ${severity}`);
  assert.deepEqual(await levels(), ["acme/testing error", "pnpm info"]);
  assert.deepEqual(await levels("--only", "off"), ["off warning"]);
  assert.deepEqual(await levels("--disable", "AXC-H"), []);
  assert.equal((await json(root, ["verify"])).audit.findings.length, 2);
  assert.match(
    (await run(root, ["explain", "acme/testing"])).stdout,
    /Level: error[^]*Say how[^]*"heading": "Testing"/,
  );
  assert.match((await run(root, ["rules"])).stdout, /^pnpm .*Use pnpm\.$/m);
  assert.equal(rules({ houseRules: [PNPM] })[0].family, "AXC-H");
  const sarif = JSON.parse((await run(root, ["--format", "sarif"])).stdout).runs[0];
  assert.deepEqual(
    sarif.tool.driver.rules.map(({ id }) => id),
    ["pnpm", "acme/testing"],
  );
  await run(root, ["--write-baseline", "accepted.json"]);
  write(root, { "AGENTS.md": "# A\n\nThen npm\ninstall." });
  assert.deepEqual(await levels("--baseline", "accepted.json"), []);
});

test("--since reports what the change added", async () => {
  const config = { houseRules: [{ ...PNPM, files: "*.sh" }] };
  const repo = committed({ [CONFIG]: config, "old.sh": "npm install\n", "b.sh": "npm install\n", "new.sh": "\n" });
  repo.change({ "new.sh": "npm install\n", "b.sh": "set -e\nnpm install\n" });
  assert.deepEqual(found(await json(repo.root, ["--since", "HEAD"], { inherit: ENV })), ["pnpm new.sh"]);
});

for (const [change, message] of [
  [{ forbid: { pattern: "(?=a)" } }, /:6:17: houseRules\[0\]: the pattern is not valid: look-around/],
  [{ forbid: { pattern: "(a{999}){999}" } }, /the pattern is not valid: .*size/],
  [{ forbid: { regex: "a" } }, /houseRules\[0\].*unknown field `regex`/],
  [{ forbid: "" }, /it is empty/],
  [{ require: "a" }, /either `require` or `forbid`/],
  [{ files: undefined }, /needs `files`/],
  [{ id: "missing-path" }, /:4:14: .*kept for the built-in rules/],
  [{ severity: "error" }, /there is no setting `severity`.*level/],
]) {
  test(`${JSON.stringify(change)} is a config error with its place`, async () => {
    const { code, stderr } = await run(
      repository({ [CONFIG]: { houseRules: [{ ...PNPM, ...change }] }, "AGENTS.md": "" }),
    );
    assert.match(stderr, /ax-check\.config\.json:\d+:\d+: /);
    assert.match(stderr, message);
    assert.equal(code, 2);
  });
}
