import assert from "node:assert/strict";
import { test } from "node:test";
import { assertNothingInjected, eventually, MARKUP } from "./support/page-checks.mjs";
import { onExample, served, usePlayground } from "./support/playground.mjs";

const open = usePlayground();

const SHOP = served([{ name: "order_create", description: "Places a new order for the goods in a cart." }]);
const withReadme = (content) => [{ path: "README.md", content }, SHOP];

test("opens on an example with both main findings, and loads only its own files", async (t) => {
  const app = await open(t, { prepare: onExample("drift") });
  assert.deepEqual(await app.rulesFound(), ["AXC-F006", "AXC-D013"]);
  assert.deepEqual(await app.underlined("README.md"), ["book_parcel"]);
  assert.notDeepEqual(await app.underlined("server.tools.json", "warning"), []);
  assert.deepEqual(
    app.requests.filter((url) => !url.startsWith(app.url) && !url.startsWith("data:")),
    [],
  );
});

test("each example shows what it is about", async (t) => {
  const app = await open(t);
  const expected = {
    Skills: ["AXC-S008", "AXC-S009", "AXC-F001", "AXC-F002", "AXC-F003"],
    Schemas: ["AXC-S003", "AXC-S004", "AXC-S005", "AXC-D012", "AXC-F007"],
    "One tool per endpoint": ["AXC-G001"],
  };
  for (const [name, rules] of Object.entries(expected)) {
    await app.choose(/^Workspace/, name);
    await eventually(() => app.rulesFound().then((found) => rules.filter((rule) => !found.includes(rule))), []);
  }
});

test("the underline follows typing, past emoji and CJK", async (t) => {
  const app = await open(t, { files: withReadme("Call the `create_order` tool.") });
  await app.editor("README.md").focus();
  await app.page.keyboard.type("👩‍💻 𠮷野家の注文 ");
  await app.findings.getByText("README.md:1:25").waitFor();
  await app.checked();
  assert.deepEqual(await app.underlined("README.md"), ["create_order"]);

  await app.append("README.md", "\n\n🎉 然后 call the `cancel_order` tool.");
  await eventually(() => app.underlined("README.md"), ["create_order", "cancel_order"]);
});

test("a hover explains and fixes, and the fix can be undone", async (t) => {
  const app = await open(t, { prepare: onExample("drift") });
  await app.editor("README.md").locator(".cm-lintRange-error").hover();
  const hover = app.page.locator(".hover-card");
  assert.match(await hover.textContent(), /book_parcel.*AXC-F006/s);
  await hover.getByRole("button", { name: "Change to parcel_book" }).click();
  await eventually(() => app.rulesFound(), ["AXC-D013"]);
  assert.match(await app.editor("README.md").textContent(), /`parcel_book` books/);

  await app.page.keyboard.press("ControlOrMeta+z");
  await eventually(() => app.underlined("README.md"), ["book_parcel"]);
});

test("a file with CRLF is underlined, fixed and edited in place, and keeps its line endings", async (t) => {
  const app = await open(t, { files: withReadme("# Shop 🛒\r\n\r\nIntro.\r\n\r\nCall the `create_order` tool.\r\n") });
  assert.deepEqual(await app.underlined("README.md"), ["create_order"]);
  await app.button("Change to order_create").click();
  await eventually(() => app.underlined("README.md"), []);
  await app.append("README.md", "One\nTwo");
  assert.equal(
    await app.download("Actions for README.md", "Download"),
    "# Shop 🛒\r\n\r\nIntro.\r\n\r\nCall the `order_create` tool.\r\nOne\r\nTwo",
  );
});

test("mixed line ends outlast an edit and its undo", async (t) => {
  const content = "one\r\ntwo\nthree\r\nfour\rfive\r\n";
  const app = await open(t, { files: withReadme(content) });
  const saved = () => app.download("Actions for README.md", "Download");
  await app.editor("README.md").press("x");
  assert.equal(await saved(), `x${content}`);
  await app.editor("README.md").press("ControlOrMeta+a");
  await app.page.keyboard.type("gone");
  await app.page.keyboard.press("ControlOrMeta+z");
  assert.equal(await saved(), `x${content}`);
});

