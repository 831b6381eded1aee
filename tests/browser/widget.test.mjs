import assert from "node:assert/strict";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { gzipSync } from "node:zlib";
import MarkdownIt from "markdown-it";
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

test("it says that it is checking until the wasm is there", async (t) => {
  let release;
  const held = new Promise((resolve) => (release = resolve));
  const { page, marked } = await openPage(t, preview(), {
    prepare: (each) => each.route("**/*.wasm", (route) => held.then(() => route.continue())),
  });
  const placeholder = () =>
    page.locator('[part="status"]').evaluate((node) => getComputedStyle(node, "::before").content);
  assert.equal(await placeholder(), '"Checking…"');
  release();
  await eventually(marked, ["create_order"]);
  assert.equal(await placeholder(), "none");
});

const RECOVERIES = {
  "the button of one": (page) => page.getByRole("button", { name: "Try again" }).first().click(),
  "an edit of one": (page) => page.getByRole("textbox").fill(`${SNIPPET} Now.`),
  "the network's return": (page) => page.evaluate(() => dispatchEvent(new Event("online"))),
};
for (const [name, recover] of Object.entries(RECOVERIES)) {
  test(`after a failed load, ${name} brings back every preview`, async (t) => {
    const { page, marked, wasmRequests } = await openPage(t, preview("editable") + preview(), {
      prepare: (each) => each.route("**/*.wasm", (route) => route.abort(), { times: 1 }),
    });
    await eventually(() => page.locator('[part="failure"]').count(), 2);
    await recover(page);
    await eventually(marked, ["create_order", "create_order"]);
    assert.equal(wasmRequests.length, 2);
  });
}

test("printing checks the previews that never came into view, before the browser lays out the pages", async (t) => {
  const { page, wasmRequests } = await openPage(t, "<br>".repeat(200) + preview().repeat(2));
  await page.evaluate(() =>
    addEventListener("beforeprint", () => {
      const previews = [...document.querySelectorAll("ax-check-preview")];
      window.printed = previews.map(({ shadowRoot }) => shadowRoot.querySelector("mark")?.textContent);
    }),
  );
  await page.pdf();
  assert.deepEqual(await page.evaluate(() => window.printed), ["create_order", "create_order"]);
  assert.equal(wasmRequests.length, 1);
});

test("what is typed does not reach the page's shortcuts, but Escape and Ctrl+K do", async (t) => {
  const { page } = await openPage(t, preview("editable", ""));
  await page.evaluate(() => {
    window.heard = [];
    addEventListener("keydown", ({ key }) => window.heard.push(key));
  });
  for (const key of ["/", "s", "ArrowLeft", "Escape", "Control+k"]) await page.getByRole("textbox").press(key);
  assert.deepEqual(await page.evaluate(() => window.heard), ["Escape", "Control", "k"]);
});

test("a path keeps its marks and fixes however it is written", async (t) => {
  const paths = ["./README.md", "././docs/a.md", ".\\docs\\a.md"];
  const { page, marked } = await openPage(t, paths.map((path) => preview(`editable path="${path}"`)).join(""));
  await eventually(marked, Array(3).fill("create_order"));
  assert.equal(await page.locator('[part="fix"]').count(), 3);
});

test("in a Markdown page, a snippet with a blank line is exact or else is not checked", async (t) => {
  const text = `# Shop\n\n${SNIPPET}`;
  const forms = [
    `\n<pre>\n${text}\n</pre>\n`,
    `\n~~~md\n${text}\n~~~\n`,
    `<pre>${text.replaceAll("\n", "<br>")}</pre>`,
    `<pre>\n${text}\n</pre>`,
  ];
  const source = forms.map((form) => `<ax-check-preview catalogue='["order_create"]'>\n${form}\n</ax-check-preview>`);
  const { page } = await openPage(t, new MarkdownIt({ html: true }).render(source.join("\n\n")));
  await page.locator("ax-check-preview").last().scrollIntoViewIfNeeded();
  await eventually(
    () => page.locator('[part="status"]').allTextContents(),
    [...Array(3).fill("1 error"), "Not checked"],
  );
  assert.deepEqual((await page.locator('[part="code"]').allTextContents()).slice(0, 3), Array(3).fill(text));
  assert.match(await page.locator('[part="failure"]').textContent(), /blank line before/);
});

test("a finding on nothing, or on what cannot be seen, has a mark that can be, and moves no text", async (t) => {
  const cases = [
    ['path="tools.json"', '[{"name":'],
    ['path="skills/a/SKILL.md"', ""],
    ['path="AGENTS.md"', "Be\u202e kind."],
  ];
  const { page, marked } = await openPage(t, cases.map(([path, text]) => preview(path, text)).join(""));
  await eventually(marked, ["", "", "\u202e"]);
  for (const mark of await page.locator("mark").all()) {
    const { width, height } = await mark.boundingBox();
    assert.ok(width >= 2 && height > 0, `${width} by ${height}`);
    assert.equal(await mark.evaluate((node) => parseFloat(getComputedStyle(node).marginLeft)), -width);
  }
});

