import assert from "node:assert/strict";
import { test } from "node:test";
import { repository, tool } from "../support/cli.mjs";
import { Editor } from "../support/lsp.mjs";
import { PARCELS, README, SERVER, SKILL } from "../support/parcels-project.mjs";

const CHASE = ".claude/skills/chase/SKILL.md";
const TEST = 'await client.callTool({ name: "track_parcel" });\n';

const start = (t, files) => Editor.start(t, repository({ ...PARCELS, ...files }));
const shows = (editor, places) => editor.until(() => assert.deepEqual(editor.places, places));
const lines = (editor, locations) => locations.map(({ uri, range }) => `${editor.pathOf(uri)}:${range.start.line + 1}`);

test("each quick fix and each way to ignore ends the finding", async (t) => {
  const stale = `${README}\n📦 Call the \`parcel_track\` tool.\n`;
  const editor = await start(t, { "README.md": stale });
  await shows(editor, ["F006 README.md:8"]);
  assert.deepEqual(await editor.actions("README.md", "Parcels"), []);
  const actions = await editor.actions("README.md", "parcel_track");
  assert.deepEqual(
    actions.map(({ title }) => title),
    ["Change to track_parcel", "Ignore AXC-F006 here", "Ignore AXC-F006 in this file"],
  );
  for (const [index, { edit }] of actions.entries()) {
    editor.apply(edit);
    await shows(editor, []);
    if (index === 0) assert.equal(editor.text("README.md"), stale.replace("parcel_track", "track_parcel"));
    editor.type("README.md", stale);
    await shows(editor, ["F006 README.md:8"]);
  }
});

test("a finding in JSON is ignored by the config, which is made or added to", async (t) => {
  const tools = [tool("a_tool", "TODO")];
  const editor = await start(t, { "tools.json": tools, "[x]/tools.json": tools });
  await shows(editor, ["D002 [x]/tools.json:4", "D002 tools.json:4"]);
  for (const [path, left] of [
    ["tools.json", ["D002 [x]/tools.json:4"]],
    ["[x]/tools.json", []],
  ]) {
    const [{ title, edit }] = await editor.actions(path, "TODO");
    assert.equal(title, "Ignore AXC-D002 in this file, by the config");
    editor.apply(edit);
    await shows(editor, left);
  }
});

test("hover and go to definition use the source as it is being typed", async (t) => {
  const editor = await start(t);
  editor.type("src/server.ts", `\n${SERVER.replace("the last scan", "the latest scan")}`);
  const { contents, range } = await editor.at("hover", "README.md", "track_parcel");
  assert.match(
    contents.value,
    /about \d+ tokens[^]*the latest scan[^]*`parcel_id` \(string, required\): The number on the label/,
  );
  assert.deepEqual(range, { start: { line: 4, character: 3 }, end: { line: 4, character: 15 } });
  assert.deepEqual(lines(editor, await editor.at("definition", CHASE, "track_parcel")), ["src/server.ts:8"]);
  assert.equal(await editor.at("hover", "README.md", "Parcels"), null);
});

test("references reach docs, allow-lists and tests", async (t) => {
  const editor = await start(t, { "tests/track.test.ts": TEST });
  const found = await editor.at("references", "src/server.ts", "track_parcel", {
    context: { includeDeclaration: true },
  });
  assert.deepEqual(lines(editor, found), [
    "src/server.ts:7",
    `${CHASE}:4`,
    `${CHASE}:7`,
    "README.md:5",
    "tests/track.test.ts:1",
  ]);
});

test("names are completed in docs and in allow-lists", async (t) => {
  const editor = await start(t, { ".claude/settings.json": "{}" });
  const labels = async (path, text) => {
    editor.type(path, text);
    return (await editor.at("completion", path, text, { atEnd: true }))?.items.map(({ label }) => label);
  };
  assert.deepEqual(await labels("README.md", "Call `"), ["track_parcel", "book_courier"]);
  assert.deepEqual(await labels(".claude/settings.json", '{ "permissions": { "allow": ["'), [
    "mcp__parcels__track_parcel",
    "mcp__parcels__book_courier",
  ]);
  assert.equal(await labels("src/server.ts", `${SERVER}"`), undefined);
});

test("a rename changes the definition and every mention, and leaves nothing stale", async (t) => {
  const editor = await start(t, { "tests/track.test.ts": TEST, "CHANGELOG.md": "Added `track_parcel`.\n" });
  assert.equal((await editor.at("prepareRename", "README.md", "track_parcel")).placeholder, "track_parcel");
  const edit = await editor.at("rename", "README.md", "track_parcel", { newName: "locate_parcel" });
  editor.apply(edit);
  const before = { [CHASE]: SKILL, "README.md": README, "src/server.ts": SERVER, "tests/track.test.ts": TEST };
  assert.deepEqual(Object.keys(edit.changes).map(editor.pathOf), Object.keys(before));
  for (const [path, text] of Object.entries(before))
    assert.equal(editor.text(path), text.replaceAll("track_parcel", "locate_parcel"));
  await editor.until(() =>
    assert.ok(editor.published.some(({ path, version }) => path === "README.md" && version > 1)),
  );
  assert.deepEqual(editor.places, []);

  await assert.rejects(editor.at("rename", "README.md", "locate_parcel", { newName: "book_courier" }), /already/);
});

test("a tool that is named by its function is not offered for renaming", async (t) => {
  const python = 'from fastmcp import FastMCP\nmcp = FastMCP("parcels")\n\n@mcp.tool\ndef track_parcel(): ...\n';
  const editor = await Editor.start(t, repository({ "server.py": python, "README.md": README }));
  await assert.rejects(editor.at("prepareRename", "README.md", "track_parcel"), /not named by a plain string/);
  assert.equal(await editor.at("prepareRename", "server.py", "FastMCP"), null);
});
