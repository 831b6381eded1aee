// With core.symlinks=false, git checks a symlink out as a file that holds its target. The reports must not show it.

import assert from "node:assert/strict";
import { lstatSync } from "node:fs";
import { join } from "node:path";
import { describe, test } from "node:test";
import { badSkill, folder, json, link, places, read, run, TOOLS } from "../support/cli.mjs";
import { doc, ENV, Repo, stopHook, ZONES } from "../support/git.mjs";
import { Editor } from "../support/lsp.mjs";

const FILES = {
  "AGENTS.md": doc("Zones are in `src/zones.js`.", "The list is `lib/zones.js`.", "See `src/absent.js`."),
  "CLAUDE.md": link("AGENTS.md"),
  "GEMINI.md": link("notes/current.md"),
  "notes/current.md": link("agents.txt"),
  "notes/agents.txt": doc("Use the `Track_Parcel` tool.", "See `src/missing.js`."),
  ".claude/skills": link("../shared"),
  "shared/post/SKILL.md": badSkill("post"),
  "src/zones.js": ZONES,
  "src/index.js": "",
  lib: link("src"),
  "web/AGENTS.md": link("gone.md"),
  "loop/AGENTS.md": link("AGENTS.md"),
};

/** The same commit, with symlinks and with stand-ins. */
function clones(files = FILES) {
  const origin = new Repo();
  origin.commit({ "src/index.js": "" });
  origin.commit(files);
  const both = [true, false].map((value) => origin.clone("-c", `core.symlinks=${value}`));
  assert.deepEqual(
    both.map(({ root }) => lstatSync(join(root, "CLAUDE.md")).isFile()),
    [false, true],
  );
  return both;
}

/** Gives the errors and warnings. */
async function assertAlike(both, args = [], env = {}) {
  const [linked, plain] = await Promise.all(both.map(({ root }) => json(root, args, { inherit: ENV, env })));
  assert.deepEqual(plain, linked);
  return plain.findings && places(plain);
}

describe("the report is that of a checkout with symlinks", () => {
  const both = clones();

  test("in a plain run", async () => {
    const found = await assertAlike(both);
    for (const place of ["F001 AGENTS.md", "F001 GEMINI.md", "S001 web/AGENTS.md", "S001 loop/AGENTS.md"])
      assert.ok(found.includes(place), `${place} is not among ${found}`);
  });

  for (const args of [["--since", "HEAD~"], ["--no-history"], ["CLAUDE.md"], [".claude/skills"]]) {
    test(args.join(" "), async () => assert.notDeepEqual(await assertAlike(both, args), []));
  }

  test("with no git on PATH", () => assertAlike(both, [], { PATH: folder() }));

  test("for a change, staged or not, and in the hook", async () => {
    const changed = clones();
    for (const repo of changed) repo.git("rm", "src/zones.js");
    for (const args of [["--staged"], ["--since", "HEAD"]])
      assert.ok((await assertAlike(changed, args)).includes("F001 AGENTS.md"));
    const [linked, plain] = await Promise.all(changed.map(({ root }) => stopHook(root)));
    assert.match(linked, /zones\.js/);
    assert.equal(plain, linked);
  });

  test("for a link that is given another target", async () => {
    const changed = clones();
    changed[0].change({ "CLAUDE.md": null }).change({ "CLAUDE.md": link("gone.md") });
    changed[1].change({ "CLAUDE.md": "gone.md" });
    assert.deepEqual(await assertAlike(changed, ["--since", "HEAD"]), ["S001 CLAUDE.md"]);
    assert.deepEqual(await assertAlike(changed, ["--staged"]), []);
    for (const repo of changed) repo.git("add", "CLAUDE.md");
    assert.deepEqual(await assertAlike(changed, ["--staged"]), ["S001 CLAUDE.md"]);
  });

  test("for a page that is written in a link's place", async () => {
    const changed = clones();
    for (const repo of changed) repo.change({ "CLAUDE.md": null }).change({ "CLAUDE.md": doc("See `src/new.js`.") });
    assert.ok((await assertAlike(changed)).includes("F001 CLAUDE.md"));
  });

  test("in a sparse checkout", async () => {
    const sparse = clones();
    for (const repo of sparse) repo.git("sparse-checkout", "set", ".claude", "src");
    assert.ok((await assertAlike(sparse)).includes("F001 AGENTS.md"));
  });

  test("in the language server, with a stand-in open and its target edited", async (t) => {
    const [linked, plain] = await Promise.all(both.map(({ root }) => Editor.start(t, root, { env: ENV })));
    await plain.open("CLAUDE.md");
    for (const editor of [linked, plain]) editor.type("AGENTS.md", doc("Hello.", "See `src/typed.js`."));
    const expected = [
      "D002 shared/post/SKILL.md:3",
      "F001 AGENTS.md:5",
      "F001 notes/agents.txt:5",
      "S001 loop/AGENTS.md:1",
      "S001 web/AGENTS.md:1",
    ];
    for (const editor of [linked, plain]) await editor.until(() => assert.deepEqual(editor.places, expected));
  });
});

for (const args of [[], ["--no-history"], ["GEMINI.md"]]) {
  test(`${["--fix", ...args].join(" ")} writes into the target, and not the stand-in`, async () => {
    const [, repo] = clones({ ...FILES, "tools.json": TOOLS });
    await run(repo.root, ["--fix", "--tools", "tools.json", ...args], { inherit: ENV });
    assert.match(read(repo.root, "notes/agents.txt"), /`track_parcel`/);
    assert.equal(repo.git("diff", "--name-only"), "notes/agents.txt");
  });
}

test("`context` counts a linked import as its target", async () => {
  const both = clones({ ...FILES, "AGENTS.md": doc("@rules.txt"), "rules.txt": link("src/zones.js") });
  await assertAlike(both, ["context"]);
});
