// A run that checked nothing never passes, a patch applies or says why not, and no secret or command gets out.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { truncateSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import {
  badSkill,
  folder,
  json,
  read,
  repository,
  run,
  serverCommand,
  STALE,
  tool,
  TOOLS,
  write,
} from "../support/cli.mjs";
import { ENV, Repo } from "../support/git.mjs";
import { NEEDS_ANY_NAME } from "../support/platform.mjs";
import { PARCELS, README, SERVER } from "../support/parcels-project.mjs";

const SNAPSHOT = ".ax-check/parcels.tools.json";
const snapshot = (tools = TOOLS) => JSON.stringify({ axCheckSnapshot: 1, name: "parcels", tools });
const renamed = { ...PARCELS, "src/server.ts": SERVER.replace("book_courier", "order_courier"), "README.md": README };

/** Runs that fail, each with the inputs that it rests on. */
const FAILING = [
  [["drift", "--tools", "t.json"], { "README.md": STALE, "t.json": JSON.stringify(TOOLS) }],
  [["drift"], { "AGENTS.md": STALE, [SNAPSHOT]: snapshot() }],
  [["drift"], renamed, ["README.md", "src/server.ts"]],
  [["drift", "README.md"], renamed, ["src/server.ts"]],
  [
    ["--only", "AXC-F003", "--fail-on", "warning"],
    { "AGENTS.md": "Run `npm run gone`.", "package.json": '{ "scripts": { "build": "tsc" } }' },
  ],
  [["--only", "AXC-D"], { "skills/post/SKILL.md": badSkill("post") }],
  [["--only", "AXC-D", "t.jsonl"], { "t.jsonl": JSON.stringify([tool("a_tool", "TODO")]) }],
];

const rewriting = (change) => (root, path) => write(root, { [path]: change(read(root, path)) });
const SPOILERS = {
  "merge markers": rewriting((text) =>
    `<<<<<<< HEAD\n${text}\n=======\n${text}\n>>>>>>> main\n`.replace(/^(<+ HEAD\n)(---[^]*?---\n)/, "$2$1"),
  ),
  "an open bracket": rewriting((text) => `${text}\n{ (`),
  "binary data": rewriting((text) => Buffer.concat([Buffer.from(text), Buffer.alloc(4000)])),
  "a size past the limit": (root, path) => path.endsWith(".jsonl") || truncateSync(join(root, path), 129 * 2 ** 20),
};

for (const [args, files, inputs = Object.keys(files)] of FAILING) {
  test(`spoil any one input of a failing \`${args.join(" ")}\` over ${inputs}, and it does not pass`, async () => {
    assert.equal((await run(repository(files), args)).code, 1);
    const passed = [];
    for (const path of inputs) {
      const attempts = Object.entries(SPOILERS).map(async ([how, spoil]) => {
        const root = repository(files);
        spoil(root, path);
        if ((await run(root, args)).code === 0) passed.push(`${path} with ${how}`);
      });
      await Promise.all(attempts);
    }
    assert.deepEqual(passed, []);
  });
}

test("a catalogue that cannot be read is exit 2 in every command, whatever is switched off", async () => {
  const root = repository({
    "CLAUDE.md": STALE,
    [SNAPSHOT]: `<<<<<<< HEAD\n${snapshot()}`,
    "ax-check.config.json": { disable: ["AXC-S001"], failOn: "never" },
  });
  for (const args of [
    [],
    ["lint"],
    ["drift", "CLAUDE.md"],
    ["audit"],
    ["verify"],
    ["tools"],
    ["context"],
    ["--write-baseline", "b.json"],
  ]) {
    const { code, stdout, stderr } = await run(root, args);
    assert.equal(code, 2, args.join(" "));
    assert.match(stderr, /parcels\.tools\.json:1:1: this catalogue cannot be read/);
    assert.doesNotMatch(stdout, /No findings/);
  }
  assert.throws(() => read(root, "b.json"), { code: "ENOENT" });
});

test("an audit of no tools, and blank JSON Lines, do not pass", async () => {
  const ignoring = { "tools.json": TOOLS, "ax-check.config.json": { ignore: ["tools.json"] } };
  for (const [files, args] of [
    [{ "t.json": { tools: [] } }, ["audit", "--tools", "t.json"]],
    [ignoring, ["audit", "--tools", "tools.json"]],
    [{ "AGENTS.md": "Be brief." }, ["audit"]],
    [{ "t.jsonl": "\n \n" }, ["lint", "t.jsonl"]],
    [{ "t.jsonl": "\n" }, ["lint", "t.jsonl", "--format", "json"]],
  ]) {
    const { code, stdout, stderr } = await run(repository(files), args);
    assert.deepEqual([code, /nothing to read/.test(stderr), /READY/.test(stdout)], [2, true, false], args.join(" "));
  }
});