test("an editable one says so, and can be reset", async (t) => {
  const { page, marked } = await openPage(t, preview("editable") + preview());
  const offers = () => page.locator('[part="hint"]:visible, [part="reset"]:visible').allTextContents();
  assert.deepEqual(await offers(), ["Type to edit"]);
  await page.getByRole("textbox").fill("Nothing.");
  await eventually(marked, ["create_order"]);
  assert.deepEqual(await offers(), ["Reset"]);
  await page.getByRole("button", { name: "Reset" }).click();
  await eventually(marked, ["create_order", "create_order"]);
  assert.deepEqual(await offers(), ["Type to edit"]);
  await page.keyboard.press("ControlOrMeta+z");
  assert.equal(await page.getByRole("textbox").inputValue(), "Nothing.");
});

test('`editable="false"` is read-only, as an attribute and as a property', async (t) => {
  const { page, marked } = await openPage(t, preview('editable="false"'));
  await eventually(marked, ["create_order"]);
  assert.equal(await page.getByRole("textbox").or(page.getByRole("button")).count(), 0);
  for (const [value, fields] of [
    [true, 1],
    ["false", 0],
    ["", 1],
    [false, 0],
  ]) {
    await page.locator("ax-check-preview").evaluate((element, given) => void (element.editable = given), value);
    assert.equal(await page.getByRole("textbox").count(), fields, JSON.stringify(value));
  }
});

test("a double click applies one fix", async (t) => {
  const { page, marked } = await openPage(t, preview("editable", `${SNIPPET}\n\n${SNIPPET}`));
  await page.locator('[part="fix"]').first().dblclick();
  await eventually(marked, ["create_order"]);
  await page.keyboard.press("ControlOrMeta+z");
  await eventually(marked, ["create_order", "create_order"]);
});

test("readers are told of hidden findings, and not of rules that nobody asked for", async (t) => {
  const text = "See `order_list`.\n\n&lt;!-- ax-check-ignore AXC-F006: planned -->\nCall the `create_order` tool.";
  const catalogue = '["order_create", "order_cancel"]';
  const { page } = await openPage(t, `<ax-check-preview catalogue='${catalogue}'>${text}</ax-check-preview>`);
  await page.getByText("1 less certain finding").click();
  assert.match(await page.getByRole("listitem").innerText(), /order_list/);
  assert.match(await page.locator('[part="silenced"]').textContent(), /^1 finding silenced/);
  assert.equal(await page.locator('[part="skipped"]').count(), 0);
  assert.ok(await page.locator("ax-check-preview").evaluate(({ report }) => report.skipped.length > 0));
  await assertAccessible(page, "hidden findings");
});

test("a setting that was changed in place checks again when it is set", async (t) => {
  const { page, marked } = await openPage(t, preview());
  const element = page.locator("ax-check-preview");
  await element.evaluate((node) => void (node.catalogue = window.tools = ["order_create"]));
  await eventually(marked, ["create_order"]);
  await element.evaluate((node) => {
    window.tools.push("create_order");
    node.catalogue = window.tools;
  });
  await eventually(() => page.locator('[part="status"]').textContent(), "No findings");
});

test("one tool's definition is checked, in JSON as in YAML", async (t) => {
  const json = '{ "name": "a", "description": "TODO", "inputSchema": { "type": "object" } }';
  const yaml = "name: a\ndescription: TODO\ninputSchema: { type: object }";
  const options = `options='{"only":["AXC-D002"]}'`;
  const body = Object.entries({ json, yaml }).map(
    ([language, text]) => `<ax-check-preview path="tools.${language}" ${options}>${text}</ax-check-preview>`,
  );
  const { page } = await openPage(t, body.join(""));
  await eventually(
    async () => (await page.locator("mark").allTextContents()).map((text) => text.includes("TODO")),
    [true, true],
  );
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

test("a misspelt setting is named until it is gone, and other attributes are the page's", async (t) => {
  const others = 'id="a" class="b" title="c" part="d" data-path="e" :path="f" v-pre';
  const { page, marked } = await openPage(t, preview(`catalog='["a"]' ${others}`));
  const element = page.locator("ax-check-preview");
  const failure = () => page.locator('[part="failure"]').allTextContents();
  await eventually(failure, ["ax-check could not run: catalog is not a setting. Did you mean catalogue?"]);
  assert.equal(await page.locator('[part="status"]').textContent(), "Not checked");
  await element.evaluate((node) => node.removeAttribute("catalog"));
  await eventually(marked, ["create_order"]);
  await element.evaluate((node) => void Object.assign(node, { option: {}, value: "Text." }));
  await eventually(failure, ["ax-check could not run: option is not a setting. Did you mean options?"]);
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

test("the report counts what the preview shows, and nothing of the catalogue", async (t) => {
  const { page } = await openPage(t, preview());
  const tools = ["order_create", "order_list"];
  const server = { tools, prompts: [{ name: "a b" }], instructions: "Be\u202e kind." };
  for (const catalogue of [tools, server, { ...server, name: "@shop/[a]{b,c}*" }]) {
    const { findings, summary } = await page.locator("ax-check-preview").evaluate(
      (element, given) =>
        new Promise((resolve) => {
          element.addEventListener("ax-check-report", ({ detail }) => resolve(detail));
          element.catalogue = given;
        }),
      catalogue,
    );
    assert.deepEqual(
      findings.map(({ path }) => path),
      ["README.md"],
    );
    assert.deepEqual([summary.errors, summary.warnings, summary.infos], [1, 0, 0]);
    assert.equal(await page.locator('[part="status"]').textContent(), "1 error");
  }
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
