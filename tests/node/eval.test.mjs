import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { existsSync, readdirSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { describe, test } from "node:test";
import { pathToFileURL } from "node:url";
import { layOut } from "../../eval/checkout.mjs";
import { difference } from "../../eval/difference.mjs";
import { listSets, readSet } from "../../eval/labels.mjs";
import { isSameSubject } from "../../eval/match.mjs";
import { readRecord, writeRecord } from "../../eval/record.mjs";
import { badSkill, BIN, folder, read, REPOSITORY, write } from "../support/cli.mjs";

function git(cwd, ...args) {
  const identity = ["-c", "user.name=Test", "-c", "user.email=test@example.com", "-c", "commit.gpgSign=false"];
  return execFileSync("git", [...identity, ...args], { cwd, encoding: "utf8", stdio: "pipe" }).trim();
}

function commit(clone, files) {
  git(write(clone, files), "init");
  git(clone, "add", ".");
  git(clone, "commit", "--message", "Change");
  return git(clone, "rev-parse", "HEAD");
}

const guide = (...scripts) => `# Parcels\n\n${scripts.map((name) => `Run \`npm run ${name}\` first.\n`).join("\n")}`;

const clones = folder();
const parcels = join(clones, "acme+parcels");
const earlier = commit(parcels, {
  "package.json": { name: "parcels", scripts: { build: "tsc" } },
  "AGENTS.md": guide("weigh"),
});
const pinned = commit(parcels, {
  "AGENTS.md": guide("stamp", "wrap", "seal", "stamp"),
  "skills/ship/SKILL.md": badSkill("ship"),
});

const at = (line, subject) => ({ path: "AGENTS.md", line, subject });
const PARCELS = {
  repo: "acme/parcels",
  commit: pinned,
  stale: [
    { kind: "script", ...at(3, "stamp") },
    { kind: "tool", ...at(1, "book_parcel") },
  ],
  judged: [
    { rule: "AXC-F003", ...at(3, "stamp"), verdict: "true" },
    { rule: "AXC-F003", ...at(5, "wrap"), verdict: "unsure" },
    { rule: "AXC-D002", subject: null, path: "skills/ship/SKILL.md", line: 3, verdict: "false" },
  ],
  corrections: [{ kind: "script", ...at(3, "weigh"), at: earlier }],
};

const workspace = (...repositories) =>
  folder(Object.fromEntries(repositories.map((one) => [`labels/trial/${one.repo.replace("/", "+")}.json`, one])));

function evaluate(cwd, args = ["--clones", clones], env = {}) {
  const fixed = ["--command", BIN, "--labels", "labels", "--findings", "findings"];
  const { status, stdout, stderr } = spawnSync(
    process.execPath,
    [join(REPOSITORY, "eval/run.mjs"), ...fixed, ...args],
    {
      cwd,
      env: { ...process.env, INIT_CWD: cwd, ...env },
      encoding: "utf8",
    },
  );
  return { status, stderr, output: stdout.replace(/ +/g, " ") };
}

function assertShows({ output, stderr }, ...parts) {
  for (const part of parts) assert.ok(output.includes(part), `${JSON.stringify(part)} is not in:\n${output}${stderr}`);
}

describe("figures", () => {
  test("findings are held against labels, and no work tree or record is left", () => {
    const [cwd, temporary] = [workspace(PARCELS), folder()];
    const result = evaluate(cwd, ["--clones", clones], { TMPDIR: temporary });
    assertShows(
      result,
      "errors and warnings that are right 1/2 (50.0%)\n AXC-D002 0/1 (0.0%)\n AXC-F003 1/1 (100.0%)",
      "repositories without a false error 0/1",
      "stale statements reported 1/2 (50.0%)\n script 1/1 (100.0%)\n tool 0/1 (0.0%)",
      "true findings kept 1/1",
      "corrections foreseen 1/1",
      "Stale statements missed (1)\n acme/parcels tool AGENTS.md:1 book_parcel",
      "Findings without a label (1)\n acme/parcels AXC-F003 AGENTS.md:7 seal",
    );
    assert.equal(result.status, 0);
    assert.deepEqual(readdirSync(cwd), ["labels"]);
    assert.deepEqual(
      readdirSync(temporary).filter((name) => name.startsWith("ax-check-eval")),
      [],
    );
  });

  test("a guess and an info count for nothing", () => {
    const finding = { rule: "AXC-F003", path: "AGENTS.md", range: { start: { line: 3 } }, subject: "stamp" };
    const findings = [
      { ...finding, severity: "warning", confidence: "low" },
      { ...finding, severity: "info", confidence: "high" },
    ];
    const cwd = write(workspace(PARCELS), {
      "cli.cjs": `console.log(JSON.stringify(${JSON.stringify({ findings })}))`,
    });
    assertShows(evaluate(cwd, ["--clones", clones, "--command", "cli.cjs", "--record"]), "statements reported 0/2");
    assert.equal(read(cwd, "findings/trial/acme+parcels.tsv"), "AGENTS.md:3\tAXC-F003\twarning\tlow\tstamp\n");
  });

  test("`only` keeps its rules' findings, though one of them cannot run", () => {
    const result = evaluate(workspace({ ...PARCELS, only: ["AXC-F003", "AXC-F007"] }));
    assertShows(result, "errors and warnings that are right 1/1 (100.0%)\n AXC-F003 1/1");
    assert.equal(result.status, 0);
  });

  test("subjects match by whole trailing parts", () => {
    assert.ok(isSameSubject("./src/run.ts", "run.ts") && isSameSubject("push", "Queue.push()"));
    assert.ok(!isSameSubject("rerun.ts", "run.ts") && !isSameSubject("", ""));
  });

  test("the project's own labels can be read", () => {
    for (const set of listSets()) assert.ok(readSet(set).length > 0, set);
  });
});

describe("the record", () => {
  test("a run says what was added, is gone and changed", () => {
    const [cwd, file] = [workspace(PARCELS), "findings/trial/acme+parcels.tsv"];
    assertShows(evaluate(cwd, ["--clones", clones, "--record"]), "Not recorded (1)");
    assertShows(evaluate(cwd), "since the record 0 added, 0 gone, 0 changed");

    const edited = read(cwd, file).replace("\tseal", "\tglue").replace("high\twrap", "low\twrap");
    assertShows(
      evaluate(write(cwd, { [file]: edited })),
      "added since the record (1)\n acme/parcels AXC-F003 AGENTS.md:7 seal",
      "gone since the record (1)\n acme/parcels AXC-F003 AGENTS.md:7 glue",
      "changed since the record (1)\n acme/parcels AXC-F003 AGENTS.md:5 wrap",
    );
    assert.equal(read(cwd, file), edited);
  });

  const finding = { rule: "AXC-F001", severity: "error", confidence: "high", place: "a.md:9", subject: 'a\t"b"\n\\' };

  test("it keeps any subject, in the order of lines", () => {
    const [records, later] = [folder(), { ...finding, place: "a.md:10", subject: "" }];
    writeRecord(records, "acme/parcels", [later, finding]);
    assert.deepEqual(readRecord(records, "acme/parcels"), [finding, later]);
  });

  test("one of two equal findings can go", () => {
    const kinds = difference([finding, finding], [finding]).map(({ kind }) => kind);
    assert.deepEqual(kinds, ["gone"]);
  });
});

describe("failures", () => {
  test("a missing clone is named and not clean, and the others go on", () => {
    const cwd = workspace({ repo: "acme/absent", commit: pinned }, { ...PARCELS, judged: [] });
    const result = evaluate(cwd, ["--clones", clones, "--record"]);
    assertShows(result, "no clone named acme+absent", "1 of 2 repositories measured", "without a false error 1/2");
    assert.equal(result.status, 1);
    assert.deepEqual(readdirSync(join(cwd, "findings/trial")), ["acme+parcels.tsv"]);
    assert.equal(evaluate(cwd, ["--clones", clones, "--only", "acme/parcels"]).status, 0);
  });

  test("a missing commit, a crash and silence are failures", () => {
    const lost = evaluate(workspace({ ...PARCELS, commit: "1".repeat(40) }));
    assertShows(lost, "the clone has no commit 1111");
    assert.equal(lost.status, 1);
    for (const source of ["throw new Error('broken')", ""]) {
      const cwd = write(workspace(PARCELS), { "cli.cjs": source });
      const result = evaluate(cwd, ["--clones", clones, "--command", "cli.cjs"]);
      assertShows(result, "and no report", "without a false error 0/1");
      assert.equal(result.status, 1);
    }
  });

  test("nothing to read is no failure", () => {
    const id = commit(join(clones, "acme+quiet", "repo"), { "notes.txt": "Nothing for agents.\n" });
    assert.equal(evaluate(workspace({ repo: "acme/quiet", commit: id })).status, 0);
  });

  test("an unknown set or repository, or a bad label, stops the run", () => {
    const cwd = workspace(PARCELS);
    assert.equal(evaluate(cwd, ["--clones", clones, "--set", "other"]).status, 2);
    assert.equal(evaluate(cwd, ["--clones", clones, "--only", "acme/other"]).status, 2);
    const { status, stderr } = evaluate(workspace({ ...PARCELS, judged: [{ rule: "AXC-F003", verdict: true }] }));
    assert.match(stderr, /acme\+parcels\.json: .*verdict/);
    assert.equal(status, 2);
  });
});

describe("clones", () => {
  test("a work tree has the history up to its commit", async () => {
    const tree = join(folder(), "tree");
    assert.deepEqual(await layOut({ repo: "acme/parcels", commit: earlier }, tree, clones), []);
    assert.equal(git(tree, "rev-list", "--all"), earlier);
    assert.equal(git(tree, "status", "--porcelain"), "");
    assert.ok(!existsSync(join(tree, "skills")));
  });

  test("a repository is fetched once, without its largest files", async () => {
    const [hub, cache] = [folder(), folder()];
    const origin = join(hub, "acme", "heavy.git");
    const id = commit(origin, { "AGENTS.md": guide(), "data/large.bin": new Uint8Array(4 << 20) });
    git(origin, "config", "uploadpack.allowFilter", "true");
    const env = {
      AX_CHECK_CACHE: cache,
      GIT_ALLOW_PROTOCOL: "file",
      GIT_CONFIG_COUNT: "1",
      GIT_CONFIG_KEY_0: `url.${pathToFileURL(hub)}/.insteadOf`,
      GIT_CONFIG_VALUE_0: "https://github.com/",
    };
    const pin = { repo: "acme/heavy", commit: id };
    assertShows(evaluate(workspace(pin), [], env), "1 of 1 repositories measured", "1, such as data/large.bin");
    rmSync(origin, { recursive: true });
    assert.equal(evaluate(workspace(pin), [], env).status, 0);
    assert.equal(evaluate(workspace({ ...pin, repo: "acme/absent" }), [], env).status, 1);

    const tree = folder();
    assert.deepEqual(await layOut(pin, tree, join(cache, "clones")), ["data/large.bin"]);
    assert.equal(statSync(join(tree, "data/large.bin")).size, 0);
  });
});
