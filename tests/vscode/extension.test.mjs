// The packed extension in code-server. Run it with `npm run test:vscode`.

import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import { launchBrowser } from "../support/browser.mjs";
import { repository, STALE, TOOLS } from "../support/cli.mjs";
import { startCodeServer } from "../support/code-server.mjs";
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
