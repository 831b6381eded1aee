import assert from "node:assert/strict";
import { existsSync, readlinkSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { badSkill, folder, link, read } from "../support/cli.mjs";
import { committed, Repo } from "../support/git.mjs";
import { PARCEL_TOOLS, startSdkServer } from "../support/servers/sdk-server.mjs";
import { assertAccessible, eventually } from "./support/page-checks.mjs";
import { usePlayground } from "./support/playground.mjs";

const open = usePlayground();

const SNAPSHOT = { ".ax-check/parcels.tools.json": { axCheckSnapshot: 1, name: "parcels", tools: PARCEL_TOOLS } };
const STALE = "Call the `parcel_track` tool.";
const FIXED = "Call the `track_parcel` tool.";

async function opened(t, files) {
  const repo = committed(files);
  const app = await open(t);
  await app.openFolder(repo.root);
  return { app, repo, root: repo.root };
}

const status = (repo) => (repo.git("add", "--all"), repo.git("diff", "--staged", "--name-status").split("\n"));
const marks = (app) =>
  app.page
    .locator(".change-mark")
    .evaluateAll((all) => all.map((mark) => `${mark.parentElement.title} ${mark.ariaLabel}`));

test("the patch holds applied fixes, edits and open fixes, with each file's BOM and line ends", async (t) => {
  const { app, repo, root } = await opened(t, {
    ...SNAPSHOT,
    "README.md": `\ufeff${STALE}\r\n`,
    "AGENTS.md": "Call the `track_parcle` tool.",
  });
  await app.findings.locator(".finding", { hasText: "README.md:1" }).locator(".fix").first().click();
  await app.notices.getByText("Fixed README.md").waitFor();
  await app.append("README.md", "More.\n");
  await app.page.reload();
  assert.doesNotMatch(await app.patch(), /AGENTS/);
  repo.pipe(await app.patch("All fixes"), "apply");
  assert.equal(read(root, "README.md"), `\ufeff${FIXED}\r\nMore.\r\n`);
  assert.equal(read(root, "AGENTS.md"), FIXED);
});

test("added, removed, renamed and emptied files are marked and patched, and a connected server is not", async (t) => {
  const server = await startSdkServer({ cors: true });
  t.after(server.close);
  const { app, repo, root } = await opened(t, {
    "README.md": "Stays.\n",
    "AGENTS.md": "Goes.\n",
    "CLAUDE.md": "Emptied.\n",
    "docs/old.md": "\ufeffMoves.\r\n",
  });
  await app.connect(server.url);
  await app.editor("parcels.tools.json").waitFor();
  await app.newFile("docs/né w.md", "New.");
  await app.rename("docs/old.md", "docs/moved.md");
  await app.remove("README.md");
  await app.button("Undo").click();
  await app.remove("AGENTS.md");
  await app.entry("CLAUDE.md").click();
  await app.editor("CLAUDE.md").clear();
  await eventually(() => marks(app), ["docs/moved.md added", "docs/né w.md added", "CLAUDE.md changed"]);
  await assertAccessible(app.page, "the marks");

  repo.git("config", "core.quotePath", "false");
  repo.pipe(await app.patch(), "apply");
  assert.deepEqual(status(repo), [
    "D\tAGENTS.md",
    "M\tCLAUDE.md",
    "R100\tdocs/old.md\tdocs/moved.md",
    "A\tdocs/né w.md",
  ]);
  assert.equal(read(root, "CLAUDE.md"), "");
});

test("a patch edits the file that a symlink leads to, and removes only the link", async (t) => {
  const { app, repo, root } = await opened(t, {
    ...SNAPSHOT,
    "README.md": STALE,
    "AGENTS.md": link("README.md"),
    "notes/rules.md": "Be brief.\n",
    "CLAUDE.md": link("notes/rules.md"),
  });
  await app.remove("CLAUDE.md");
  repo.pipe(await app.patch("All fixes"), "apply");
  assert.deepEqual(status(repo), ["D\tCLAUDE.md", "M\tREADME.md"]);
  assert.equal(read(root, "README.md"), FIXED);
  assert.equal(readlinkSync(join(root, "AGENTS.md")), "README.md");
});

test("a patch applies in a folder below the repository's root", async (t) => {
  const { root } = committed({ "skills/post/SKILL.md": badSkill("post") });
  const skill = join(root, "skills/post");
  const app = await open(t);
  await app.openFolder(skill);
  await app.append("post/SKILL.md", "More.");
  await app.drop([join(folder({ "forms.md": "Forms." }), "forms.md")]);
  await app.editor("post/forms.md").waitFor();
  new Repo(root).pipe(await app.patch(), "-C", skill, "apply");
  assert.equal(read(skill, "SKILL.md"), `${badSkill("post")}More.`);
  assert.equal(read(skill, "forms.md"), "Forms.");
});

test("what a patch cannot hold is named, and the rest still applies", async (t) => {
  const { app, repo, root } = await opened(t, {
    "README.md": "Text.",
    "AGENTS.md": Buffer.from("Café.", "latin1"),
    "data.csv": "a,b",
  });
  await app.rename("AGENTS.md", "CLAUDE.md");
  await app.newFile("data.csv", "c,d");
  await app.newFile("blank.md", "");
  await app.entry("README.md").click();
  await app.append("README.md", " More.");
  repo.pipe(await app.patch(), "apply");
  assert.deepEqual(status(repo), ["M\tREADME.md"]);
  assert.ok(existsSync(join(root, "AGENTS.md")));
  await app.notices.getByText(/AGENTS\.md \(not in UTF-8\).*data\.csv \(.*not read\), blank\.md \(empty\)/).waitFor();
});

test("with no folder, the patch is against the files as they were dropped, whichever tab edits them", async (t) => {
  const repo = committed({ "AGENTS.md": "One." });
  const first = await open(t);
  await first.drop([join(repo.root, "AGENTS.md")]);
  await first.button("Workspace: AGENTS.md").waitFor();
  await first.append("AGENTS.md", " Two.");
  const second = await first.secondTab();
  await second.append("AGENTS.md", " Three.");
  await eventually(() => first.editor("AGENTS.md").textContent(), "One. Two. Three.");
  repo.pipe(await first.patch(), "apply");
  assert.equal(read(repo.root, "AGENTS.md"), "One. Two. Three.");
});
