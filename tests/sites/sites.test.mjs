// Run by `npm run test:sites`, which puts the packed tarball into each site first.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, before, test } from "node:test";
import { assertNothingInjected, eventually, newPage } from "../browser/support/page-checks.mjs";
import { launchBrowser } from "../support/browser.mjs";
import { siteIn } from "./support/site.mjs";

/** Every page has this one fence. */
const [, SNIPPET] = /^```.*\n([^]*)\n```$/m.exec(
  readFileSync(new URL("vitepress/fixtures/index.md", import.meta.url), "utf8"),
);

let browser;
before(async () => (browser = await launchBrowser()));
after(() => browser?.close());

/** Opens a page whose preview has been checked. The test fails if the site's framework complains. */
async function open(t, url) {
  const page = await newPage(t, browser);
  page.setDefaultTimeout(120_000);
  const downloads = [];
  const complaints = [];
  page.on("request", (request) => request.url().endsWith(".wasm") && downloads.push(request.url()));
  page.on(
    "console",
    (message) => /hydrat|Vue warn|React error/i.test(message.text()) && complaints.push(message.text()),
  );
  t.after(() => assert.deepEqual(complaints, []));
  await page.goto(url);
  await page.locator('[part="status"]:not(:empty)').waitFor();
  assert.deepEqual(await page.locator('[part="failure"]').allTextContents(), []);
  assert.equal(await page.locator("ax-check-preview mark").textContent(), "create_order");
  assert.equal(downloads.length, 1, downloads.join());
  return page;
}

async function assertLibraryRuns(page) {
  const found = await page.evaluate(() => {
    const files = [{ path: "tools.json", content: '[{ "name": "renew_loan", "description": "TODO" }]' }];
    const run = ({ init, lintSurface }) =>
      init().then(() => lintSurface(files, { only: ["AXC-D002"] }).findings.length);
    return Promise.all(Object.values(window.library).map(run));
  });
  assert.deepEqual(found, [1, 1]);
}

async function assertFenceWorks(page) {
  const preview = page.locator("ax-check-preview");
  await eventually(() => preview.locator("mark").allTextContents(), ["create_order"]);
  assert.equal(await preview.locator('[part="code"]').textContent(), SNIPPET);
  await assertNothingInjected(page);
  await preview.locator('[part="fix"]').click();
  await eventually(() => preview.locator('[part="status"]').textContent(), "No findings");
  await page.keyboard.press("ControlOrMeta+End");
  await page.keyboard.type("a/b");
  assert.equal(
    await preview.getByRole("textbox").inputValue(),
    `${SNIPPET.replace("create_order", "order_create")}a/b`,
  );
}

/** Each page is reached both ways: as the server rendered it, and through the site's router. */
async function assertDocsWork(t, url) {
  for (const [path, next] of [
    ["", "Second"],
    ["other.html", "First"],
  ]) {
    const page = await open(t, url + path);
    await assertFenceWorks(page);
    await page.getByRole("link", { name: "Turn over" }).click();
    await page.getByRole("heading", { name: next, level: 1 }).waitFor();
    await assertFenceWorks(page);
    if (!path) await assertLibraryRuns(page);
  }
}

const vite = siteIn("vite", "vite/bin/vite.js");
const vitepress = siteIn("vitepress", "vitepress/bin/vitepress.js");
const docusaurus = siteIn("docusaurus", "@docusaurus/core/bin/docusaurus.mjs");

test("Vite 7's dev server", async (t) => assertLibraryRuns(await open(t, await vite.develop(t))));

test("Vite 7's build", async (t) => assertLibraryRuns(await open(t, await vite.build(t, "--base", "./"))));

test("VitePress's dev server", async (t) => assertDocsWork(t, await vitepress.develop(t)));

test("VitePress's build", async (t) => assertDocsWork(t, await vitepress.build(t)));

test("Docusaurus's build, of Markdown and of MDX", async (t) => {
  await assertDocsWork(t, await docusaurus.build(t, "--out-dir", "dist"));
});
