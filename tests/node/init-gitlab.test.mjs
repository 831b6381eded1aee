import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { delimiter } from "node:path";
import { describe, test } from "node:test";
import { parse } from "yaml";
import { BIN, folder, read, repository, run } from "../support/cli.mjs";
import { doc, ENV, Repo, script, ZONES } from "../support/git.mjs";
import { fromWheel, setUp, version } from "../support/init.mjs";
import { NEEDS_SH } from "../support/platform.mjs";

const PATH = ".gitlab-ci.yml";
const IF_MERGE_REQUEST = `if: $CI_PIPELINE_SOURCE == "merge_request_event"`;
const WITH_MERGE_REQUESTS = `workflow:\n  rules:\n    - ${IF_MERGE_REQUEST}\n`;

async function added(before, others = {}, env = {}) {
  const root = repository({ ...others, [PATH]: before });
  const { code, stdout, stderr } = await run(root, ["init", "--yes"], { env });
  assert.equal(code, 0, stderr);
  assert.ok(read(root, PATH).startsWith(before));
  assert.match(await setUp(root, "gitlab"), /Nothing to write/);
  return { job: parse(read(root, PATH), { logLevel: "error" })["ax-check"], said: stdout };
}

test("the job is in a stage that the pipeline has", async () => {
  for (const [before, stage, others] of [
    ["build:\n  script: [!reference [.setup, script], make]\n", "test"],
    ["stages: [build, unit-tests, deploy]\n", "unit-tests"],
    ["stages: [test, lint]\n", "lint"],
    ["stages: [.pre, compile, ship]\n", "compile"],
    ["include:\n  - local: /ci/stages.yml\n", "compile", { "ci/stages.yml": `include: ${PATH}\nstages: [compile]\n` }],
  ]) {
    const { job, said } = await added(before, others);
    assert.equal(job.stage, stage);
    assert.doesNotMatch(said, /has not read/);
  }
  assert.match((await added("include:\n  - project: acme/ci\n    file: all.yml\n")).said, /has not read/);
});

test("it starts no merge request pipeline in a project that has none", async () => {
  for (const [before, isInMergeRequests] of [
    ["build:\n  script: make\n", false],
    [`${WITH_MERGE_REQUESTS}      when: never\n    - when: always\n`, false],
    [`build:\n  rules:\n    - ${IF_MERGE_REQUEST.replace("==", "!=")}\n`, false],
    [WITH_MERGE_REQUESTS, true],
    ["workflow:\n  rules:\n    - if: $CI_MERGE_REQUEST_IID\n", true],
    [`build:\n  rules:\n    - ${IF_MERGE_REQUEST}\n`, true],
    ["build:\n  only: [merge_requests]\n", true],
  ]) {
    assert.equal((await added(before)).job.rules[0].if.includes("merge_request"), isInMergeRequests, before);
  }
});

test("a job in an included file is left alone", async () => {
  const root = repository({ [PATH]: "include: ci/docs.yml\n", "ci/docs.yml": "docs:\n  script: npx ax-check\n" });
  assert.match(await setUp(root, "gitlab"), /already in ci\/docs\.yml/);
});

test("the wheel's job needs no Node", async () => {
  const { job } = await added("", {}, fromWheel());
  assert.match(job.image, /^python:/);
  assert.equal(job.script[0], `pip install ax-check==${version}`);
});

describe("the script, run on a clone", NEEDS_SH, () => {
  const STALE = { "src/zones.js": null, "src/areas.js": ZONES };

  function cloned() {
    const origin = new Repo();
    origin.commit({ "AGENTS.md": doc("Zones are in `src/zones.js`."), "src/zones.js": ZONES, "src/index.js": "" });
    return origin.clone();
  }
  const headOf = ({ root }) => spawnSync("git", ["rev-parse", "HEAD"], { cwd: root, encoding: "utf8" }).stdout.trim();

  function exitCode(job, { root }, variables) {
    const programs = folder();
    script(programs, "ax-check", `exec "${process.execPath}" "${BIN}" "$@"`);
    const lines = job.script.slice(1);
    const env = { ...ENV, PATH: programs + delimiter + ENV.PATH, CI_DEFAULT_BRANCH: "main", ...variables };
    return spawnSync("sh", ["-ec", lines.join("\n")], { cwd: root, env }).status;
  }

  test("on a branch, fails once that breaks a doc", async () => {
    const [{ job }, clone] = [await added(""), cloned()];
    assert.equal(exitCode(job, clone), 0);
    clone.commit(STALE);
    assert.equal(exitCode(job, clone), 1);
  });

  test("in a merge request, fails for its own change and not for the target's", async () => {
    const [{ job }, clone] = [await added(WITH_MERGE_REQUESTS), cloned()];
    const request = { CI_MERGE_REQUEST_DIFF_BASE_SHA: headOf(clone), CI_MERGE_REQUEST_TARGET_BRANCH_SHA: "" };
    clone.commit(STALE);
    assert.equal(exitCode(job, clone, request), 1);
    const merged = { ...request, CI_MERGE_REQUEST_TARGET_BRANCH_SHA: headOf(clone) };
    clone.commit({ "src/index.js": "export {};\n" });
    assert.equal(exitCode(job, clone, merged), 0);
    assert.equal(exitCode(job, clone), 0);
  });
});
