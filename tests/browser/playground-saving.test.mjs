import assert from "node:assert/strict";
import { test } from "node:test";
import { startSdkServer } from "../support/servers/sdk-server.mjs";
import { assertAccessible, eventually } from "./support/page-checks.mjs";
import { usePlayground } from "./support/playground.mjs";

const open = usePlayground();

const file = (path, content = path) => ({ path, content });
const textOf = (app, path = "README.md") => app.editor(path).textContent();
const tabs = (app) => app.page.getByRole("region", { name: "Files", exact: true }).locator(".tabs button");

/** A tab that hears nothing of the others until `release`, as when both write at the same moment. */
const deaf = (page) =>
  page.addInitScript(() => {
    const listen = BroadcastChannel.prototype.addEventListener;
    const held = [];
    window.release = () => held.splice(0).forEach((deliver) => deliver());
    BroadcastChannel.prototype.addEventListener = function (type, listener) {
      listen.call(this, type, (event) => held.push(() => listener(event)));
    };
  });

async function contentsAfterReload(app) {
  await app.page.reload();
  const shown = {};
  await app.checked();
  for (const tab of await tabs(app).all()) {
    await tab.click();
    const path = await tab.getAttribute("title");
    shown[path] = await textOf(app, path);
  }
  return shown;
}

test("two tabs take up each other's typing, and undo only their own", async (t) => {
  const first = await open(t, { files: [file("README.md", "start")] });
  const second = await first.secondTab();
  await first.append("README.md", " first");
  await eventually(() => textOf(second), "start first");
  await second.append("README.md", " second");
  await eventually(() => textOf(first), "start first second");
  await first.editor("README.md").press("ControlOrMeta+z");
  await eventually(() => textOf(second), "start second");
});

test("a tab that has not heard of another's changes overwrites none of them", async (t) => {
  const server = await startSdkServer({ cors: true });
  t.after(server.close);
  const first = await open(t, { files: [file("README.md", "a"), file("AGENTS.md", "b")] });
  const second = await first.secondTab(deaf);
  await first.connect(server.url);
  await first.editor("parcels.tools.json").waitFor();
  await first.append("README.md", " first");
  await first.page.reload();
  await tabs(second).last().click();
  await second.append("AGENTS.md", " second");
  assert.deepEqual(await contentsAfterReload(second), { "README.md": "a first", "AGENTS.md": "b second" });
  await second.editor("parcels.tools.json").waitFor();
});

test("where two tabs change one file at once, both texts are kept", async (t) => {
  const first = await open(t, { files: [file("README.md", "start")] });
  const second = await first.secondTab(deaf);
  await first.append("README.md", " first");
  await first.page.reload();
  await second.append("README.md", " second");
  await second.page.evaluate(() => window.release());
  await second.notices.getByText("The earlier text is in README.conflict-1.md").waitFor();
  assert.deepEqual(await contentsAfterReload(second), {
    "README.md": "start second",
    "README.conflict-1.md": "start first",
  });
});

test("a deleted workspace leaves the other tab too, and comes back from the bin after a reload", async (t) => {
  const first = await open(t, { files: [file("README.md", "precious")] });
  const second = await first.secondTab();
  await first.choose(/^Workspace/, "Delete this workspace");
  await second.button("Workspace: Stale README").waitFor();
  await first.button("Undo").click();
  await eventually(() => textOf(first), "precious");

  await first.choose(/^Workspace/, "Delete this workspace");
  await first.page.reload();
  await first.choose(/^Workspace/, "Bin");
  await first.button("Restore Test").click();
  await eventually(() => textOf(first), "precious");
});

test("every removed file stays in the bin until that is emptied", async (t) => {
  const paths = ["a.md", "b.md", "c.md", "d.md"];
  const app = await open(t, { files: paths.map((path) => file(path)) });
  for (const path of paths) await app.choose(`Actions for ${path}`, "Remove");
  await app.button("Undo").last().click();
  await eventually(() => app.focused(), "d.md");

  await app.page.reload();
  await app.choose(/^Workspace/, "Bin");
  await assertAccessible(app.page, "the bin");
  await app.button("Restore a.md").click();
  assert.deepEqual(await contentsAfterReload(app), { "a.md": "a.md", "d.md": "d.md" });

  app.page.once("dialog", (dialog) => dialog.accept());
  await app.choose(/^Workspace/, "Bin");
  await app.button("Empty the bin…").click();
  await app.page.reload();
  await app.button(/^Workspace/).click();
  await app.page.getByRole("menuitem", { name: "New workspace" }).waitFor();
  assert.equal(await app.page.getByRole("menuitem", { name: "Bin" }).count(), 0);
});

test("undo history belongs to the file, and a new file's text outlasts Escape", async (t) => {
  const app = await open(t, { files: [file("README.md", "old"), file("other.md")] });
  await app.append("README.md", " typed");
  await app.choose("Actions for README.md", "Remove");
  await app.choose("Add files", "New file");
  await app.page.getByLabel("Content").fill("new");
  await app.page.keyboard.press("Escape");
  await app.choose("Add files", "New file");
  await app.button("Add").click();
  await app.editor("README.md").press("ControlOrMeta+z");
  assert.equal(await textOf(app), "new");

  await app.append("README.md", " typed");
  await app.choose("Actions for README.md", "Rename");
  await app.page.getByLabel("Path").fill("AGENTS.md");
  await app.page.keyboard.press("Enter");
  await app.editor("AGENTS.md").press("ControlOrMeta+z");
  assert.equal(await textOf(app, "AGENTS.md"), "new");
});

test("without storage it still checks, and says that work is not saved", async (t) => {
  const app = await open(t, { prepare: (page) => page.addInitScript(() => delete window.indexedDB) });
  await app.notices.getByText("not being saved").waitFor();
  assert.ok((await app.rulesFound()).includes("AXC-F006"));
});
