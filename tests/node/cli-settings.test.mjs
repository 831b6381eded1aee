import assert from "node:assert/strict";
import { cpSync } from "node:fs";
import { join } from "node:path";
import { describe, test } from "node:test";
import {
  badSkill,
  folder,
  goodSkill,
  json,
  places,
  read,
  REPOSITORY,
  repository,
  run,
  write,
} from "../support/cli.mjs";
import { doc, drifted, ENV, GUIDE, script } from "../support/git.mjs";
import { NEEDS_SH } from "../support/platform.mjs";

const SKILLS = { "skills/ship/SKILL.md": badSkill("ship"), "old/skills/pack/SKILL.md": badSkill("pack") };
const configured = (config) => repository({ ...SKILLS, "ax-check.config.json": config });

describe("the config file", () => {
  test("applies from any folder, with its globs from the root", async () => {
    const project = configured({ ignore: ["old/**"], failOn: "never" });
    assert.deepEqual(places(await json(join(project, "skills"), [".."])), ["D002 ship/SKILL.md"]);
    assert.equal((await run(join(project, "skills"))).code, 0);
  });

  test("gives some paths their own settings", async () => {
    const project = configured({ overrides: [{ files: ["old/**"], severity: { "AXC-D002": "warning" } }] });
    const { findings } = await json(project, ["--only", "AXC-D002"]);
    assert.deepEqual(
      findings.map(({ severity }) => severity),
      ["warning", "error"],
    );
  });

  test("loses to the flags", async () => {
    const project = configured({ disable: ["AXC-D002"], failOn: "never" });
    assert.deepEqual(places(await json(project)), []);
    assert.equal((await run(project, ["--only", "AXC-D002", "--fail-on", "error"])).code, 1);
    assert.equal((await run(project, ["--no-config"])).code, 1);
    write(project, { "strict.json": {} });
    assert.equal((await run(project, ["--config", "strict.json"])).code, 1);
    assert.equal((await run(configured({ only: ["AXC-F"] }), ["lint"])).code, 1);
  });

  test("may have a BOM, comments and a trailing comma", async () => {
    const project = configured('\uFEFF{\r\n  // Not ours.\r\n  "ignore": ["old/**"],\r\n}');
    assert.deepEqual(places(await json(project)), ["D002 skills/ship/SKILL.md"]);
  });

  for (const [config, message] of [
    [{ disabel: [] }, /disable/],
    [{ disable: ["missing-descripton"] }, /missing-description/],
    ['{\n"disable": [', /2/],
    [{ version: 2 }, /version/],
  ]) {
    test(`${JSON.stringify(config)} is exit 2, with the file and the cause`, async () => {
      const { code, stderr } = await run(configured(config));
      assert.equal(code, 2);
      assert.match(stderr, /ax-check\.config\.json/);
      assert.match(stderr, message);
    });
  }
});

