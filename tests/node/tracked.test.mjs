// A file that git tracks counts, whatever the ignore files say.

import assert from "node:assert/strict";
import { test } from "node:test";
import { badSkill, folder, json, link, places } from "../support/cli.mjs";
import { doc, ENV, messages, rates, Repo, stopHook, watchedGit, ZONES } from "../support/git.mjs";
import { Editor } from "../support/lsp.mjs";
import { NEEDS_SH } from "../support/platform.mjs";

const SKILL = ".claude/skills/post/SKILL.md";
const report = ({ root }, args = [], env = {}) => json(root, args, { inherit: ENV, env });

/** Its files are committed first, and ignored afterwards. */
function ignoring(files) {
  const repo = new Repo();
  repo.commit({ "AGENTS.md": doc("Be brief."), "src/zones.js": ZONES, ...files });
  repo.commit({ ".gitignore": ".claude/\nCLAUDE.md\nlocal/\n" });
  return repo;
}

test("it is checked, and its untracked neighbour is not", async () => {
  const repo = ignoring({ [SKILL]: badSkill("post") }).change({ ".claude/skills/own/SKILL.md": badSkill("own") });
  assert.deepEqual(places(await report(repo)), [`D002 ${SKILL}`]);
  assert.deepEqual(places(await report(repo, ["--no-history"])), []);
  repo.git("update-index", "--split-index");
  assert.deepEqual(places(await report(repo)), [`D002 ${SKILL}`]);
});

test("a tracked symlink in an ignored folder is followed", async () => {
  const repo = ignoring({ ".claude/skills/post": link(folder({ "SKILL.md": badSkill("post") })) });
  assert.deepEqual(places(await report(repo)), [`D002 ${SKILL}`]);
});

test("a name that moved into it is still there", async () => {
  const repo = ignoring({ "AGENTS.md": doc("Prices come from `quoteRate()`."), "src/rates.js": rates("quoteRate") });
  repo.change({ "local/rates.js": "" }).git("add", "--force", "local");
  repo.commit({ "src/rates.js": "", "local/rates.js": rates("quoteRate") });
  for (const args of [[], ["--since", "HEAD~"]]) assert.deepEqual(messages(await report(repo, args)), []);
});

test("a change answers for what it breaks there", async () => {
  const repo = ignoring({ "CLAUDE.md": doc("Zones are in `src/zones.js`.") });
  repo.git("rm", "src/zones.js");
  for (const args of [["--since", "HEAD"], ["--staged"]]) {
    assert.deepEqual(places(await report(repo, args)), ["F001 CLAUDE.md"]);
  }
  assert.match(await stopHook(repo.root), /CLAUDE\.md/);
});

test("the language server follows `git add --force`, and edits after it", async (t) => {
  const repo = ignoring({ "AGENTS.md": doc("See `src/absent.js`.") }).change({ [SKILL]: badSkill("post") });
  const editor = await Editor.start(t, repo.root, { env: ENV });
  const shows = (...expected) =>
    editor.until(() =>
      assert.deepEqual(
        editor.places.map((place) => place.replace(/:\d+$/, "")),
        expected,
      ),
    );
  await shows("F001 AGENTS.md");
  repo.git("add", "--force", SKILL);
  await shows(`D002 ${SKILL}`, "F001 AGENTS.md");
  repo.change({ ".claude": null });
  await shows("F001 AGENTS.md");
  repo.change({ [SKILL]: badSkill("post") });
  await shows(`D002 ${SKILL}`, "F001 AGENTS.md");
});

test("no git is started outside a repository, and one that is missing is a note", NEEDS_SH, async () => {
  const { env, calls } = watchedGit();
  await report({ root: folder({ "AGENTS.md": doc("Be brief.") }) }, [], env);
  assert.deepEqual(calls(), []);
  assert.match((await report(ignoring({}), [], { PATH: folder() })).notes[0], /not checked: git is not on PATH/);
});
