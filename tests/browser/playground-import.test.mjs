import assert from "node:assert/strict";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { test } from "node:test";
import { startSdkServer } from "../support/servers/sdk-server.mjs";
import { assertAccessible, eventually } from "./support/page-checks.mjs";
import { served, usePlayground, workspaceIn } from "./support/playground.mjs";

const open = usePlayground();

const TOKEN = "token-for-this-test";
const README = { path: "README.md", content: "Call the `parcel_track` tool." };
const CATALOGUE = served([{ name: "track_parcel", description: "Reports the last depot that saw a parcel." }]).content;

function writeFolder(t, files) {
  const folder = mkdtempSync(join(tmpdir(), "ax-check-"));
  t.after(() => rmSync(folder, { recursive: true }));
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), content);
  }
  return folder;
}

/** A drop as the operating system makes it, with real files, on top of an editor. */
async function drop({ page }, paths) {
  const devtools = await page.context().newCDPSession(page);
  const data = { items: [], files: paths, dragOperationsMask: 1 };
  for (const type of ["dragEnter", "dragOver", "drop"]) {
    await devtools.send("Input.dispatchDragEvent", { type, x: 200, y: 200, data });
  }
}

async function connect(app, url, headerValue = "") {
  await app.page.getByRole("banner").getByRole("button", { name: "Connect" }).click();
  await app.page.getByLabel("Server URL").fill(url);
  await app.page.getByLabel("Header value").fill(headerValue);
  await app.page.keyboard.press("Enter");
}

for (const era of ["legacy", "modern"]) {
  test(`connects to a ${era} server with a header, which is never stored or shared`, async (t) => {
    const server = await startSdkServer({ era, cors: true, token: TOKEN });
    t.after(server.close);
    const app = await open(t, { files: [README] });
    await connect(app, `${server.url}?key=${TOKEN}`, `Bearer ${TOKEN}`);
    await app.notices.getByText("Listed 3 tools from parcels").waitFor();
    await app.button("Change to track_parcel").waitFor();

    const shared = JSON.stringify(workspaceIn(await app.shareLink()));
    const report = await app.download("Download the report", "JSON");
    await app.page.reload();
    await app.editor("parcels.tools.json").waitFor();
    const stored = JSON.stringify(await app.page.context().storageState({ indexedDB: true }));
    for (const text of [shared, report, stored]) {
      assert.match(text, /track_parcel/);
      assert.ok(!text.includes(TOKEN));
    }
    assert.ok(!(await app.page.evaluate(() => JSON.stringify(sessionStorage))).includes(TOKEN));
  });
}

test("a server that refuses the browser gives the snapshot command, without the header's value", async (t) => {
  const server = await startSdkServer({ cors: false });
  t.after(server.close);
  const app = await open(t);
  await connect(app, server.url, `Bearer ${TOKEN}`);
  assert.match(await app.page.getByRole("alert").textContent(), /CORS/);
  assert.equal(
    await app.page.getByLabel("Snapshot command").inputValue(),
    `npx ax-check snapshot --mcp ${server.url} --header 'Authorization: \${MCP_HEADER}'`,
  );
  await assertAccessible(app.page, "the refusal");
});

test("a wrong token is not blamed on CORS, and is not kept for another server", async (t) => {
  const server = await startSdkServer({ cors: true, token: TOKEN });
  t.after(server.close);
  const app = await open(t);
  await connect(app, server.url, "Bearer wrong");
  const message = await app.page.getByRole("alert").textContent();
  assert.match(message, /401/);
  assert.doesNotMatch(message, /CORS/);

  await app.page.getByLabel("Server URL").fill(app.url);
  await eventually(() => app.page.getByLabel("Header value").inputValue(), "");
});

test("a pasted catalogue is served", async (t) => {
  const app = await open(t, { files: [README] });
  await app.button("Paste a catalogue…").click();
  await app.page.getByLabel("Tools, as JSON").fill(CATALOGUE);
  await app.button("Add").click();
  await eventually(() => app.underlined("README.md"), ["parcel_track"]);
});

test("dropped files are sorted into docs and catalogue, and a replaced file can be had back", async (t) => {
  const folder = writeFolder(t, {
    "README.md": Buffer.from(`\ufeff${README.content}`, "utf16le"),
    "tools.json": CATALOGUE,
    "logo.png": Buffer.from([137, 80, 0, 0]),
  });
  const app = await open(t, { files: [{ path: "README.md", content: "mine" }] });
  await drop(
    app,
    ["README.md", "tools.json", "logo.png"].map((name) => join(folder, name)),
  );
  await eventually(() => app.underlined("README.md"), ["parcel_track"]);
  await app.notices.getByText("Left out logo.png (not text)").waitFor();
  await app.button("Undo").click();
  await eventually(() => app.editor("README.md").textContent(), "mine");
});

const WAYS_TO_OPEN = {
  dropped: (app, folder) => drop(app, [folder]),
  async picked(app, folder) {
    const [chooser] = await Promise.all([app.page.waitForEvent("filechooser"), app.choose("Add files", "folder")]);
    await chooser.setFiles(folder);
  },
};

for (const [way, openFolder] of Object.entries(WAYS_TO_OPEN)) {
  test(`a ${way} folder is checked with its tree, and only what ax-check reads is kept`, async (t) => {
    const folder = writeFolder(t, {
      "README.md": README.content,
      "AGENTS.md": "See [the logo](assets/logo.png) and [the guide](assets/gone.md).",
      ".ax-check/parcels.tools.json": CATALOGUE,
      ".env": `TOKEN=${TOKEN}`,
      ".git/AGENTS.md": "",
      ".gitignore": "build/\n",
      "assets/logo.png": Buffer.from([137, 80, 0, 0]),
      "build/AGENTS.md": "",
      "node_modules/left/AGENTS.md": "",
    });
    const app = await open(t);
    await openFolder(app, folder);
    await eventually(() => app.rulesFound(), ["AXC-F002", "AXC-F006"]);

    const { files, tree } = workspaceIn(await app.shareLink());
    const paths = files.map(({ path }) => path).toSorted();
    assert.deepEqual(paths, [".ax-check/parcels.tools.json", ".gitignore", "AGENTS.md", "README.md"]);
    assert.deepEqual(tree, [".env", "assets/logo.png"]);
  });
}

test("a file can be added and renamed, but not over another", async (t) => {
  const app = await open(t, { files: [README] });
  await app.choose("Add files", "New file");
  await app.page.getByLabel("Path").fill("notes.md");
  await app.page.getByLabel("Content").fill("A note.");
  await app.button("Add").click();
  await app.choose("Actions for notes.md", "Rename");
  await app.page.getByLabel("Path").fill("README.md");
  await app.page.keyboard.press("Enter");
  assert.match(await app.page.getByRole("alert").textContent(), /already a file/);
  await app.page.getByLabel("Path").fill("AGENTS.md");
  await app.page.keyboard.press("Enter");
  assert.equal(await app.editor("AGENTS.md").textContent(), "A note.");
});
