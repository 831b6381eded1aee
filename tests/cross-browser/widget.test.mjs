import assert from "node:assert/strict";
import { copyFileSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { eventually } from "../browser/support/page-checks.mjs";
import { ROOT, serveFolder } from "../browser/support/static-site.mjs";
import { By, inEachBrowser, Key } from "./support/browsers.mjs";

const SNIPPET = "🎉 Call the `create_order` tool.\n\nThen call the `cancel_order` tool.";
const PAGE = `<!doctype html><meta charset="utf-8"><title>Docs</title><script type="module" src="widget.js"></script>
  <ax-check-preview catalogue='["order_create", "order_cancel"]' editable><pre>${SNIPPET}</pre></ax-check-preview>`;

const folder = mkdtempSync(join(tmpdir(), "ax-check-"));
for (const name of ["widget.js", "ax-check.slim.wasm"]) copyFileSync(join(ROOT, "dist", name), join(folder, name));
writeFileSync(join(folder, "index.html"), PAGE);
writeFileSync(join(folder, "far-down.html"), PAGE.replace("<ax-check", `${"<br>".repeat(200)}$&`));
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

  test("a double click applies one fix", async () => {
    const { driver, find, marked } = await openPreview();
    await driver
      .actions()
      .doubleClick(await find('[part="fix"]'))
      .perform();
    await eventually(marked, ["cancel_order"]);
  });

  test("it follows typing, keeps the keys from the page, and can be reset", async () => {
    const { run, find, marked, value } = await openPreview();
    await run(() => addEventListener("keydown", (event) => event.key === "/" && event.preventDefault()));
    await (await find("textarea")).sendKeys(Key.ENTER, "And/or call the `new_order` tool.");
    await eventually(marked, ["create_order", "cancel_order", "new_order"]);
    assert.equal(await value(), `${SNIPPET}\nAnd/or call the \`new_order\` tool.`);
    await (await find('[part="reset"]')).click();
    await eventually(value, SNIPPET);
  });

  test("a fix may delete text, whose mark shows though it has no width", async () => {
    const { run, find, marked, value } = await openPreview();
    await run((element) => void Object.assign(element, { path: "AGENTS.md", value: "Be\u202e kind." }));
    await eventually(marked, ["\u202e"]);
    assert.ok((await run((element) => element.shadowRoot.querySelector("mark").getBoundingClientRect().width)) >= 2);
    await (await find('[part="fix"]')).click();
    await eventually(value, "Be kind.");
  });

  test("the text field wraps as the marked text does", async () => {
    const { run } = await openPreview();
    const [text, field] = await run((element) => {
      element.style.width = "300px";
      element.value = `${"Some words,\tand-a-long-one/that/goes/on 注文. ".repeat(30)}\n`;
      const [pre, textarea] = element.shadowRoot.querySelectorAll("pre, textarea");
      // A field's scroll height is never less than its own.
      textarea.style.height = "0";
      return [pre.scrollHeight, textarea.scrollHeight];
    });
    assert.ok(Math.abs(text - field) <= 2, `${text} and ${field}`);
  });

  test("printing loads the wasm and checks, with no wait", async () => {
    const driver = await open(`${site.url}far-down.html`);
    const marks = await driver.executeScript(() => {
      dispatchEvent(new Event("beforeprint"));
      return document.querySelector("ax-check-preview").shadowRoot.querySelectorAll("mark").length;
    });
    assert.equal(marks, 2);
  });
});
