import assert from "node:assert/strict";
import { test } from "node:test";
import { assertNothingInjected, eventually, MARKUP } from "./support/page-checks.mjs";
import { served, usePlayground } from "./support/playground.mjs";

const open = usePlayground();

const marked = ({ page }) => page.locator(".excerpt mark").allTextContents();
const choose = (app, text) => app.findings.locator(".finding-message", { hasText: text }).click();
const side = ({ page }, name) => page.getByRole("group", { name });

test("the first screen has a stale name, a wrong value and a stale table, and each can be mended", async (t) => {
  const app = await open(t);
  assert.deepEqual(await app.rulesFound(), ["AXC-F006", "AXC-F023", "AXC-F025"]);
  await app.button("Change to parcel_book").click();
  await eventually(() => app.rulesFound(), ["AXC-F023", "AXC-F025"]);
  await app.button("Change to standard").click();
  await eventually(() => app.rulesFound(), ["AXC-F025"]);
  await app.button("Preview").click();
  await app.button("Write it").click();
  await app.findings.getByText("No findings").waitFor();
  assert.equal(await app.page.locator(".finding-detail").count(), 0);
});

test("a finding opens beside the line that refutes it, which follows edits", async (t) => {
  const app = await open(t);
  await choose(app, "says that");
  await eventually(() => marked(app), ["express", "standard"]);
  const [left, right] = await Promise.all([0, 1].map((index) => app.page.locator(".side").nth(index).boundingBox()));
  assert.ok(left.y === right.y && left.x < right.x);

  await app.button("server.tools.json:13").click();
  await eventually(() => app.page.evaluate(() => String(getSelection())), "standard");
  await app.page.keyboard.press("ControlOrMeta+Home");
  await app.page.keyboard.insertText("\n");
  await app.button("server.tools.json:14").press("Escape");
  await eventually(async () => (await app.focused()).includes("says that"), true);
  assert.deepEqual(await marked(app), []);
});

test("a proof shows two files of one pane, with CRLF or on one long line", async (t) => {
  const manifest = { description: "x".repeat(5000), dependencies: { react: "^19.1.0" }, more: "y".repeat(5000) };
  const files = [
    { path: "AGENTS.md", content: `# App\r\n\r\n${MARKUP}\r\n\r\nThe app is built with React 18.\r\n` },
    { path: "package.json", content: JSON.stringify(manifest) },
  ];
  const app = await open(t, { files });
  await choose(app, "18");
  await eventually(async () => (await marked(app)).map((text) => /^18$|react|19/.test(text)), [true, true]);
  assert.ok((await app.page.locator(".excerpt").last().textContent()).length < 500);
  assert.ok((await side(app, "The statement").textContent()).includes(MARKUP));
  await assertNothingInjected(app.page);
});

test("a preview shows a passage as it will read, and users' text stays text", async (t) => {
  const description = `Finds a | b, *c* and ${MARKUP}`;
  const readme = [
    "It has <!-- ax-check:tool-count -->4<!-- /ax-check:tool-count --> tools.",
    "<!-- ax-check:tools -->\n<!-- /ax-check:tools -->",
    "<!-- ax-check:include part.md -->\n<!-- /ax-check:include -->\n",
  ].join("\n\n");
  const part = `## Part\n\n${MARKUP}\n\n![A map](map.png) and [a link](other.md)\n`;
  const files = [
    { path: "README.md", content: readme },
    { path: "part.md", content: part },
    served([{ name: "order_find", description }]),
  ];
  const app = await open(t, { files });
  const next = side(app, "As it will read").locator(".rendered");

  await choose(app, "tool-count passage");
  await eventually(() => app.page.locator(".rendered").allTextContents(), ["It has 4 tools.", "It has 1 tools."]);
  await choose(app, "tools passage");
  await eventually(() => next.locator("td").allTextContents(), ["order_find", description]);
  await side(app, "As it reads now").getByText("The passage is empty.").waitFor();
  await choose(app, "include passage");
  await eventually(() => next.locator("p").allTextContents(), ["Part", MARKUP, "A map and a link"]);
  assert.equal(await next.locator("a, img").count(), 0);
  await assertNothingInjected(app.page);
});
