import assert from "node:assert/strict";
import { once } from "node:events";
import { appendFileSync, truncateSync } from "node:fs";
import { join } from "node:path";
import { describe, test } from "node:test";
import { badSkill, folder, json, places, read, run, start, tool, TOOLS, write } from "../support/cli.mjs";

const MIB = 2 ** 20;
const PAST_THE_LIMIT = 600 * MIB;

const catalogue = (tools) => JSON.stringify({ name: "post", tools });
const undescribed = (index) =>
  catalogue([...TOOLS, tool("weigh_crate", "Weighs a crate 📦 on the caf\u00e9 scales."), tool(`step_${index}`, "")]);
const lines = (count, make) => Array.from({ length: count }, (_, index) => `${make(index)}\n`).join("");
const parsed = (stdout) =>
  stdout
    .trimEnd()
    .split("\n")
    .map((line) => JSON.parse(line));
const STREAM = ["lint", "all.jsonl", "--format", "jsonl", "--only", "AXC-D001,AXC-S001"];

/** Runs the command, and gives its peak memory too. */
async function measured(cwd, args) {
  write(cwd, {
    "peak.cjs": 'process.on("exit", () => require("fs").writeFileSync("peak", `${process.resourceUsage().maxRSS}`));',
  });
  const result = await run(cwd, args, { nodeArgs: ["--max-old-space-size=96", "--require", "./peak.cjs"] });
  return { ...result, peakBytes: Number(read(cwd, "peak")) * 1024 };
}

describe("JSON Lines", () => {
  const text = lines(4000, (index) => (index === 2500 ? '{"tools": [' : undescribed(index)));
  const cwd = folder({ "all.jsonl": text });

  test("streamed findings are those of the whole file, in order", async () => {
    const { code, stdout, stderr } = await run(cwd, STREAM);
    const whole = await json(cwd, STREAM);
    assert.equal(whole.findings.length, 4000);
    assert.deepEqual(parsed(stdout), whole.findings);
    assert.match(stderr, /3,999 +AXC-D001 +missing-description\n +1 +AXC-S001[^]*4,000 errors.* in 4,000 lines/);
    assert.equal(code, 1);
  });

  test("text and annotations have a line a finding, then the totals", async () => {
    const only = ["lint", "all.jsonl", "--only", "AXC-S001"];
    assert.match((await run(cwd, only)).stdout, /^all\.jsonl:2501:\d+.*AXC-S001.*\n\nTotals by rule:\n/);
    assert.match(
      (await run(cwd, [...only, "--format", "github"])).stdout,
      /^::error file=all\.jsonl,line=2501,.*\n\nTotals/,
    );
  });

  test("standard input, UTF-16, a BOM and a missing last line feed change nothing", async () => {
    const { stdout } = await run(cwd, STREAM);
    const piped = await run(folder(), ["lint", "-", "--stdin-path", ...STREAM.slice(1)], { input: text });
    assert.ok(piped.stdout === stdout, piped.stderr);
    for (const saved of [Buffer.from(`\uFEFF${text}`, "utf16le"), `\uFEFF${text.trimEnd()}`]) {
      assert.ok((await run(folder({ "all.jsonl": saved }), STREAM)).stdout === stdout);
    }
  });

  test("a reader that leaves ends the run quietly", async () => {
    const child = start(cwd, STREAM);
    child.stdout.once("data", () => child.stdout.destroy());
    const [stderr, [code]] = await Promise.all([child.stderr.toArray(), once(child, "close")]);
    assert.deepEqual([code, stderr.join("")], [1, ""]);
  });

  test("an empty file is nothing to read", async () => {
    assert.equal((await run(folder({ "all.jsonl": "" }), STREAM)).code, 2);
  });
});

describe("limits", () => {
  /** Grows a file with a hole, which takes no room on disk. */
  const inflate = (cwd, path) => truncateSync(join(cwd, path), PAST_THE_LIMIT);

  test("an oversized file is a finding without being read, and the others are checked", async () => {
    const cwd = folder({
      "AGENTS.md": "# Notes\n",
      "data.json": '{"rows": [',
      "skills/ship/SKILL.md": badSkill("ship"),
    });
    inflate(cwd, "AGENTS.md");
    inflate(cwd, "data.json");
    const { stdout, peakBytes } = await measured(cwd, ["--format", "json"]);
    assert.deepEqual(places(JSON.parse(stdout)), ["S001 AGENTS.md", "D002 skills/ship/SKILL.md"]);
    assert.match(stdout, /600 MiB, and the limit is/);
    assert.ok(peakBytes < PAST_THE_LIMIT / 3, `${peakBytes} bytes`);
  });

  test("an oversized line is a finding without being kept, and the next lines are checked", async () => {
    const cwd = folder({ "all.jsonl": lines(1, undescribed) });
    inflate(cwd, "all.jsonl");
    appendFileSync(join(cwd, "all.jsonl"), `\n${undescribed(2)}\n`);
    const { stdout, peakBytes } = await measured(cwd, STREAM);
    const found = parsed(stdout).map(({ rule, range }) => `${rule} ${range.start.line}`);
    assert.deepEqual(found, ["AXC-D001 1", "AXC-S001 2", "AXC-D001 3"]);
    assert.ok(peakBytes < PAST_THE_LIMIT, `${peakBytes} bytes`);

    const sarif = await run(cwd, ["lint", "all.jsonl", "--format", "sarif"]);
    assert.equal(sarif.code, 2);
    assert.match(sarif.stderr, /--format sarif does not allow/);
  });

  test("findings are not kept: 150,000 of them pass through a heap that could not hold them", async () => {
    const cwd = folder({ "all.jsonl": lines(150_000, (index) => catalogue([tool(`step_${index}`, "")])) });
    const { stderr, peakBytes } = await measured(cwd, [...STREAM, "--output", "findings.out"]);
    assert.match(stderr, /150,000 errors/);
    assert.ok(peakBytes < 1024 * MIB, `${peakBytes} bytes`);
  });
});
