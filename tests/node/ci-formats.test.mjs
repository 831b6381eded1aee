import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { repository, run } from "../support/cli.mjs";

const FILES = { "docs/AGENTS.md": "See [a](gone.md).\n\nSee [a](gone.md).\n" };

test("Code Quality has the fields that GitLab requires, with paths from the repository's root", async () => {
  const { stdout, code } = await run(join(repository(FILES), "docs"), ["--format", "gitlab"]);
  const issues = JSON.parse(stdout);
  assert.equal(code, 1);
  assert.deepEqual(
    issues.map(({ check_name, severity, location }) => [check_name, severity, location.path, location.lines.begin]),
    [1, 3].map((line) => ["AXC-F002", "major", "docs/AGENTS.md", line]),
  );
  assert.match(issues[0].description, /gone\.md/);
  assert.equal(new Set(issues.map(({ fingerprint }) => fingerprint)).size, 2);
});

test("JUnit has a failing case for each finding, and a passing one for a clean run", async () => {
  const { stdout } = await run(repository(FILES), ["--format", "junit"]);
  assert.match(stdout, /<testsuites name="ax-check" tests="3" failures="2" errors="0">/);
  assert.match(stdout, /name="AXC-F002 at docs\/AGENTS\.md:3:\d+" time="0"><failure type="error"/);
  assert.match((await run(repository({ "AGENTS.md": "Be brief." }), ["-f", "junit"])).stdout, /tests="1" failures="0"/);
});

test("a second run replaces the first one's file, and does not read it", async () => {
  const root = repository(FILES);
  for (const format of ["gitlab", "gitlab", "junit", "html", "gitlab"]) {
    assert.match((await run(root, ["-f", format, "-o", "report.json"])).stderr, /^Wrote 2 findings/);
  }
});
