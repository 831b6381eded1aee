import assert from "node:assert/strict";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { gzipSync } from "node:zlib";
import { build } from "vite";
import { launchBrowser } from "../support/browser.mjs";
import { assertAccessible, assertNothingInjected, eventually, MARKUP, newPage } from "./support/page-checks.mjs";
import { ROOT, serveFolder } from "./support/static-site.mjs";

const STRICT_POLICY =
  "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; connect-src 'self'; require-trusted-types-for 'script'";
const SNIPPET = "🎉 注文: call the `create_order` tool.";

let browser, dist;
before(async () => ([browser, dist] = await Promise.all([launchBrowser(), serveFolder(join(ROOT, "dist"))])));
after(() => Promise.all([browser?.close(), dist?.close()]));

function preview(attributes = "", snippet = SNIPPET) {
  return `<ax-check-preview catalogue='["order_create"]' ${attributes}><pre>${snippet}</pre></ax-check-preview>`;
}

function html(body, script) {
  return `<!doctype html><html lang="en"><meta charset="utf-8"><title>Docs</title>${script}<main><h1>Docs</h1>${body}</main>`;
}

/** Every page here is under the strict policy, and fails its test if it breaks it. */
async function openPage(t, body, { prepare, script = '<script type="module" src="widget.js"></script>' } = {}) {
  const page = await newPage(t, browser);
  const wasmRequests = [];
  const violations = [];
  page.on("request", (request) => request.url().endsWith(".wasm") && wasmRequests.push(request.url()));
  page.on(
    "console",
    (message) => /Content Security Policy|Trusted/.test(message.text()) && violations.push(message.text()),
  );
  t.after(() => assert.deepEqual(violations, []));
  const headers = { "Content-Type": "text/html", "Content-Security-Policy": STRICT_POLICY };
  await page.route(dist.url, (route) => route.fulfill({ headers, body: html(body, script) }));
  await prepare?.(page);
  await page.goto(dist.url);
  return { page, wasmRequests, marked: () => page.locator("mark").allTextContents() };
}

test("one script tag marks and explains a snippet, under a strict policy", async (t) => {
  const { page, marked } = await openPage(t, preview("", `\n    # Shop\n\n    ${SNIPPET}\n  `));
  await eventually(marked, ["create_order"]);
  assert.equal(await page.locator('[part="code"]').textContent(), `# Shop\n\n${SNIPPET}`);
  assert.match(await page.getByRole("listitem").textContent(), /order_create.*AXC-F006.*line 3/s);
  assert.equal(await page.getByRole("textbox").or(page.getByRole("button")).count(), 0);
  await assertAccessible(page, "read-only");
});

test("an editable one follows typing, and its fix can be undone", async (t) => {
  const { page, marked } = await openPage(t, preview("editable"));
  const input = page.getByRole("textbox");
  await input.press("ControlOrMeta+Home");
  await page.keyboard.type("𠮷 Use the `find_order` tool. ");
  await eventually(marked, ["find_order", "create_order"]);
  await assertAccessible(page, "editable");

  await page.getByRole("listitem").last().getByRole("button").click();
  await eventually(marked, ["find_order"]);
  assert.match(await page.locator("ax-check-preview").evaluate((element) => element.value), /`order_create` tool\.$/);
  await page.keyboard.press("ControlOrMeta+z");
  await eventually(marked, ["find_order", "create_order"]);
});

test("many share one slim wasm, loaded when the first comes into view", async (t) => {
  const { page, wasmRequests, marked } = await openPage(t, "<br>".repeat(200) + preview().repeat(3));
  await page.locator('[part="code"]').first().waitFor();
  // Intersections are reported after a frame.
  await page.evaluate(() => new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve))));
  assert.deepEqual(wasmRequests, []);
  await page.locator("ax-check-preview").last().scrollIntoViewIfNeeded();
  await eventually(async () => (await marked()).length, 3);
  assert.deepEqual(wasmRequests, [`${dist.url}ax-check.slim.wasm`]);
});

test("if the wasm fails to load, the snippet still shows", async (t) => {
  const { page } = await openPage(t, preview(), {
    prepare: (each) => each.route("**/*.wasm", (route) => route.abort()),
  });
  assert.match(await page.locator('[part="failure"]').textContent(), /could not load/);
  assert.equal(await page.locator('[part="status"]').textContent(), "Not checked");
  assert.equal(await page.locator('[part="code"]').innerText(), SNIPPET);
});

