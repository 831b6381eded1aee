import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { test } from "node:test";
import { startSdkServer } from "../support/servers/sdk-server.mjs";
import { assertNothingInjected, eventually, MARKUP } from "./support/page-checks.mjs";
import { usePlayground } from "./support/playground.mjs";

const open = usePlayground();

const tool = (name, description, properties = {}) => ({
  name,
  description,
  inputSchema: { type: "object", properties },
});
const paste = ({ page }, side, text) => page.getByLabel(`${side}: the catalogue`).fill(text);
const listed = ({ page }) =>
  page
    .locator(".changed-tool")
    .evaluateAll((rows) => rows.map((row) => `${row.firstChild.textContent} ${row.querySelector("h3").textContent}`));

test("two pasted catalogues are compared, the breaking changes first", async (t) => {
  const app = await open(t, { fragment: "#/compare" });
  const track = "Gives the last scan of a parcel and its expected delivery time.";
  await paste(
    app,
    "Before",
    JSON.stringify([tool("book", "Books.", { note: { type: "string" } }), tool("track_parcel", track)]),
  );
  await paste(
    app,
    "After",
    JSON.stringify({ tools: [tool("add", MARKUP), tool("book", "Books."), tool("parcel_track", track)] }),
  );
  const expected = ["changed book", "renamed track_parcel → parcel_track", "added add"];
  await eventually(() => listed(app), expected);
  await app.page.getByText("note is gone. breaking").waitFor();
  await app.page.getByText("this is a major release").waitFor();
  await assertNothingInjected(app.page);

  const [download] = await Promise.all([app.page.waitForEvent("download"), app.button("Release notes").click()]);
  assert.match(await readFile(await download.path(), "utf8"), /`track_parcel` is now `parcel_track`/);

  await app.button("Editor").click();
  await app.button("Workspace: Stale README").waitFor();
  await app.page.goBack();
  await eventually(() => listed(app), expected);
});

test("a side that is no catalogue is named, and nothing is called removed", async (t) => {
  const app = await open(t, { fragment: "#/compare" });
  await paste(app, "Before", '["book"]');
  for (const [text, problem] of [
    ["{", /expected a key/],
    ["{}", /no list of tools/],
  ]) {
    await paste(app, "After", text);
    await app.page.getByRole("region", { name: "After" }).getByRole("alert").filter({ hasText: problem }).waitFor();
    assert.deepEqual(await listed(app), []);
  }
  await paste(app, "After", '{"tools": [], "nextCursor": "2"}');
  await eventually(() => listed(app), ["unread book"]);
});

test("a snapshot is compared with a live server", async (t) => {
  const server = await startSdkServer({ cors: true });
  t.after(() => server.close());
  const content = JSON.stringify({ axCheckSnapshot: 1, name: "shop", tools: [tool("fax_send", "Sends a fax.")] });
  const app = await open(t, { files: [{ path: ".ax-check/shop.tools.json", content }] });
  await app.connect(server.url);
  await app.notices.getByText("Listed 3 tools").waitFor();
  await app.button("Compare").click();
  await eventually(
    async () => (await listed(app)).map((row) => row.split(" ")[0]),
    ["removed", "added", "added", "added"],
  );
  await app.page.getByLabel("After: which catalogue").selectOption(".ax-check/shop.tools.json");
  await app.page.getByText("No tool is known to have changed.").waitFor();
});
