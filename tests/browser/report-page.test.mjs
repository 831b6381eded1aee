import assert from "node:assert/strict";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { pathToFileURL } from "node:url";
import { launchBrowser } from "../support/browser.mjs";
import { folder, run } from "../support/cli.mjs";
import { MARKUP, organisation } from "../support/organisation.mjs";
import { assertAccessible, newPage } from "./support/page-checks.mjs";

let browser;
before(async () => (browser = await launchBrowser()));
after(() => browser.close());

async function opened(t, cwd, args, options) {
  const file = join(folder(), "page.html");
  await run(cwd, [...args, "--format", "html", "--output", file]);
  const page = await newPage(t, browser, options);
  const requests = [];
  page.on("request", (request) => requests.push(request.url()));
  await page.goto(pathToFileURL(file).href);
  assert.equal(requests.length, 1);
  return page;
}

for (const [colorScheme, width] of [
  ["light", 1280],
  ["dark", 1280],
  ["light", 320],
]) {
  test(`the overview leads from a row to its findings, ${colorScheme} at ${width} px`, async (t) => {
    const page = await opened(t, organisation(), ["overview"], { colorScheme, viewport: { width, height: 800 } });
    const rows = await page.locator("table").first().getByRole("link").allTextContents();
    assert.deepEqual(rows, ["broken", "team/faulty", "a&b", "clean", "empty"]);
    await page.getByRole("link", { name: "a&b" }).first().click();
    assert.equal(await page.locator("details[open] mark").textContent(), MARKUP);
    assert.match(await page.locator("details[open] article").textContent(), /<\/p><script>/);
    assert.equal(await page.locator("img, script").count(), 0);
    assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));
    await assertAccessible(page, "the overview");
  });
}

test("a plain run's page has each finding with its line", async (t) => {
  const page = await opened(t, join(organisation(), "team/faulty"), []);
  assert.deepEqual(await page.locator("article pre").allTextContents(), ["description: TODO", "description: TODO"]);
  await assertAccessible(page, "the report");
});

test("the JUnit report is well-formed XML, whatever a file holds", async (t) => {
  const root = folder({
    "a&<\uFFFF.md": "x\u001b]]>y",
    "ax-check.config.json": { houseRules: [{ id: "x-y", files: "*.md", forbid: { pattern: "x.*" }, message: '"' }] },
  });
  const { stdout } = await run(root, ["--format", "junit"]);
  const page = await newPage(t, browser);
  const counts = await page.evaluate((xml) => {
    const parsed = new DOMParser().parseFromString(xml, "text/xml");
    return ["parsererror", "failure"].map((name) => parsed.querySelectorAll(name).length);
  }, stdout);
  assert.deepEqual(counts, [0, 1]);
});
