import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { listen } from "../support/servers/http.mjs";
import { eventually } from "./support/page-checks.mjs";
import { fragmentOf, Playground, served, usePlayground, workspaceOf } from "./support/playground.mjs";

const open = usePlayground();

/** Links like this one are out in the world. Never regenerate it. */
const VERSION_1 = readFileSync(new URL("fixtures/share-link-v1.txt", import.meta.url), "utf8").trim();

const readme = (app) => app.editor("README.md").textContent();

test("a share link reopens the files and settings in another browser", async (t) => {
  const sender = await open(t);
  await sender.append("README.md", "\n注文 🎉 Call the `cancel_parcel` tool.");
  await sender.button("Rules").click();
  await sender.page.getByRole("switch", { name: "Run AXC-D013" }).uncheck();
  const link = await sender.shareLink();
  assert.ok(link.startsWith(`${sender.url}#v1=`));

  const receiver = await open(t, { fragment: new URL(link).hash });
  assert.match(await readme(receiver), /注文 🎉/);
  assert.deepEqual(await receiver.underlined("README.md"), ["book_parcel", "cancel_parcel"]);
  assert.ok(!(await receiver.rulesFound()).includes("AXC-D013"));
});

test("a version 1 link opens, though it switches a rule that does not exist", async (t) => {
  const app = await open(t, { fragment: VERSION_1 });
  await app.button("Workspace: Version 1").waitFor();
  assert.deepEqual(await app.underlined("README.md"), ["create_order"]);
  await app.button("Rules").click();
  assert.equal(await app.page.getByRole("slider").inputValue(), "0.65");
  assert.equal(await app.page.getByRole("switch", { name: "Run AXC-D004" }).isChecked(), false);
  assert.equal(await app.page.getByRole("switch", { name: "Run AXC-V004" }).isChecked(), true);
});

test("opening a link connects to no server that it names", async (t) => {
  const server = await listen((_, response) => response.end());
  t.after(server.close);
  const catalogue = { ...served([{ name: "ping" }]), server: { name: "shop", origin: server.url, url: server.url } };
  const app = await open(t, { files: [catalogue, { path: "README.md", content: `![](${server.url})` }] });
  assert.ok((await app.rulesFound()).includes("AXC-D001"));
  assert.deepEqual(server.requests, []);
});

test("a bad link gives a message, and leaves the open work alone", async (t) => {
  const app = await open(t);
  await app.append("README.md", "mine");
  const twice = { path: "a.md", content: "" };
  const cases = [
    [VERSION_1.slice(0, -9), /damaged/],
    [`${VERSION_1.slice(0, 90)}AAAA${VERSION_1.slice(94)}`, /damaged/],
    ["#v1=%%%", /damaged/],
    [fragmentOf({ files: "none" }), /damaged/],
    [fragmentOf(workspaceOf([twice, twice])), /damaged/],
    ["#v2=AAAA", /newer version/],
    [fragmentOf(workspaceOf([{ path: "a.md", content: "a".repeat(17 * 2 ** 20) }])), /more than 16 MB/],
  ];
  for (const [fragment, message] of cases) {
    await app.page.evaluate((hash) => (location.hash = hash), fragment);
    assert.match(await app.notices.locator("p").textContent(), message);
    await app.button("Dismiss").click();
    assert.match(await readme(app), /mine$/);
  }
});

test("work survives a reload straight after typing, also in a workspace from a link", async (t) => {
  const app = await open(t, { fragment: VERSION_1 });
  await app.append("README.md", "kept");
  await app.page.reload();
  assert.match(await readme(app), /kept$/);
});

test("neither an example nor a link replaces the user's work", async (t) => {
  const app = await open(t);
  await app.append("README.md", "mine");
  await app.choose(/^Workspace/, "A README names a tool");
  await eventually(async () => (await readme(app)).endsWith("mine"), false);
  await app.page.goto("about:blank");
  await app.page.goto(app.url + VERSION_1);
  await app.button("Workspace: Version 1").waitFor();
  await app.choose(/^Workspace/, "Docs drift (edited)");
  await eventually(async () => (await readme(app)).endsWith("mine"), true);
});

test("removing a file and deleting a workspace can be undone", async (t) => {
  const app = await open(t, { files: [{ path: "README.md", content: "precious" }] });
  await app.choose("Actions for README.md", "Remove");
  await app.page.getByText("No files yet").waitFor();
  await app.button("Undo").click();
  assert.equal(await readme(app), "precious");

  await app.choose(/^Workspace/, "Delete this workspace");
  await app.button("Workspace: Docs drift").waitFor();
  await app.button("Undo").click();
  await app.page.reload();
  assert.equal(await readme(app), "precious");
});

test("two tabs on one workspace keep each other's edits", async (t) => {
  const first = await open(t, { files: [{ path: "README.md", content: "start" }] });
  await first.page.reload();
  const second = new Playground(await first.page.context().newPage());
  await second.page.goto(first.url);
  await second.append("README.md", " second");
  await eventually(() => readme(first), "start second");
  await first.append("README.md", " first");
  await eventually(() => readme(second), "start second first");
});

test("without storage it still checks, and says that work is not saved", async (t) => {
  const app = await open(t, { prepare: (page) => page.addInitScript(() => delete window.indexedDB) });
  await app.notices.getByText("not being saved").waitFor();
  assert.ok((await app.rulesFound()).includes("AXC-F006"));
});
