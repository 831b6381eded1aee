// The packed extension in code-server. Run it with `npm run test:vscode`.

import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import { launchBrowser } from "../support/browser.mjs";
import { repository, STALE, TOOLS } from "../support/cli.mjs";
import { startCodeServer } from "../support/code-server.mjs";
import { PARCELS } from "../support/parcels-project.mjs";
import { Workbench } from "../support/workbench.mjs";

let server;
let browser;

before(async () => {
  assert.ok(process.env.AX_CHECK_VSIX, "run `npm run test:vscode`, or set AX_CHECK_VSIX to a packed extension");
  server = await startCodeServer(process.env.AX_CHECK_VSIX);
  browser = await launchBrowser();
});

after(async () => {
  await browser?.close();
  await server?.stop();
});

async function open(t, files) {
  const workbench = await Workbench.open(browser, server, repository(files));
  t.after(() => workbench.close());
  return workbench;
}

test("in Restricted Mode, a stale name in AGENTS.md is a problem, also in unsaved text", async (t) => {
  const workbench = await open(t, {
    "AGENTS.md": STALE,
    ".ax-check/parcels.tools.json": { axCheckSnapshot: 1, name: "parcels", tools: TOOLS },
  });
  assert.equal(await workbench.status("Restricted Mode"), "Restricted Mode");

  await workbench.openFile("AGENTS.md");
  assert.match(await workbench.problem("book_parcel"), /ax-check.*AXC-F006.*Ln 3/s);

  await workbench.append("\nFollow them with the `parcel_track` tool.\n");
  assert.match(await workbench.problem("parcel_track"), /ax-check.*AXC-F006.*Ln 5/s);
});

test("a tool renamed in unsaved source is underlined in the README, and a quick fix mends it", async (t) => {
  const workbench = await open(t, PARCELS);
  await workbench.openFile("src/server.ts");
  await workbench.select("track_parcel");
  await workbench.page.keyboard.insertText("parcel_track");
  await workbench.command("View: New Editor Group to the Right");
  await workbench.openFile("README.md");
  assert.match(await workbench.problem("`track_parcel` is not a tool"), /AXC-F006/);

  await workbench.select("track_parcel");
  assert.match(await workbench.hover("AXC-F006"), /is not a tool of this project/);
  if (process.env.AX_CHECK_SCREENSHOT) await workbench.page.screenshot({ path: process.env.AX_CHECK_SCREENSHOT });
  await workbench.page.keyboard.press("Escape");
  await workbench.quickFix("Change to parcel_track");
  await workbench.shows("parcel_track");
});

test("a tool's name in the README has a hover, and renaming it there changes the source", async (t) => {
  const workbench = await open(t, { ...PARCELS, "AGENTS.md": STALE });
  await workbench.problem("book_parcel");
  await workbench.openFile("README.md");
  await workbench.select("track_parcel");
  assert.match(await workbench.hover("tokens"), /Gives the last scan of a parcel[^]*parcel_id/);
  await workbench.page.keyboard.press("Escape");

  await workbench.rename("locate_parcel");
  await workbench.shows("locate_parcel");
  await workbench.openFile("src/server.ts");
  await workbench.shows('"locate_parcel"');
});
