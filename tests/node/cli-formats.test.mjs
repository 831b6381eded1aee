import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { test } from "node:test";
import {
  badSkill,
  json,
  places,
  read,
  REPOSITORY,
  repository,
  run,
  serverCommand,
  STALE,
  TOOLS,
} from "../support/cli.mjs";

const requireFromSarif = createRequire(createRequire(import.meta.url).resolve("@microsoft/jest-sarif/package.json"));

const project = repository({
  "apps/post office/ax-check.config.json": {},
  "apps/post office/README.md": STALE,
  "apps/post office/tools.json": TOOLS,
  "apps/post office/skills/ship/SKILL.md": badSkill("ship"),
});
const inner = join(project, "apps/post office");

function assertValidSarif(log) {
  // The schema is for the version of ajv that comes with it.
  const Ajv = requireFromSarif("ajv");
  const ajv = new Ajv({ schemaId: "auto", meta: false });
  ajv.addMetaSchema(requireFromSarif("ajv/lib/refs/json-schema-draft-04.json"));
  ajv.addMetaSchema(requireFromSarif("ajv/lib/refs/json-schema-draft-07.json"));
  assert.ok(ajv.validate(requireFromSarif("./lib/schemas/sarif-2.1.0-rtm.5.json"), log), ajv.errorsText());
}

test("SARIF is valid and has what GitHub needs, with paths from the repository's root", async () => {
  const server = serverCommand("odd-stdio.mjs", "malformed");
  const { stdout } = await run(inner, [
    "--tools",
    "tools.json",
    "--stdio",
    server,
    "--known-tool",
    "x",
    "--format",
    "sarif",
  ]);
  const log = JSON.parse(stdout);
  assertValidSarif(log);
  assert.ok(log.$schema);
  const [{ tool, results, columnKind }] = log.runs;
  assert.equal(columnKind, "utf16CodeUnits");
  assert.ok(
    results.some(({ ruleId }) => ruleId === "AXC-S002"),
    "a finding on the live server",
  );
  assert.ok(results.some(({ ruleId }) => ruleId === "AXC-D002"));
  for (const { ruleId, message, locations, partialFingerprints } of results) {
    const rule = tool.driver.rules.find(({ id }) => id === ruleId);
    for (const { text } of [rule.shortDescription, rule.fullDescription])
      assert.ok(text && text.length <= 1024, ruleId);
    assert.ok(rule.help.text && message.text);
    assert.ok(Object.keys(partialFingerprints).length > 0 && !partialFingerprints.primaryLocationLineHash);
    const { artifactLocation, region } = locations[0].physicalLocation;
    assert.ok(existsSync(join(project, decodeURIComponent(artifactLocation.uri))), artifactLocation.uri);
    assert.ok(region.startLine && region.startColumn && region.endLine && region.endColumn);
  }
  assert.match(stdout, /observedAt/);
});

test("annotations have paths from the repository's root", async () => {
  const { stdout } = await run(inner, ["drift", "--tools", "tools.json", "--format", "github"]);
  assert.match(stdout, /^::error file=apps\/post office\/README\.md,line=3,.*::.*book_parcel/m);
});

test("text, compact and JSON have paths from the working directory", async () => {
  const args = ["drift", "..", "--tools", "../tools.json"];
  const cwd = join(inner, "skills");
  assert.match((await run(cwd, args)).stdout, / \.\.\/README\.md:3:22\n[^]*Send goods with/);
  assert.match((await run(cwd, [...args, "--format", "compact"])).stdout, /^\.\.\/README\.md:3:22/);
  const [finding] = (await json(cwd, args)).findings;
  assert.deepEqual([finding.path, finding.fix.edits[0].path], ["../README.md", "../README.md"]);
  assert.deepEqual(JSON.parse((await run(cwd, [...args, "--format", "jsonl"])).stdout), finding);
});

test("--output writes the report, again and again, but never over a file that is checked", async () => {
  const cwd = repository({ "AGENTS.md": STALE, "tools.json": TOOLS });
  for (let round = 0; round < 2; round++) {
    const { code, stdout } = await run(cwd, [
      "--tools",
      "tools.json",
      "--format",
      "json",
      "--output",
      "out/report.json",
    ]);
    assert.deepEqual([code, stdout], [1, ""]);
    assert.deepEqual(places(JSON.parse(read(cwd, "out/report.json"))), ["F006 AGENTS.md"]);
  }
  assert.equal((await run(cwd, ["--output", "AGENTS.md"])).code, 2);
  assert.equal(read(cwd, "AGENTS.md"), STALE);
});

test("the parcels example shows its two findings", async () => {
  const report = await json(REPOSITORY, ["examples/parcels", "--tools", "examples/parcels/tools.json"]);
  assert.deepEqual(places(report), ["F006 examples/parcels/README.md", "D013 examples/parcels/tools.json"]);
});

test("the unit test example passes, and docs/recipes.md shows it as it is", () => {
  const example = "examples/unit-test/surface.test.mjs";
  const env = { ...process.env, NODE_TEST_CONTEXT: undefined };
  const { status, stdout } = spawnSync(process.execPath, [example], { cwd: REPOSITORY, env, encoding: "utf8" });
  assert.equal(status, 0, stdout);
  assert.ok(read(REPOSITORY, "docs/recipes.md").includes(read(REPOSITORY, example)));
});
