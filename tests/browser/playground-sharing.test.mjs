import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { folder } from "../support/cli.mjs";
import { PARCELS, SERVER } from "../support/parcels-project.mjs";
import { listen } from "../support/servers/http.mjs";
import { eventually } from "./support/page-checks.mjs";
import { fragmentOf, onExample, served, usePlayground, workspaceIn, workspaceOf } from "./support/playground.mjs";

const open = usePlayground();

/** Links like these are out in the world. Never regenerate them. */
const [VERSION_1, VERSION_2] = [1, 2].map((version) =>
  readFileSync(new URL(`fixtures/share-link-v${version}.txt`, import.meta.url), "utf8").trim(),
);

const readme = (app) => app.editor("README.md").textContent();

test("a share link reopens the files and settings in another browser", async (t) => {
  const sender = await open(t);
  await sender.append("README.md", "\n注文 🎉 Call the `cancel_parcel` tool.");
  await sender.button("Rules").click();
  await sender.page.getByRole("switch", { name: "Run AXC-D013" }).uncheck();
  const link = await sender.shareLink();
  assert.ok(link.startsWith(`${sender.url}#v3=`));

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

test("a version 2 link opens with its folder's facts", async (t) => {
  const app = await open(t, { fragment: VERSION_2 });
  await app.button("Workspace: Version 2").waitFor();
  assert.deepEqual(await app.underlined("AGENTS.md"), ["create_order"]);
  assert.deepEqual(await app.rulesFound(), ["AXC-F006"]);
  assert.match(await app.download("Actions for AGENTS.md", "Download"), /^\ufeffCall/);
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
    ["#v4=AAAA", /newer version/],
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
  const app = await open(t, { prepare: onExample("drift") });
  await app.append("README.md", "mine");
  await app.choose(/^Workspace/, "A README names a tool");
  await eventually(async () => (await readme(app)).endsWith("mine"), false);
  await app.page.goto("about:blank");
  await app.page.goto(app.url + VERSION_1);
  await app.button("Workspace: Version 1").waitFor();
  await app.choose(/^Workspace/, "Docs drift (edited)");
  await eventually(async () => (await readme(app)).endsWith("mine"), true);
});

test("a link opens with a sentence's punctuation after it", async (t) => {
  for (const ending of [".", ")."])
    await (await open(t, { fragment: VERSION_1 + ending })).button("Workspace: Version 1").waitFor();
});

test("your own link opens a copy, and the original stays as it is", async (t) => {
  const app = await open(t, { files: [{ path: "README.md", content: "original" }] });
  await app.page.goto(await app.shareLink());
  await app.button("Workspace: Test (copy)").waitFor();
  await app.append("README.md", " changed");
  await app.choose(/^Workspace/, /^Test 1 file/);
  await eventually(() => readme(app), "original");
});

const SHOP = {
  ...PARCELS,
  "src/server.ts": `import { CANCEL } from "./names.ts";\n${SERVER}server.registerTool(CANCEL, { description: "TODO" }, cancel);\n`,
  "src/names.ts": 'export const CANCEL = "cancel_parcel";\n',
  "src/keys.ts": 'export const KEY = "private";\n',
  "ax-check.config.json": { extends: "./config/house.json" },
  "config/house.json": {
    houseRules: [{ id: "use-pnpm", files: "notes/*", forbid: "npm install", message: "Use pnpm." }],
  },
  "notes/steps.json": ["npm install"],
  "notes/private.csv": "private",
};

async function sharingShop(t, options) {
  const app = await open(t, options);
  await app.openFolder(folder(SHOP));
  return app;
}

const pathsIn = (link) =>
  workspaceIn(link)
    .files.map(({ path }) => path)
    .toSorted();
const NEEDED = Object.keys(SHOP)
  .filter((path) => !/keys|private/.test(path))
  .toSorted();

test("by default a link holds what the report depends on, and no more", async (t) => {
  const sender = await sharingShop(t);
  const link = await sender.shareLink();
  assert.deepEqual(pathsIn(link), NEEDED);

  const receiver = await open(t, { fragment: new URL(link).hash });
  const { findings } = await sender.report();
  assert.ok(findings.some(({ rule }) => rule === "use-pnpm"));
  assert.ok(findings.some(({ message }) => message.includes("cancel_parcel")));
  assert.deepEqual((await receiver.report()).findings, findings);
  assert.equal(await receiver.notices.textContent(), "");
});

test("both sides are told when a link gives another report", async (t) => {
  const sender = await sharingShop(t);
  await sender.button("Share").click();
  await sender.page.getByRole("checkbox", { name: /names\.ts.*the report needs it/ }).uncheck();
  await sender.button("Make the link").click();
  await sender.page
    .getByRole("alert")
    .getByText("The link has 2 tools, and you have 3. Missing: cancel_parcel.")
    .waitFor();
  const link = await sender.page.getByLabel("Share link").inputValue();
  const receiver = await open(t, { fragment: new URL(link).hash });
  await receiver.notices.getByText("They had 3 tools").waitFor();

  await sender.page.getByRole("checkbox", { name: "config/house.json" }).uncheck();
  assert.equal(await sender.page.getByLabel("Share link").count(), 0);
  await sender.button("Make the link").click();
  await sender.page
    .getByRole("alert")
    .getByText(/cannot be checked: cannot extend/)
    .waitFor();
});

test("a link that is asked for during the first check waits for it", async (t) => {
  const app = await sharingShop(t);
  let release;
  const isReleased = new Promise((resolve) => (release = resolve));
  await app.page.context().route("**/*.wasm", (route) => isReleased.then(() => route.continue()));
  await app.page.reload();
  await app.button("Share").click();
  await app.button("Make the link").click();
  await app.page.getByText("Finding the files that the report needs").waitFor();
  assert.equal(await app.page.getByLabel("Share link").count(), 0);
  release();
  assert.deepEqual(pathsIn(await app.page.getByLabel("Share link").inputValue()), NEEDED);
});

test("text that was taken out is in no link", async (t) => {
  const app = await open(t, { files: ["README.md", "AGENTS.md"].map((path) => ({ path, content: "secret" })) });
  await app.editor("README.md").fill("public");
  await app.remove("AGENTS.md");
  assert.doesNotMatch(JSON.stringify(workspaceIn(await app.shareLink())), /secret/);
});