describe("a baseline", () => {
  test("accepts old findings wherever their lines move and the command runs, and not new ones", async () => {
    const project = repository(SKILLS);
    assert.equal((await run(join(project, "skills"), ["..", "--write-baseline", "../accepted.json"])).code, 0);
    write(project, {
      "skills/ship/SKILL.md": badSkill("ship").replace("description", "license: MIT\ndescription"),
      "skills/seal/SKILL.md": badSkill("seal"),
    });
    const report = await json(project, ["--baseline", "accepted.json"]);
    assert.deepEqual(places(report), ["D002 skills/seal/SKILL.md"]);
    assert.ok(report.summary.suppressed >= 2);
  });

  test("is rewritten only for the files and rules of the run", async () => {
    const project = configured({ baseline: "accepted.json" });
    const accepted = async (...args) => {
      await run(project, [...args, "--write-baseline", "accepted.json"]);
      return JSON.parse(read(project, "accepted.json")).findings.flatMap(({ rule, path }) =>
        rule === "AXC-D002" ? path : [],
      );
    };
    assert.deepEqual(await accepted(), ["old/skills/pack/SKILL.md", "skills/ship/SKILL.md"]);
    write(project, { "skills/ship/SKILL.md": goodSkill("ship") });
    assert.deepEqual(await accepted("drift"), ["old/skills/pack/SKILL.md", "skills/ship/SKILL.md"]);
    assert.deepEqual(await accepted("skills"), ["old/skills/pack/SKILL.md"]);
    assert.equal((await run(project)).code, 0);
  });

  test("keeps what only history can show, when git cannot tell it all", NEEDS_SH, async () => {
    const manual = doc("See `src/zones.js`, and call `quoteRate()`.");
    const { repo, root } = drifted({ ...SKILLS, "README.md": manual, "CLAUDE.md": doc("Read `src/never.js`.") });
    const accepted = async (cwd, args = [], env = {}) => {
      const { code, stderr } = await run(cwd, [...args, "--write-baseline", "accepted.json"], { inherit: ENV, env });
      assert.equal(code, 0, stderr);
      return JSON.parse(read(cwd, "accepted.json")).findings.map(({ path, subject }) => `${path} ${subject}`);
    };
    const all = await accepted(root);
    const mended = ["CLAUDE.md src/never.js", "skills/ship/SKILL.md ship"];
    for (const entry of [...mended, "AGENTS.md quoteRate", "README.md src/zones.js"])
      assert.ok(all.includes(entry), entry);
    repo.commit({ "CLAUDE.md": doc("Be brief."), "skills/ship/SKILL.md": goodSkill("ship") });

    const slow = folder();
    script(slow, "git", "exec /bin/sleep 30");
    const left = all.filter((entry) => !mended.includes(entry));
    for (const [cwd, args, env] of [
      [repo.clone().root, ["--no-history"]],
      [repo.clone("--depth=1").root],
      [repo.clone("--filter=blob:none").root],
      [repo.clone().root, [], { PATH: folder() }],
      [repo.clone().root, ["--timeout", "0.1"], { PATH: slow }],
      [repo.clone().change({ ".git": null }).root],
    ]) {
      assert.deepEqual(await accepted(cwd, args, env), left);
    }

    // These report on a change alone.
    for (const flags of [["--since", "HEAD"], ["--staged"]]) {
      assert.equal((await run(root, [...flags, "--write-baseline", "accepted.json"])).code, 2);
    }
    repo.change({ "AGENTS.md": GUIDE.replace("quoteRate", "quoteTariff") });
    assert.deepEqual(
      await accepted(root),
      left.filter((entry) => entry !== "AGENTS.md quoteRate"),
    );
  });

  test("is never written over another kind of file", async () => {
    const project = repository({ ...SKILLS, "package.json": "{}" });
    assert.equal((await run(project, ["--write-baseline", "package.json"])).code, 2);
    assert.equal(read(project, "package.json"), "{}");
  });

  test("that is missing, damaged or newer is exit 2", async () => {
    const project = repository({
      ...SKILLS,
      "damaged.json": { version: 1, findings: [{}] },
      "newer.json": { version: 2 },
    });
    for (const [file, message] of [
      ["missing.json", /baseline missing\.json: no such file/],
      ["damaged.json", /damaged\.json: findings\[0\]/],
      ["newer.json", /upgrade ax-check/],
    ]) {
      const { code, stderr } = await run(project, ["--baseline", file]);
      assert.match(stderr, message);
      assert.equal(code, 2);
    }
  });
});

// Users have committed files like these. Never regenerate them: a new version of a format gets a new folder.
test("a version 1 config file, snapshot and baseline still mean what they did", async () => {
  const project = folder();
  cpSync(join(REPOSITORY, "tests/fixtures/stored-v1"), project, { recursive: true });
  const { findings, observations, summary } = await json(project);
  assert.deepEqual(
    findings.map(({ rule, subject, severity }) => [rule, subject, severity]),
    [["AXC-F006", "print_label", "warning"]],
  );
  assert.deepEqual(
    observations.map(({ server, tools }) => [server, tools]),
    [["parcels", 4]],
  );
  assert.match(observations[0].observedAt, /^2026-12-25T/);
  assert.equal(summary.suppressed, 2);
});
