import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { describe, test } from "node:test";
import { verify } from "ax-check/node";
import {
  badSkill,
  folder,
  goodSkill,
  json,
  repository,
  run,
  serverCommand,
  STALE,
  tool,
  TOOLS,
} from "../support/cli.mjs";

const CLEAN = { "AGENTS.md": "# Parcels\n\nKeep functions short.\n" };
const FAULTY = { ".claude/skills/ship/SKILL.md": badSkill("ship") };
const families = ({ findings }) => [...new Set(findings.map(({ rule }) => rule.slice(0, 5)))];

describe("sections", () => {
  test("audit has D, S, F and G, governance has V, and there is nothing else", async () => {
    const cwd = repository({ ...FAULTY, "README.md": STALE });
    const before = readdirSync(cwd, { recursive: true });
    const result = await verify({ cwd, servers: [{ name: "post", tools: TOOLS }] });
    assert.deepEqual(Object.keys(result), ["audit", "governance"]);
    assert.deepEqual(families(result.audit).toSorted(), ["AXC-D", "AXC-F"]);
    assert.deepEqual(families(result.governance), ["AXC-V"]);
    assert.deepEqual(readdirSync(cwd, { recursive: true }), before);
  });

  test("one that is switched off is null, by an option or by the config file", async () => {
    const byOption = await verify({ cwd: repository(FAULTY), only: ["AXC-V"] });
    assert.deepEqual([byOption.audit, byOption.governance.version], [null, 1]);
    const byConfig = await verify({ cwd: repository({ ...FAULTY, "ax-check.config.json": { disable: ["AXC-V"] } }) });
    assert.deepEqual([byConfig.audit.summary.errors, byConfig.governance], [1, null]);
  });

  test("one with nothing to read is null", async () => {
    assert.deepEqual(await verify({ cwd: folder() }), { audit: null, governance: null });
    const { audit, governance } = await verify({ cwd: repository({ "main.c": "int main() {}\n" }) });
    assert.deepEqual([audit, governance.findings.map(({ rule }) => rule)], [null, ["AXC-V001"]]);
  });

  test("one that fails holds its error, and the other stands", async () => {
    const { audit, governance } = await verify({
      cwd: repository(FAULTY),
      catalogues: [{ command: "no-such-program-here", args: [] }],
    });
    assert.deepEqual(Object.keys(audit), ["error"]);
    assert.match(audit.error, /not found/);
    assert.deepEqual(families(governance), ["AXC-V"]);
  });

  test("a missing path and wrong arguments throw", async () => {
    await assert.rejects(verify({ cwd: folder(), paths: ["gone"] }), /gone/);
    await assert.rejects(verify(null), { name: "TypeError", message: /^options/ });
    await assert.rejects(verify({ paths: "." }), { name: "TypeError", message: /^options\.paths/ });
  });

  test("a suppression counts as used when it silences a rule of the audit", async () => {
    const comment = "<!-- ax-check-ignore AXC-F002: the build writes it -->";
    const cwd = repository({
      "AGENTS.md": `# Notes\n\n${comment}\nSee [the guide](guide.md).\n\n${comment}\nNo link here.\n`,
    });
    const { audit, governance } = await verify({ cwd });
    assert.equal(audit.summary.suppressed, 1);
    assert.deepEqual(
      governance.findings.filter(({ rule }) => rule === "AXC-V006").map(({ range }) => range.start.line),
      [6],
    );
  });
});

describe("impact context", () => {
  const servers = [{ name: "post", tools: [tool("track_parcel", "TODO")] }];
  const mention = (index) => [
    `.claude/skills/s${index}/SKILL.md`,
    goodSkill(`s${index}`, "Call the `track_parcel` tool."),
  ];
  async function contextWith(files) {
    const { audit } = await verify({ cwd: repository({ ...CLEAN, ...files }), servers });
    return audit.findings.find(({ rule }) => rule === "AXC-D002").context;
  }

  test("names the places and the tests that name the tool", async () => {
    const context = await contextWith({
      ...Object.fromEntries([mention(1)]),
      "tests/track.test.ts": 'await call("track_parcel");\n',
    });
    assert.deepEqual([context.affected_modules, context.symbols_analyzed], [["track_parcel"], 1]);
    assert.deepEqual(context.test_files, ["tests/track.test.ts"]);
    assert.ok(context.callers.some(({ path, line }) => path === ".claude/skills/s1/SKILL.md" && line === 6));
    assert.equal(context.impact_score, "MEDIUM");
  });

  test("is LOW with no place, and caps the places at ten", async () => {
    assert.equal((await contextWith({})).impact_score, "LOW");
    const { callers, impact_score } = await contextWith(
      Object.fromEntries(Array.from({ length: 13 }, (_, index) => mention(index))),
    );
    assert.deepEqual([callers.length, impact_score], [11, "HIGH"]);
    assert.match(callers.at(-1).note, /\b3\b/);
  });

  test("is absent from a finding that is not about a tool", async () => {
    const { audit } = await verify({ cwd: repository({ "AGENTS.md": "See [the guide](guide.md).\n" }) });
    assert.deepEqual(
      audit.findings.map(({ rule, context }) => [rule, context]),
      [["AXC-F002", undefined]],
    );
  });
});

describe("the command", () => {
  const codeOf = async (files, ...args) => (await run(repository(files), ["verify", ...args])).code;

  test("exits 0 when clean, and 1 for findings at or above --fail-on", async () => {
    assert.equal(await codeOf(CLEAN), 0);
    assert.equal(await codeOf(FAULTY), 1);
    assert.equal(await codeOf(FAULTY, "--fail-on", "never"), 0);
    assert.equal(await codeOf({ "main.c": "" }, "--fail-on", "info"), 1);
  });

  test("exits 2 and says skipped when nothing was checked", async () => {
    const { code, stdout } = await run(folder(), ["verify"]);
    assert.equal(code, 2);
    assert.match(stdout, /audit: skipped.*not a pass[^]*governance: skipped/);
  });

  test("exits 2 when a section fails, and still prints the other", async () => {
    const { code, stdout } = await run(repository(FAULTY), [
      "verify",
      "--stdio",
      serverCommand("odd-stdio.mjs", "dies"),
    ]);
    assert.equal(code, 2);
    assert.match(stdout, /audit: error\n.*exited with code 3[^]*governance:[^]*AXC-V001/);
  });

  test("names the rules that could not run", async () => {
    assert.match((await run(repository(CLEAN), ["verify"])).stdout, /F006/);
  });

  test("gives the impact in the text, and the library's data as JSON", async () => {
    const cwd = repository({
      "tools.json": TOOLS,
      "README.md": STALE,
      "AGENTS.md": STALE,
      "docs/send.md": STALE,
      "docs/more.md": STALE,
    });
    assert.match((await run(cwd, ["verify", "--tools", "tools.json"])).stdout, /AXC-F006[^]*HIGH[^]*docs\/send\.md:3/);
    assert.deepEqual(
      await json(cwd, ["verify", "--tools", "tools.json"]),
      await verify({ cwd, catalogues: [{ tools: "tools.json" }] }),
    );
  });
});