test("a double click on a fix applies that fix alone", async (t) => {
  const app = await open(t, { files: withReadme("Call the `create_order` tool.\n\nCall the `create_order` tool.") });
  await app.button("Change to order_create").first().hover();
  for (const clickCount of [1, 2]) {
    await app.page.mouse.down({ clickCount });
    await app.page.mouse.up({ clickCount });
    await eventually(() => app.rulesFound(), ["AXC-F006"]);
  }
  assert.match(await app.download("Actions for README.md", "Download"), /order_create[^]*create_order/);
});

test("the list jumps to a finding in another file, filters by level and names skipped rules", async (t) => {
  const guide = { path: "docs/guide.md", content: "Call the `create_order` tool." };
  const app = await open(t, { files: [...withReadme("# Shop"), guide] });
  await app.findings.getByRole("button", { name: /docs\/guide\.md:1/ }).click();
  await eventually(() => app.page.evaluate(() => String(getSelection())), "create_order");

  await app.button(/^Errors/).click();
  await eventually(() => app.rulesFound(), []);

  await app.choose("Actions for shop.tools.json", "Remove");
  await app.checked();
  await app.findings.getByText(/rules? skipped/).click();
  await app.findings.getByRole("list", { name: "What is not shown" }).getByText("AXC-F006").waitFor();
});

test("typing goes on while the worker is busy, and its overtaken answer is never shown", async (t) => {
  const holdRequests = () => {
    const post = Worker.prototype.postMessage;
    Worker.prototype.postMessage = function (...message) {
      if (window.held) window.held.push(() => post.apply(this, message));
      else post.apply(this, message);
    };
  };
  const app = await open(t, { files: withReadme("# Shop\n\n"), prepare: (page) => page.addInitScript(holdRequests) });
  await app.page.evaluate(() => (window.held = []));
  await app.append("README.md", "Call the `stale_name` tool.");
  await app.page.keyboard.press("ControlOrMeta+a");
  await app.page.keyboard.type("Call the `fresh_name` tool.");
  assert.equal(await app.editor("README.md").textContent(), "Call the `fresh_name` tool.");

  // Answers the first edit only. The page then asks about the newest text.
  await app.page.evaluate(() => window.held.shift()());
  await eventually(() => app.page.evaluate(() => window.held.length), 1);
  assert.deepEqual([await app.rulesFound(), await app.underlined("README.md")], [[], []]);

  await app.page.evaluate(() => window.held.shift()());
  await eventually(() => app.underlined("README.md"), ["fresh_name"]);
});

test("a checker that fails to load is no clean result, and can be tried again", async (t) => {
  const app = await open(t, { prepare: (page) => page.context().route("**/*.wasm", (route) => route.abort()) });
  await app.findings.getByText("Nothing was checked").waitFor();
  await app.page.context().unrouteAll();
  await app.button("Try again").click();
  await eventually(() => app.rulesFound(), ["AXC-F006", "AXC-F023", "AXC-F025"]);
});

test("downloads the report as JSON and as SARIF", async (t) => {
  const app = await open(t, { prepare: onExample("drift") });
  const report = JSON.parse(await app.download(/^Download the report/, "JSON"));
  const sarif = JSON.parse(await app.download(/^Download the report/, "SARIF"));
  assert.deepEqual(report.findings.map(({ rule }) => rule).toSorted(), ["AXC-D013", "AXC-F006"]);
  assert.deepEqual(sarif.runs[0].results.map(({ ruleId }) => ruleId).toSorted(), ["AXC-D013", "AXC-F006"]);
});

test("markup in a name, a description or a path stays text in every view", async (t) => {
  const description = `Finds open orders by customer ${MARKUP}`;
  const catalogue = served([
    { name: MARKUP, description },
    { name: "order_find", description },
  ]);
  const files = [
    { path: `${MARKUP}.md`, content: MARKUP },
    { ...catalogue, server: { name: MARKUP } },
  ];
  const app = await open(t, { files });
  assert.ok((await app.findings.textContent()).includes("<img src=x"));
  await app.editor(catalogue.path).locator(".cm-lintRange-warning").last().hover();
  await app.page.locator(".hover-card").first().waitFor();
  assert.ok((await app.page.locator(".hover-card").first().textContent()).includes("<img src=x"));
  await assertNothingInjected(app.page);

  await app.button("Catalogue").click();
  assert.ok((await app.page.getByRole("region", { name: "Look-alikes" }).textContent()).includes(description));
  await assertNothingInjected(app.page);
});
