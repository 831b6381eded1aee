import assert from "node:assert/strict";
import { copyFileSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { eventually } from "../browser/support/page-checks.mjs";
import { ROOT, serveFolder } from "../browser/support/static-site.mjs";
import { By, inEachBrowser } from "./support/browsers.mjs";

const SNIPPET = "🎉 Call the `create_order` tool.\n\nThen call the `cancel_order` tool.";
const PAGE = `<!doctype html><meta charset="utf-8"><title>Docs</title><script type="module" src="widget.js"></script>
  <ax-check-preview catalogue='["order_create", "order_cancel"]' editable><pre>${SNIPPET}</pre></ax-check-preview>`;

const folder = mkdtempSync(join(tmpdir(), "ax-check-"));
for (const name of ["widget.js", "ax-check.slim.wasm"]) copyFileSync(join(ROOT, "dist", name), join(folder, name));
writeFileSync(join(folder, "index.html"), PAGE);
const site = await serveFolder(folder);
after(() => site.close().then(() => rmSync(folder, { recursive: true })));

inEachBrowser((open) => {
  async function openPreview() {
    const driver = await open(site.url);
    const host = await driver.findElement(By.css("ax-check-preview"));
    const run = (script, ...args) => driver.executeScript(script, host, ...args);
    const find = (selector) => run((element, css) => element.shadowRoot.querySelector(css), selector);
    const marked = () => run((element) => [...element.shadowRoot.querySelectorAll("mark")].map((m) => m.textContent));
    await eventually(marked, ["create_order", "cancel_order"]);
    return { driver, run, find, marked, value: () => run((element) => element.value) };
  }

  test("a fix is applied, and can be undone", async () => {
    const { run, find, marked, value } = await openPreview();
    await (await find('[part="fix"]')).click();
    await eventually(marked, ["cancel_order"]);
    assert.equal(await value(), SNIPPET.replace("create_order", "order_create"));
    // WebKitGTK leaves the key for undo to the application, and its test browser binds none.
    await run(() => document.execCommand("undo"));
    await eventually(value, SNIPPET);
  });
});
