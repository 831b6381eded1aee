import assert from "node:assert/strict";
import { chmodSync, lstatSync, readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { applyPatch } from "diff";
import { folder, goodSkill, link, read, repository, run, serverCommand, STALE, TOOLS } from "../support/cli.mjs";
import { Repo } from "../support/git.mjs";
import { NEEDS_MODES } from "../support/platform.mjs";

const MISCASED = "# Caf\u00e9\n\nFollow goods with the `Track_Parcel` tool.\n";
const FIXED = MISCASED.replace("Track_Parcel", "track_parcel");
const project = (files) => repository({ "tools.json": TOOLS, ...files });
const fix = (cwd, ...flags) => run(cwd, ["--tools", "tools.json", ...flags]);

test("--fix applies the safe fixes and reports the rest, and a second run changes nothing", async () => {
  const cwd = project({ "AGENTS.md": MISCASED, "README.md": STALE });
  const { code, stdout, stderr } = await fix(cwd, "--fix");
  assert.deepEqual([code, stderr], [1, "Fixed AGENTS.md\n"]);
  assert.match(stdout, /book_parcel/);
  assert.doesNotMatch(stdout, /Track_Parcel/);
  assert.deepEqual([read(cwd, "AGENTS.md"), read(cwd, "README.md")], [FIXED, STALE]);

  const { ino } = statSync(join(cwd, "AGENTS.md"));
  assert.equal((await fix(cwd, "--fix")).stderr, "");
  assert.equal(statSync(join(cwd, "AGENTS.md")).ino, ino);
  assert.deepEqual(readdirSync(cwd).toSorted(), [".git", "AGENTS.md", "README.md", "tools.json"]);
});

test("--unsafe-fixes applies the others too", async () => {
  const cwd = project({ "README.md": STALE });
  assert.equal((await fix(cwd, "--unsafe-fixes")).code, 0);
  assert.equal(read(cwd, "README.md"), STALE.replace("book_parcel", "parcel_book"));
});

const ENCODINGS = {
  "a BOM and CRLF": (text) => Buffer.from(`\uFEFF${text.replaceAll("\n", "\r\n")}`),
  "UTF-16": (text) => Buffer.from(`\uFEFF${text}`, "utf16le"),
  "Windows-1252": (text) => Buffer.from(text, "latin1"),
};
for (const [name, encode] of Object.entries(ENCODINGS)) {
  test(`a fix keeps ${name}`, async () => {
    const cwd = project({ "AGENTS.md": encode(MISCASED) });
    await fix(cwd, "--fix");
    assert.deepEqual(readFileSync(join(cwd, "AGENTS.md")), encode(FIXED));
  });
}

test("a fix keeps the mode, and goes through a symlink", NEEDS_MODES, async () => {
  const cwd = project({ "notes/agents.md": MISCASED, "CLAUDE.md": link("notes/agents.md") });
  chmodSync(join(cwd, "notes/agents.md"), 0o640);
  await fix(cwd, "--fix");
  assert.equal(read(cwd, "notes/agents.md"), FIXED);
  assert.equal(statSync(join(cwd, "notes/agents.md")).mode & 0o777, 0o640);
  assert.ok(lstatSync(join(cwd, "CLAUDE.md")).isSymbolicLink());
});

test("a file that changes during the run is left alone", async () => {
  // Servers start after the files are read, and this one appends to the file.
  const cwd = repository({ "AGENTS.md": MISCASED });
  const args = ["--fix", "--stdio", serverCommand("odd-stdio.mjs", "plain")];
  const { code, stderr } = await run(cwd, args, { env: { PID_FILE: join(cwd, "AGENTS.md") } });
  assert.match(stderr, /AGENTS\.md changed while it was being checked/);
  assert.match(read(cwd, "AGENTS.md"), /Track_Parcel` tool\.\n\d+\n/);
  assert.equal(code, 1);
});

test(
  "a read-only file is named, and the others are fixed",
  { skip: process.getuid?.() === 0 && "root may write any file" },
  async () => {
    const cwd = project({ "AGENTS.md": MISCASED, "README.md": MISCASED });
    chmodSync(join(cwd, "AGENTS.md"), 0o444);
    const { code, stderr } = await fix(cwd, "--fix");
    assert.match(stderr, /cannot fix AGENTS\.md: permission denied/);
    assert.deepEqual([code, read(cwd, "AGENTS.md"), read(cwd, "README.md")], [2, MISCASED, FIXED]);
  },
);

test("--diff prints a patch that applies, and writes nothing", async () => {
  const [before, after] = [MISCASED, FIXED].map((text) => `\uFEFF${text.replaceAll("\n", "\r\n")}`);
  const cwd = project({ "AGENTS.md": before });
  const { code, stdout } = await fix(cwd, "--fix", "--diff");
  assert.match(stdout, /^--- a\/AGENTS\.md\n\+\+\+ b\/AGENTS\.md\n/);
  assert.equal(applyPatch(before, stdout), after);
  assert.deepEqual([code, read(cwd, "AGENTS.md")], [1, before]);
});

for (const under of ["", "app/"]) {
  test(`git applies a patch for linked files in ${under || "the root"}, since it names their targets`, async () => {
    const repo = new Repo();
    repo.commit({
      [`${under}tools.json`]: TOOLS,
      [`${under}notes/agents.md`]: MISCASED,
      [`${under}CLAUDE.md`]: link("notes/agents.md"),
      [`${under}kept/ship/SKILL.md`]: goodSkill("ship", MISCASED),
      [`${under}.claude/skills/ship`]: link("../../kept/ship"),
      [`${under}kept/rules/parcels.md`]: MISCASED,
      [`${under}.claude/rules`]: link("../kept/rules"),
    });
    const { stdout } = await fix(join(repo.root, under), "--diff");
    repo.pipe(stdout, "-C", join(repo.root, under), "apply");
    const targets = ["kept/rules/parcels.md", "kept/ship/SKILL.md", "notes/agents.md"].map((path) => under + path);
    assert.deepEqual(repo.git("diff", "--name-only").split("\n"), targets);
    assert.equal(read(repo.root, `${under}CLAUDE.md`), FIXED);
  });
}

test("a file outside the project is named and left, by a fix and by a patch", async () => {
  const files = { "agents.md": MISCASED, "ship/SKILL.md": goodSkill("ship", MISCASED), "README.md": MISCASED };
  const outside = folder(files);
  const cwd = project({
    "AGENTS.md": MISCASED,
    "CLAUDE.md": link(join(outside, "agents.md")),
    ".claude/skills/ship": link(join(outside, "ship")),
    ".git/notes.md": MISCASED,
    "GEMINI.md": link(".git/notes.md"),
  });
  const paths = [".", join(outside, "README.md")];
  assert.deepEqual((await fix(cwd, ...paths, "--diff")).stdout.match(/^--- .*/gm), ["--- a/AGENTS.md"]);

  const { code, stderr } = await fix(cwd, ...paths, "--fix");
  for (const name of ["CLAUDE.md", ".claude/skills/ship/SKILL.md", "README.md", "GEMINI.md"]) {
    assert.ok(stderr.includes(`${name} is not fixed: `), stderr);
  }
  for (const [path, content] of Object.entries(files)) assert.equal(read(outside, path), content);
  assert.deepEqual([code, read(cwd, "AGENTS.md"), read(cwd, ".git/notes.md")], [1, FIXED, MISCASED]);
});