test("--diff prints a patch that git takes, or says why it cannot", async () => {
  const applies = (cwd, input) => spawnSync("git", ["apply", "--check"], { cwd, input, env: ENV }).status === 0;
  const stale = "Call the `trackParcel` tool.";
  for (const [content, why] of [
    [stale],
    [`\ufeff${stale}\r\nMore.\r\n`],
    [`Be\u200b brief.\n`, /hidden character.*--output/],
    [`API_KEY=k3J9x7Qp2Lm8Zr5Tn1Vb\n${stale}\n`, /a secret.*--output/],
    [`::error::x\n${stale}\n`, /--output/],
    [Buffer.from(`Café. ${stale}\n`, "latin1"), /not in UTF-8/],
  ]) {
    const { root } = new Repo().change({ "my docs/AGENTS.md": content, [SNAPSHOT]: snapshot() });
    const { stdout, stderr } = await run(root, ["--diff"]);
    assert.deepEqual([applies(root, stdout), /will not take/.test(stderr)], [!why, Boolean(why)], stderr);
    assert.doesNotMatch(stdout, /\u200b|k3J9|^\s*::/m);
    if (why) assert.match(stderr, why);
    if (!/--output/.test(stderr)) continue;
    await run(root, ["--diff", "--output", "fixes.patch"]);
    assert.ok(applies(root, read(root, "fixes.patch")));
  }
});

test("no password in a command line reaches a snapshot", async () => {
  const secrets = [
    "u:hunter2@tcp(h)/db",
    "postgres://u:hun/ter2@h/db",
    "mysql://u:hun#ter2@h/db",
    "redis://u:12/hunter2@h",
    "--db=u:hunter2@h",
    "'Server=h;Password=hunter2'",
    "'host=h password=hunter2'",
    "-phunter2",
    "-p hunter2",
    "--login admin:hunter2",
    "xoxb-hunter-of-the-north",
  ];
  const command = serverCommand("sdk-stdio.mjs", ...secrets, "--port 3000 pkg@1.2.3");
  const { stdout } = await run(folder(), ["snapshot", "-o", "-", "--stdio", command]);
  assert.match(JSON.parse(stdout).origin, /^node(?:\.exe)? sdk-stdio\.mjs$/);
});

test("no output holds a raw control character, or starts a line as a CI command does", NEEDS_ANY_NAME, async () => {
  const tools = [tool("a\u009b_tool", "TODO"), tool("::error::y", "TODO")];
  const root = repository({ "::error::x/skills/post/SKILL.md": badSkill("post"), "\u009b/tools.json": tools });
  for (const args of [
    [],
    ["-f", "compact"],
    ["-f", "sarif"],
    ["verify"],
    ["tools"],
    ["snapshot", "-o", "-", "--tools", "\u009b/tools.json"],
  ]) {
    const { stdout, stderr } = await run(root, args);
    assert.notEqual(stdout, "", stderr);
    assert.doesNotMatch(stdout + stderr, /\u009b|^\s*::/m, args.join(" "));
  }
});

test("a walk leaves out what git ignores, for random rules", async () => {
  let seed = 7;
  const pick = (items) => items[(seed = (seed * 48_271) % 2_147_483_647) % items.length];
  const NAMES = ["a", "b", "ab", "a.x", "{a}", "!a", "a b"];
  const PARTS = [...NAMES, "*", "**", "a*", "*.x", "?", "[ab]", "[!a]*", "\\!a"];
  const rule = () =>
    pick(["", "", "!"]) +
    pick(["", "", "/"]) +
    Array.from({ length: pick([1, 1, 2, 3]) }, () => pick(PARTS)).join("/") +
    pick(["", "", "/", "  "]);
  const repo = new Repo();
  for (let project = 0; project < 60; project++) {
    for (const at of ["", `${pick(NAMES)}/`])
      repo.change({ [`p${project}/${at}.gitignore`]: Array.from({ length: 3 }, rule).join("\n") });
    for (let file = 0; file < 8; file++) {
      const inside = join(`p${project}`, ...Array.from({ length: pick([1, 2, 3]) }, () => pick(NAMES)));
      repo.change({ [join(inside, "AGENTS.md")]: "a\u200bb" });
    }
  }
  const listed = repo
    .git("ls-files", "-z", "--others", "--exclude-standard")
    .split("\0")
    .filter((path) => path.endsWith("AGENTS.md"));
  const { findings } = await json(repo.root, ["--only", "AXC-D017"]);
  assert.deepEqual(findings.map(({ path }) => path).toSorted(), listed.toSorted());
  assert.ok(listed.length > 100 && listed.length < 400, String(listed.length));
});
