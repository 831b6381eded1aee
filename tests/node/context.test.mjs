import assert from "node:assert/strict";
import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { describe, test } from "node:test";
import { folder, goodSkill, repository, run } from "../support/cli.mjs";

const tools = [{ name: "track_parcel", description: "Gives a parcel's last scan.", inputSchema: { type: "object" } }];
const PROJECT = {
  "CLAUDE.md": "Read @notes/house.txt and @~/own.md first.\n\n@AGENTS.md\n",
  "AGENTS.md": "Run the tests.\n",
  "notes/house.txt": "Keep the house tidy. ".repeat(200),
  "web/CLAUDE.md": "Use the shared buttons.\n",
  ".claude/rules/always.md": "Be brief.\n",
  ".claude/rules/web.md": '---\npaths: ["web/**"]\n---\nBe tidy.\n',
  ".claude/skills/ship/SKILL.md": goodSkill("ship"),
  ".claude/skills/ship/old/SKILL.md": goodSkill("old"),
  ".claude/commands/pack.md": "Packs the crate.\n",
  ".mcp.json": { mcpServers: { post: { command: "post" }, rail: { command: "rail" } } },
  ".gemini/settings.json": { mcpServers: { post: { command: "post" } } },
  ".ax-check/post.tools.json": { axCheckSnapshot: 1, name: "post", instructions: "Weigh first.", tools },
};

async function clients(project, ...args) {
  const { stdout, stderr, code } = await run(project, ["context", "--format", "json", ...args]);
  assert.equal(code, 0, stderr);
  return Object.fromEntries(JSON.parse(stdout).clients.map((one) => [one.client, one]));
}

const names = (loads) => loads.map(({ kind, name }) => `${kind} ${name}`).toSorted();

describe("context", () => {
  test("counts a file of --tools that has no name, and says when it leaves the project's tools out", async () => {
    const project = repository({ "GEMINI.md": "Be brief.\n", "list.json": { tools } });
    const given = (await clients(project, "--tools", "list.json"))["gemini-cli"];
    assert.deepEqual(
      given.loaded.map(({ kind }) => kind),
      ["tools", "instructions"],
    );
    assert.match((await clients(project))["gemini-cli"].leftOut.at(-1), /about \d+ tokens of tools here/);
  });

  test("lists what each client loads, the largest first, and what it leaves out", async () => {
    const { "claude-code": claude, "gemini-cli": gemini, codex, ...others } = await clients(repository(PROJECT));
    assert.deepEqual(others, {});
    assert.deepEqual(names(claude.loaded), [
      "import AGENTS.md",
      "import notes/house.txt",
      "instructions .claude/rules/always.md",
      "instructions CLAUDE.md",
      "server-instructions post",
      "skill-listing 2 skills",
      "tool-names post",
    ]);
    assert.equal(claude.loaded[0].name, "notes/house.txt");
    assert.deepEqual(names(claude.onDemand), [
      "instructions .claude/rules/web.md",
      "instructions web/CLAUDE.md",
      "skill .claude/commands/pack.md",
      "skill .claude/skills/ship/SKILL.md",
      "tools post",
    ]);
    assert.match(claude.leftOut.join(), /~\/own\.md.*no snapshot: rail/);
    assert.deepEqual(names(gemini.loaded), ["server-instructions post", "tools post"]);
    assert.deepEqual(names(codex.loaded), ["instructions AGENTS.md"]);
  });

  test("a small window cuts the listing of skills", async () => {
    const found = await clients(repository(PROJECT), "--client", "claude-code", "--window", "1k");
    assert.deepEqual(Object.keys(found), ["claude-code"]);
    assert.match(found["claude-code"].loaded.find(({ kind }) => kind === "skill-listing").note, /to 40 characters/);
  });

  test("exits 1 past a budget, and 2 for what it cannot answer", async () => {
    const project = repository(PROJECT);
    const codeOf = async (...args) => (await run(project, ["context", ...args])).code;
    assert.deepEqual([await codeOf("--max-tokens", "100"), await codeOf("--max-tokens", "10k")], [1, 0]);
    assert.deepEqual([await codeOf("--window", "wide"), await codeOf("--client", "openai")], [2, 2]);
    assert.equal((await run(repository({ "a.txt": "x" }), ["context"])).code, 2);
  });

  test("counts a linked file under the name that the client reads, and nothing outside the project", async () => {
    const project = repository({ "AGENTS.md": "See @far.txt.\n" });
    symlinkSync("AGENTS.md", join(project, "CLAUDE.md"));
    symlinkSync(join(folder({ "far.txt": "Private. ".repeat(500) }), "far.txt"), join(project, "far.txt"));
    assert.deepEqual(names((await clients(project))["claude-code"].loaded), ["instructions CLAUDE.md"]);
  });
});
