import assert from "node:assert/strict";
import { once } from "node:events";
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
  STALE,
  start,
  tool,
  TOOLS,
} from "../support/cli.mjs";

const COMMANDS = [
  "check",
  "lint",
  "drift",
  "audit",
  "verify",
  "tools",
  "snapshot",
  "rules",
  "explain",
  "serve",
  "hook",
  "init",
];
const clean = repository({ "skills/ship/SKILL.md": goodSkill("ship") });

describe("help", () => {
  test("the version is the package's", async () => {
    const { version } = JSON.parse(read(REPOSITORY, "package.json"));
    assert.deepEqual(await run(clean, ["--version"]), { code: 0, stdout: `ax-check ${version}\n`, stderr: "" });
  });

  test("every command and every flag is in the help and in docs/cli.md", async () => {
    const { stdout } = await run(clean, ["--help"]);
    const page = read(REPOSITORY, "docs/cli.md");
    for (const command of COMMANDS) {
      assert.match(stdout, new RegExp(`^  ${command} `, "m"));
      assert.ok(page.includes(`\`${command}`), command);
    }
    for (const flag of stdout.match(/--[a-z-]+/g)) assert.ok(page.includes(`\`${flag}`), flag);
  });

  test("a command's help shows its own flags only", async () => {
    const { code, stdout } = await run(clean, ["tools", "--help"]);
    assert.equal(code, 0);
    assert.match(stdout, /Usage: ax-check tools[^]*--stdio[^]*text \(default\), json, markdown\n/);
    assert.doesNotMatch(stdout, /--fix/);
    assert.equal((await run(clean, ["help", "tools"])).stdout, stdout);
  });
});

