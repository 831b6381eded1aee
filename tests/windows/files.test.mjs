import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { badSkill, folder, json as jsonOnLinux, link, places, read, STALE, tool, TOOLS } from "../support/cli.mjs";
import { doc, Repo } from "../support/git.mjs";
import { folderOnC, json, onWindows, projectOnC, run } from "./support/wine.mjs";

const FILES = { "AGENTS.md": doc("See `src/absent.js`."), "src/a.js": "", "skills/post/SKILL.md": badSkill("post") };
const FOUND = ["F001 AGENTS.md", "D002 skills/post/SKILL.md"];

const crlf = (text) => text.replaceAll("\n", "\r\n");

test("a check finds what it does on Linux", async () => {
  const root = projectOnC(FILES);
  const report = await json(root);
  assert.deepEqual(places(report), FOUND);
  assert.deepEqual(report, await jsonOnLinux(root));
});

test("the drive letter may be in either case, in the working folder and in a path", async () => {
  const root = onWindows(projectOnC(FILES));
  const lower = root.replace("C:", "c:");
  assert.deepEqual(places(await json(lower, [root])), FOUND);
  assert.deepEqual(places(await json(root, [`${lower}\\AGENTS.md`, "skills\\post"])), FOUND);
});

test("a project on another drive is reported with whole paths", async () => {
  const root = onWindows(projectOnC(FILES));
  const [first] = places(await json("Z:\\", [root]));
  assert.equal(first, `F001 ${root.replaceAll("\\", "/")}/AGENTS.md`);
});

test("a path with an @ is no URL", async () => {
  const root = projectOnC({ "@scope/AGENTS.md": FILES["AGENTS.md"], "src/a.js": "" });
  assert.deepEqual(places(await json(root, [`${onWindows(root)}\\@scope\\AGENTS.md`])), ["F001 @scope/AGENTS.md"]);
  assert.match((await run(root, ["C:\\@scope\\x.md"])).stderr, /cannot read C:\\@scope\\x\.md: no such file/);
});

test("a fix keeps CRLF, and leaves no other file", async () => {
  const root = projectOnC({ "AGENTS.md": crlf(STALE), "tools.json": TOOLS });
  const { code, stderr } = await run(root, ["--tools", "tools.json", "--unsafe-fixes"]);
  assert.deepEqual([code, stderr], [0, "Fixed AGENTS.md\n"]);
  assert.equal(read(root, "AGENTS.md"), crlf(STALE.replace("book_parcel", "parcel_book")));
  assert.deepEqual(readdirSync(root).toSorted(), ["AGENTS.md", "ax-check.config.json", "tools.json"]);
});

test("a report is written to a file in a new folder, and to NUL", async () => {
  const root = projectOnC(FILES);
  await run(root, ["--format", "json", "--output", "out\\report.json"]);
  assert.deepEqual(places(JSON.parse(read(root, "out/report.json"))), FOUND);
  const { code, stderr } = await run(root, ["--output", "NUL"]);
  assert.equal(code, 1, stderr);
});

test("a stream goes through worker threads, in order", async () => {
  const lines = Array.from({ length: 3000 }, (_, n) => JSON.stringify({ tools: [tool(`track_${n}`, "TODO")] }));
  const root = folderOnC({ "all.jsonl": crlf(`${lines.map((line) => line.padEnd(1000)).join("\n")}\n`) });
  const { stdout, stderr } = await run(root, ["lint", "all.jsonl", "--format", "jsonl", "--only", "AXC-D002"]);
  const names = stdout.match(/^.+$/gm)?.map((line) => /track_(\d+)/.exec(line)[1]);
  assert.deepEqual(names, Object.keys(lines), stderr);
});

test("a file that stands in for a symlink is that symlink", async () => {
  const origin = new Repo();
  origin.commit({ ...FILES, "CLAUDE.md": link("AGENTS.md"), ".claude/skills": link("../skills") });
  const root = join(folderOnC(), "clone");
  origin.git("clone", "--quiet", "-c", "core.symlinks=false", origin.root, root);
  assert.deepEqual(await json(root, ["--no-history"]), await jsonOnLinux(origin.root, ["--no-history"]));
});

test("a stand-in leads to no other drive", async () => {
  const origin = new Repo();
  origin.commit({ "AGENTS.md": link(onWindows(join(folder(FILES), "AGENTS.md"))) });
  const root = join(folderOnC(), "clone");
  origin.git("clone", "--quiet", "-c", "core.symlinks=false", origin.root, root);
  assert.deepEqual(places(await json(root, ["--no-history"])), ["S001 AGENTS.md"]);
});
