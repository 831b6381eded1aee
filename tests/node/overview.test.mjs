import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { folder, json, run, write } from "../support/cli.mjs";
import { organisation } from "../support/organisation.mjs";

const names = ({ repositories }) => repositories.map(({ name }) => name);

test("each repository gets the report of a plain run, the worst first, and one that fails costs only its row", async () => {
  const root = organisation();
  const overview = await json(root, ["overview"]);
  assert.deepEqual(names(overview), ["broken", "team/faulty", "a&b", "clean", "empty"]);
  assert.match(overview.repositories[0].error, /gone\.json/);
  for (const { name, report } of overview.repositories.slice(1, 4))
    assert.deepEqual(report, await json(join(root, name)));
  const [{ tokens }] = (await json(join(root, "clean"), ["context"])).clients;
  assert.deepEqual(overview.repositories[3].startUp, { client: "Claude Code", tokens });
  assert.deepEqual(overview.totals.rules[0], {
    rule: "AXC-D002",
    name: "placeholder-description",
    findings: 2,
    repositories: 1,
  });
  assert.match(
    (await run(root, ["overview"])).stdout,
    /^ +2 +0 +- +team\/faulty$[^]*2 errors and 1 warning in 5 repositories\. 1 could not/m,
  );
});

test("the exit code is the worst of the repositories'", async () => {
  const root = organisation();
  const codeOf = async (...args) => (await run(root, ["overview", ...args])).code;
  const codes = [
    await codeOf(),
    await codeOf("team"),
    await codeOf("a&b", "clean"),
    await codeOf("a&b", "--fail-on", "warning"),
  ];
  assert.deepEqual(codes, [2, 1, 0, 1]);
});

test("reports that were made elsewhere merge into the same page", async () => {
  const [root, reports] = [organisation(), folder()];
  await run(root, ["overview", "a&b", "clean", "-f", "json", "-o", join(reports, "1.json")]);
  await run(root, ["overview", "team", "-f", "json", "-o", join(reports, "2.json")]);
  const merged = await run(reports, ["overview", "1.json", "2.json", "-f", "html"]);
  assert.equal(merged.stdout, (await run(root, ["overview", "a&b", "clean", "team", "-f", "html"])).stdout);
});

test("plain reports are named by their files or folders, and a file that is none has its own row", async () => {
  const report = await json(join(organisation(), "team/faulty"));
  const root = write(folder(), {
    "x/report.json": report,
    "y/report.json": report,
    "cut.json": "{",
    "odd.json": { summary: 1, findings: 1 },
  });
  const overview = await json(root, [
    "overview",
    "x/report.json",
    "y/report.json",
    "cut.json",
    "odd.json",
    "gone.json",
  ]);
  assert.deepEqual(names(overview), ["cut", "odd", "gone", "x", "y"]);
  assert.deepEqual([overview.totals.failed, overview.totals.errors], [3, 4]);
});

test("an earlier overview is replaced, in each format", async () => {
  const root = organisation();
  for (const format of ["text", "json", "html", "text"]) {
    assert.match((await run(root, ["overview", "clean", "-f", format, "-o", "out"])).stderr, /^Wrote/);
  }
});

test("a plain run says that it passed the repositories over", async () => {
  const root = organisation();
  assert.match((await run(root)).stderr, /5 repositories in this folder were passed over.*ax-check overview/);
  write(root, { "AGENTS.md": "Be brief.\n" });
  assert.match((await run(root)).stdout, /5 repositories in this folder were passed over/);
  assert.match((await run(folder(), ["overview"])).stderr, /holds no git repository/);
});