test("a snippet that could not be checked never reads as clean", async (t) => {
  const cases = [
    [`path="server.ts"`, 'server.registerTool("a", {}, run);', /server\.ts/],
    [`options='{"only":["AXC-F006"]}'`, SNIPPET, /AXC-F006/],
    [`options='{oops'`, SNIPPET, /options attribute is not JSON/],
    [`options='{"only":["AXC-Z999"]}'`, SNIPPET, /AXC-Z999/],
  ];
  const body = cases.map(([attributes, text]) => `<ax-check-preview ${attributes}>${text}</ax-check-preview>`);
  const { page } = await openPage(t, body.join(""));
  await eventually(
    () => page.locator('[part="status"]').allTextContents(),
    cases.map(() => "Not checked"),
  );
  for (const [index, [, , reason]] of cases.entries()) {
    assert.match(await page.locator('[part="frame"]').nth(index).innerText(), reason);
  }
});

test("takes context files and options as properties set before it loads, and reports by event", async (t) => {
  const { page, marked } = await openPage(t, "<ax-check-preview></ax-check-preview>", { script: "" });
  const report = await page.evaluate(async () => {
    const element = Object.assign(document.querySelector("ax-check-preview"), {
      path: "AGENTS.md",
      value: "# Rules\r\n\r\nRun `npm run biuld`.",
      files: [{ path: "package.json", content: '{"scripts":{"build":"tsc"}}' }],
      options: { tree: { paths: ["AGENTS.md", "package.json"] }, severity: { "AXC-F003": "warning" } },
    });
    const reported = new Promise((resolve, reject) => {
      element.addEventListener("ax-check-report", resolve);
      element.addEventListener("ax-check-error", ({ detail }) => reject(detail));
    });
    await import(new URL("widget.js", location.href));
    return (await reported).detail;
  });
  assert.deepEqual(
    report.findings.map(({ rule, severity }) => [rule, severity]),
    [["AXC-F003", "warning"]],
  );
  assert.deepEqual(await marked(), ["biuld"]);
});

test("an answer that an edit has overtaken is dropped", async (t) => {
  const { page, marked } = await openPage(t, preview());
  await eventually(marked, ["create_order"]);
  await page.evaluate(async () => {
    const { setLinter } = await import(new URL("widget.js", location.href));
    const element = document.querySelector("ax-check-preview");
    const stale = element.report;
    const answers = [];
    setLinter(() => new Promise((resolve) => answers.push(resolve)));
    for (const value of [element.value, "Nothing is wrong with this longer text."]) {
      element.value = value;
      await new Promise((resolve) => setTimeout(resolve));
    }
    answers[1]({ ...stale, findings: [] });
    answers[0](stale);
  });
  assert.equal(await page.locator('[part="status"]').textContent(), "No findings");
  assert.deepEqual(await marked(), []);
});

test("markup in a name or a path stays text", async (t) => {
  const { page } = await openPage(t, "<ax-check-preview></ax-check-preview>");
  const value = JSON.stringify([{ name: MARKUP, description: "", inputSchema: { type: "object" } }]);
  const properties = { path: `${MARKUP}.json`, value };
  await page.locator("ax-check-preview").evaluate((element, set) => void Object.assign(element, set), properties);
  await page.getByRole("listitem").filter({ hasText: "<img src=x" }).first().waitFor();
  assert.equal(await page.locator('[part="code"]').textContent(), value);
  await assertNothingInjected(page);
});

test("CSS variables theme it", async (t) => {
  const { page } = await openPage(t, preview());
  await page.evaluate(() => document.body.style.setProperty("--ax-check-error", "rgb(1, 2, 3)"));
  assert.equal(
    await page.locator("mark").evaluate((mark) => getComputedStyle(mark).textDecorationColor),
    "rgb(1, 2, 3)",
  );
});

test("works in a Vite app", async (t) => {
  const root = mkdtempSync(join(tmpdir(), "ax-check-"));
  t.after(() => rmSync(root, { recursive: true }));
  mkdirSync(join(root, "node_modules"));
  symlinkSync(ROOT, join(root, "node_modules/ax-check"), "junction");
  writeFileSync(join(root, "index.html"), html(preview(), '<script type="module">import "ax-check/widget";</script>'));
  await build({ root, base: "./", configFile: false, logLevel: "error" });

  const site = await serveFolder(join(root, "dist"));
  t.after(site.close);
  const page = await newPage(t, browser);
  await page.goto(site.url);
  assert.equal(await page.locator("mark").textContent(), "create_order");
});

test("importing it on a server does no harm", async () => {
  const globals = Reflect.ownKeys(globalThis);
  assert.deepEqual(Object.keys(await import("ax-check/widget")), ["AxCheckPreview", "setLinter"]);
  assert.deepEqual(Reflect.ownKeys(globalThis), globals);
});

test("is at most 15 KB gzipped, even with the glue", () => {
  const { length } = gzipSync(readFileSync(join(ROOT, "dist/widget.js")));
  assert.ok(length <= 15_000, `${length} bytes`);
});
