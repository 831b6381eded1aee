import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { folder as writeFolder } from "../support/cli.mjs";
import { startSdkServer } from "../support/servers/sdk-server.mjs";
import { assertAccessible, eventually } from "./support/page-checks.mjs";
import { onExample, served, usePlayground, workspaceIn } from "./support/playground.mjs";

const open = usePlayground();

const TOKEN = "token-for-this-test";
const README = { path: "README.md", content: "Call the `parcel_track` tool." };
const CATALOGUE = served([{ name: "track_parcel", description: "Reports the last depot that saw a parcel." }]).content;

for (const era of ["legacy", "modern"]) {
  test(`connects to a ${era} server with a header, which is never stored or shared`, async (t) => {
    const server = await startSdkServer({ era, cors: true, token: TOKEN });
    t.after(server.close);
    const app = await open(t, { files: [README] });
    await app.connect(`${server.url}?key=${TOKEN}`, `Bearer ${TOKEN}`);
    await app.notices.getByText("Listed 3 tools from parcels").waitFor();
    await app.button("Change to track_parcel").waitFor();

    const shared = JSON.stringify(workspaceIn(await app.shareLink()));
    const report = await app.download(/^Download the report/, "JSON");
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
  await app.connect(server.url, `Bearer ${TOKEN}`);
  assert.match(await app.page.getByRole("alert").textContent(), /CORS/);
  assert.equal(
    await app.page.getByLabel("Snapshot command").inputValue(),
    `npx ax-check snapshot --mcp ${server.url} --header 'Authorization: \${MCP_HEADER}'`,
  );
  await assertAccessible(app.page, "the refusal");
});

test("a wrong token is not blamed on CORS, and is not kept for another host", async (t) => {
  const server = await startSdkServer({ cors: true, token: TOKEN });
  t.after(server.close);
  const app = await open(t);
  await app.connect(server.url, "Bearer wrong");
  const message = await app.page.getByRole("alert").textContent();
  assert.match(message, /401/);
  assert.doesNotMatch(message, /CORS/);

  await app.page.getByLabel("Server URL").fill(server.url.replace("127.0.0.1", "localhost"));
  await app.page.getByText(`The header’s value was for ${server.origin}`).waitFor();
  assert.equal(await app.page.getByLabel("Header value").inputValue(), "");
});

test("a token outlasts the typing of another port", async (t) => {
  const [stopped, server] = [await startSdkServer(), await startSdkServer({ cors: true, token: TOKEN })];
  await stopped.close();
  t.after(server.close);
  const app = await open(t, { files: [README] });
  await app.connect(stopped.url, `Bearer ${TOKEN}`);
  await app.page.getByRole("alert").waitFor();
  await app.page.getByLabel("Server URL").clear();
  await app.page.getByLabel("Server URL").pressSequentially(`${server.url}\n`);
  await app.notices.getByText("Listed 3 tools").waitFor();
});

for (const era of ["legacy", "modern"]) {
  test(`the headers that a refusal names are enough for a ${era} server`, async (t) => {
    const allowed = [];
    const server = await startSdkServer({ era, cors: allowed, token: TOKEN });
    t.after(server.close);
    const app = await open(t, { files: [README] });
    await app.connect(server.url, `Bearer ${TOKEN}`);
    const line = await app.page.getByRole("alert").getByText("Access-Control-Allow-Headers:").textContent();
    allowed.push(line.split(": ")[1]);
    await app.page.getByLabel("Server URL").press("Enter");
    await app.notices.getByText("Listed 3 tools").waitFor();
  });
}

test("each failure to connect is told with a cure that the page has", async (t) => {
  const guarded = await startSdkServer({ cors: true, token: TOKEN });
  const hiding = await startSdkServer({ era: "legacy", cors: true, exposed: [] });
  const stopped = await startSdkServer();
  await stopped.close();
  t.after(() => Promise.all([guarded.close(), hiding.close()]));
  const app = await open(t);
  for (const [url, header, cure] of [
    [guarded.url, "", /wants credentials[^]*value of the header Authorization/],
    [guarded.url, TOKEN, /Put Bearer and a space before the token/],
    [guarded.url, "Bearer “x”", /a character that HTTP refuses/],
    [hiding.url, "", /Access-Control-Expose-Headers: Mcp-Session-Id/],
    [stopped.url, "", /Check that the server is running/],
  ]) {
    await app.connect(url, header);
    await eventually(async () => cure.test(await app.page.getByRole("alert").textContent()), true);
    assert.doesNotMatch(await app.page.getByRole("alert").locator("p").first().textContent(), /--\w|options\./);
    await app.page.keyboard.press("Escape");
  }
  await app.findings.getByText(/rules? skipped/).click();
  assert.doesNotMatch(await app.findings.textContent(), /--\w/);
});

test("a catalogue that is pasted over the example's does not go by the example's name", async (t) => {
  const app = await open(t, { prepare: onExample("drift") });
  await app.editor("server.tools.json").fill(CATALOGUE);
  await app.findings.getByText("parcel_track is not a tool of the server").waitFor();
  assert.doesNotMatch(await app.page.getByRole("region", { name: "Served tools" }).textContent(), /parcels/);
});

test("a file is downloaded in the encoding that it came in", async (t) => {
  const text = "Café: call the `parcel_track` tool.";
  const encodings = {
    "bom.md": (content) => Buffer.from(`\ufeff${content}`),
    "wide.md": (content) => Buffer.from(`\ufeff${content}`, "utf16le"),
    "old.md": (content) => Buffer.from(content, "latin1"),
  };
  const app = await open(t, { files: [README] });
  for (const [name, encode] of Object.entries(encodings)) {
    await app.drop([join(writeFolder({ [name]: encode(text) }), name)]);
    await app.append(name, " é");
    assert.deepEqual(await app.download(`Actions for ${name}`, "Download", null), encode(`${text} é`));
  }
  await app.append("old.md", "注");
  assert.equal(await app.download("Actions for old.md", "Download"), `${text} é注`);
  await app.notices.getByText("could not keep its encoding").waitFor();
});

test("a pasted catalogue is served", async (t) => {
  const app = await open(t, { files: [README] });
  await app.button("Paste a catalogue…").click();
  await app.page.getByLabel("Tools, as JSON").fill(CATALOGUE);
  await app.button("Add").click();
  await eventually(() => app.underlined("README.md"), ["parcel_track"]);
});

test("dropped files are sorted into docs and catalogue, and a replaced file can be had back", async (t) => {
  const folder = writeFolder({
    "README.md": Buffer.from(`\ufeff${README.content}`, "utf16le"),
    "tools.json": CATALOGUE,
    "logo.png": Buffer.from([137, 80, 0, 0]),
  });
  const app = await open(t, { files: [{ path: "README.md", content: "mine" }] });
  await app.drop(["README.md", "tools.json", "logo.png"].map((name) => join(folder, name)));
  await eventually(() => app.underlined("README.md"), ["parcel_track"]);
  await app.notices.getByText("Left out logo.png (not text)").waitFor();
  await app.button("Undo").click();
  await eventually(() => app.editor("README.md").textContent(), "mine");
});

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

test("a snapshot cannot be renamed out of the comparison", async (t) => {
  const snapshot = { axCheckSnapshot: 1, name: "shop", tools: JSON.parse(CATALOGUE) };
  const app = await open(t, {
    files: [README, { path: ".ax-check/shop.tools.json", content: JSON.stringify(snapshot) }],
  });
  await app.rename(".ax-check/shop.tools.json", "shop.json");
  assert.match(await app.page.getByRole("alert").textContent(), /snapshot’s path must be/);
  await app.page.getByLabel("Path").fill(".ax-check/depot.tools.json");
  await app.page.keyboard.press("Enter");
  await app.editor(".ax-check/depot.tools.json").waitFor();
  await app.checked();
  assert.deepEqual(await app.underlined("README.md"), ["parcel_track"]);
});

for (const isEdited of [false, true]) {
  test(`the user's catalogue takes the place of an ${isEdited ? "edited" : "untouched"} example's`, async (t) => {
    const app = await open(t);
    const tabs = app.page.getByRole("region", { name: "Served tools" }).locator(".tabs button");
    await app.choose(/^Workspace/, "One tool per endpoint");
    await tabs.waitFor();
    if (isEdited) await app.newFile("mine.md", "Mine.");
    await app.choose("Add served tools", "Paste a catalogue");
    await app.page.getByLabel("Path").fill("mine.tools.json");
    await app.page.getByLabel("Tools, as JSON").fill(CATALOGUE);
    await app.button("Add").click();
    await eventually(() => tabs.evaluateAll((all) => all.map(({ title }) => title)), ["mine.tools.json"]);
    if (!isEdited) return;
    await app.button("Undo").click();
    await eventually(() => tabs.count(), 2);
  });
}

test("a dropped file goes to the folder that it is dropped on, or to its namesake", async (t) => {
  const app = await open(t);
  const paths = ["README.md", "AGENTS.md", "CLAUDE.md", "docs/guide.md", "docs/setup.md"];
  await app.openFolder(writeFolder(Object.fromEntries(paths.map((path) => [path, "Old."]))));
  const dropped = (name) => [join(writeFolder({ [name]: "New." }), name)];

  await app.drop(dropped("README.md"), app.entry("docs/"));
  assert.equal(await app.editor("docs/README.md").textContent(), "New.");
  await app.drop(dropped("guide.md"));
  await app.notices.getByText("Replaced docs/guide.md").waitFor();
  await app.drop(dropped("notes.md"));
  await app.notices.getByText(/Added notes\.md.*drop it on a folder/).waitFor();
  await app.entry("README.md").click();
  assert.equal(await app.editor("README.md").textContent(), "Old.");
});