describe("bad usage is exit 2, with the cause", () => {
  const cases = [
    [["dirft"], /Did you mean ax-check drift\?/],
    [["--fromat", "json"], /unknown flag --fromat\. Did you mean --format\?/],
    [["-format", "json"], /Did you mean --format\?/],
    [["--format", "sarfi"], /Did you mean sarif\?/],
    [["--format"], /--format needs a value/],
    [["--only", "--verbose"], /--only needs a value/],
    [["--fix=yes"], /--fix takes no value/],
    [["tools", "--fix"], /tools does not take --fix/],
    [["--timeout", "soon"], /number of seconds/],
    [["--fail-on", "warn"], /Did you mean warning\?/],
    [["--only", "AXC-F999"], /AXC-F999/],
    [["--disable", "missing-descripton"], /missing-description/],
    [["--client", "netscape"], /^error: there is no client `netscape`/],
    [["lint", "--only", "AXC-F006"], /AXC-F006 is not among this command's rules/],
    [["--dry-run", "--fix"], /cannot be used together/],
    [["--name", "post"], /--name needs a catalogue/],
    [["--name", "post", "--tools", "a.json", "--tools", "b.json"], /after the one that it belongs to/],
    [["--stdio", "node a.js", "--header", "A: b"], /--header belongs after --mcp or --server/],
    [["--stdio", "node", "missing-server.js"], /put the whole value in quotes/],
    [["--tools", "skills"], /is a folder/],
    [["missing/README.md"], /cannot read missing\/README\.md: no such file/],
    [["-", "-"], /only once/],
    [["-"], /standard input is empty/],
    [["explain"], /needs a rule/],
    [["snapshot"], /needs a catalogue/],
    [["serve", "skills/ship/SKILL.md"], /is not a folder/],
  ];
  for (const [args, message] of cases) {
    test(args.join(" "), async () => {
      const { code, stdout, stderr } = await run(clean, args);
      assert.match(stderr, message);
      assert.doesNotMatch(stderr, /unexpectedly/);
      assert.deepEqual([code, stdout], [2, ""]);
    });
  }
});

test("a usage error never repeats a header or a URL's credential", async () => {
  const url = "http://127.0.0.1/mcp";
  for (const args of [
    ["--heder=Authorization: hunter2x"],
    ["--mcp", url, "--header", "hunter2x"],
    ["--mcp", url, "--header", "Authorization:", "Bearer", "hunter2x"],
    ["--mcp", url, "--header", "X-Key:", "hunter2x"],
    ["--mcp", url, "--header", "X-Key: hunter2x\nmore"],
    ["--mcp", url, "Authorization: hunter2x"],
    ["--header", "X-Key: hunter2x"],
    ["--format", "http://user:hunter2x@127.0.0.1/"],
    ["http://user:hunter2x@127.0.0.1/mcp"],
    ["--tools", "http://127.0.0.1/tools.json?key=hunter2x"],
    ["--config", "http://user:hunter2x@127.0.0.1/config.json"],
    ["--mcp", "user:hunter2x@127.0.0.1"],
  ]) {
    const { code, stdout, stderr } = await run(clean, args);
    assert.equal(code, 2, stderr);
    assert.doesNotMatch(stdout + stderr, /hunter2x/);
  }
});

describe("exit codes", () => {
  const twins = [
    tool("hold_parcel", "Holds a parcel at its depot."),
    tool("stop_parcel", "Holds a parcel at its depot."),
  ];

  test("--fail-on sets the level", async () => {
    const warned = folder({ "tools.json": twins });
    const failed = folder({ "skills/ship/SKILL.md": badSkill("ship") });
    assert.equal((await run(warned)).code, 0);
    assert.equal((await run(warned, ["--fail-on", "warning"])).code, 1);
    assert.equal((await run(failed)).code, 1);
    assert.equal((await run(failed, ["--fail-on", "never"])).code, 0);
  });

  test("a rule that lacks its input is skipped, unless --only names it", async () => {
    assert.ok((await json(clean, ["drift"])).skipped.some(({ rule }) => rule === "AXC-F006"));
    assert.equal((await run(clean, ["drift"])).code, 0);
    assert.equal((await run(clean, ["--only", "AXC-F"])).code, 0);
    const { code, stderr } = await run(clean, ["--only", "claimed-tool-not-served"]);
    assert.equal(code, 2);
    assert.match(stderr, /claimed-tool-not-served is named in --only but could not run: \S/);
  });

  test("nothing to read is no pass", async () => {
    const project = repository({ "package.json": { name: "app" }, "rates.csv": "zone,price", ".gitignore": "dist\n" });
    for (const args of [[], ["rates.csv"], ["tools"], ["audit"]]) {
      const { code, stderr } = await run(project, args);
      assert.match(stderr, /nothing to read/);
      assert.equal(code, 2);
    }
  });
});

describe("commands choose rules", () => {
  const project = repository({ "README.md": STALE, "skills/ship/SKILL.md": badSkill("ship"), "tools.json": TOOLS });
  const found = async (...args) => places(await json(project, [...args, "--tools", "tools.json"]));

  test("by family, and --only and --disable narrow that", async () => {
    assert.deepEqual(await found(), ["F006 README.md", "D002 skills/ship/SKILL.md"]);
    assert.deepEqual(await found("lint"), ["D002 skills/ship/SKILL.md"]);
    assert.deepEqual(await found("drift"), ["F006 README.md"]);
    assert.deepEqual(await found("lint", "--only", "AXC-S,AXC-D001"), []);
    assert.deepEqual(await found("--disable", "AXC-D002", "--known-tool", "book_*"), []);
  });

  test("only audit gives a verdict", async () => {
    assert.equal((await json(project, ["audit"])).verdict, "READY");
    assert.equal((await json(project, ["audit", "--only", "AXC-G001"])).verdict, "READY");
    assert.equal((await json(project)).verdict, undefined);
  });

  test("verify reports both sections, with paths from the working directory", async () => {
    const args = ["verify", "..", "--tools", "../tools.json"];
    const { audit, governance } = await json(`${project}/skills`, args);
    assert.deepEqual(places(audit), ["F006 ../README.md", "D002 ship/SKILL.md"]);
    assert.ok(governance.findings.some(({ rule }) => rule === "AXC-V001"));
    assert.equal((await run(`${project}/skills`, args)).code, 1);
  });
});

test("rules and explain are the reference", async () => {
  assert.match((await run(clean, ["rules"])).stdout, /^AXC-F006 +claimed-tool-not-served +error +\S/m);
  assert.deepEqual([...new Set((await json(clean, ["rules", "AXC-G"])).map(({ family }) => family))], ["AXC-G"]);
  assert.match((await run(clean, ["explain", "claimed-tool-not-served"])).stdout, /AXC-F006/);
  assert.match((await run(clean, ["explain", "AXC-D013", "--format", "markdown"])).stdout, /^#+ .*AXC-D013/m);
});

test("- reads standard input, as JSON, as Markdown, as a given path, or as the catalogue", async () => {
  const project = repository({ "README.md": STALE, "list.json": TOOLS, "skills/ship/SKILL.md": goodSkill("ship") });
  const found = async (args, input) => places(await json(project, args, { input }));
  assert.deepEqual(await found(["-"], JSON.stringify([tool("a_tool", "")])), ["D001 stdin.json"]);
  assert.deepEqual(await found(["-", "--tools", "list.json"], `[Home](#top)\n\n${STALE}`), ["F006 stdin.md"]);
  assert.deepEqual(await found([".", "-", "--stdin-path", "skills/ship/SKILL.md"], badSkill("ship")), [
    "D002 skills/ship/SKILL.md",
  ]);
  assert.deepEqual(await found(["--tools", "-"], JSON.stringify(TOOLS)), ["F006 README.md"]);
  assert.match((await run(project, ["-"], { input: badSkill("ship") })).stderr, /plain Markdown.*--stdin-path/);
});

test("colour is off in a pipe, on with FORCE_COLOR, and off again with NO_COLOR or --output", async () => {
  const project = folder({ "skills/ship/SKILL.md": badSkill("ship") });
  const hasColor = async (env) => (await run(project, [], { env })).stdout.includes("\x1b[");
  assert.equal(await hasColor({}), false);
  assert.equal(await hasColor({ FORCE_COLOR: "1" }), true);
  assert.equal(await hasColor({ FORCE_COLOR: "0" }), false);
  assert.equal(await hasColor({ FORCE_COLOR: "1", NO_COLOR: "1" }), false);
  await run(project, ["--output", "report.txt"], { env: { FORCE_COLOR: "1" } });
  assert.ok(!read(project, "report.txt").includes("\x1b["));
});

test("a closed pipe ends quietly", async () => {
  const child = start(folder({ "skills/ship/SKILL.md": badSkill("ship") }), []);
  child.stdout.destroy();
  const [stderr, [code]] = await Promise.all([child.stderr.toArray(), once(child, "close")]);
  assert.deepEqual([code, stderr.join("")], [1, ""]);
});
