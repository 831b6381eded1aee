import assert from "node:assert/strict";
import { test } from "node:test";
import { eventually } from "./support/page-checks.mjs";
import { fragmentOf, served, usePlayground, workspaceOf } from "./support/playground.mjs";

const open = usePlayground();

const STALE = "Call the `create_order` tool.";
const SHOP = served([{ name: "order_create", description: "Places a new order for the goods in a cart." }]);
const withGuide = (content = STALE) => [{ path: "README.md", content: "# Shop" }, { path: "AGENTS.md", content }, SHOP];
const textOf = (app, path) => app.editor(path).textContent();

/** "Test" is saved, and "Other" is open. */
async function twoWorkspaces(t) {
  const app = await open(t, { files: [{ path: "README.md", content: "first" }] });
  await app.page.goto(
    app.url + fragmentOf({ ...workspaceOf([{ path: "README.md", content: "other" }]), name: "Other" }),
  );
  await app.button("Workspace: Other").waitFor();
  return app;
}

test("the undo of a removal goes with its workspace", async (t) => {
  const app = await twoWorkspaces(t);
  await app.remove("README.md");
  await app.choose(/^Workspace/, "Delete this workspace");
  await app.notices.getByText("Deleted “Other”").waitFor();
  assert.equal(await app.button("Undo").count(), 1);
  assert.equal(await textOf(app, "README.md"), "first");

  await app.choose(/^Workspace/, "Bin");
  await app.button("Restore Other").click();
  await eventually(() => app.button("Undo").count(), 0);
});

test("an undo returns to its own workspace, and goes once the bin has given the file back", async (t) => {
  const app = await twoWorkspaces(t);
  await app.remove("README.md");
  await app.choose(/^Workspace/, /^Test/);
  await app.button("Undo").click();
  await app.button("Workspace: Other").waitFor();
  assert.equal(await textOf(app, "README.md"), "other");

  await app.remove("README.md");
  await app.choose(/^Workspace/, "Bin");
  await app.button("Restore README.md").click();
  await eventually(() => app.button("Undo").count(), 0);
});

test("a dialog closes when another tab deletes its workspace", async (t) => {
  const first = await twoWorkspaces(t);
  const second = await first.secondTab();
  await first.choose(/^Workspace/, "Rename this workspace");
  await first.page.getByLabel("Name", { exact: true }).fill("Renamed");
  await second.choose(/^Workspace/, "Delete this workspace");
  await first.button("Workspace: Test").waitFor();
  assert.equal(await first.page.getByRole("dialog").count(), 0);
});

test("Ctrl+Z undoes a fix in a file that had not been opened", async (t) => {
  const app = await open(t, { files: withGuide() });
  await app.button("Change to order_create").click();
  await eventually(() => app.focused(), "AGENTS.md");
  await app.page.keyboard.press("ControlOrMeta+z");
  assert.equal(await textOf(app, "AGENTS.md"), STALE);
  await eventually(() => app.button("Undo").count(), 0);
});

test("Ctrl+Z undoes a fix after a double click", async (t) => {
  const app = await open(t, { files: withGuide(`${STALE} ${STALE}`) });
  await app.button("Change to order_create").first().hover();
  for (const clickCount of [1, 2]) {
    await app.page.mouse.down({ clickCount });
    await app.page.mouse.up({ clickCount });
    await eventually(() => app.button("Change to order_create").count(), 1);
  }
  assert.notEqual(await app.focused(), "AGENTS.md");
  await app.page.keyboard.press("ControlOrMeta+z");
  await eventually(() => textOf(app, "AGENTS.md"), `${STALE} ${STALE}`);
});

test("on a phone, fixes are undone one by one, and never with later typing", async (t) => {
  const phone = { viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true };
  const app = await open(t, { files: withGuide(`${STALE} ${STALE}`), ...phone });
  const fixes = app.button("Change to order_create");
  for (const [button, left] of [
    [fixes, 1],
    [fixes, 0],
    [app.button("Undo"), 1],
    [app.button("Undo"), 2],
    [fixes, 1],
  ]) {
    // Two quick taps on one spot would count as a double one.
    await button.first().click();
    await eventually(() => fixes.count(), left);
  }
  await app.append("AGENTS.md", " Typed.");
  await eventually(() => app.button("Undo").count(), 0);
});
