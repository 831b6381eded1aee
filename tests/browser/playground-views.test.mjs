import assert from "node:assert/strict";
import { test } from "node:test";
import { assertAccessible, eventually } from "./support/page-checks.mjs";
import { onExample, served, usePlayground } from "./support/playground.mjs";

const open = usePlayground();

const nearPair = served([
  { name: "parcel_track", description: "Get the delivery status and location of a parcel by tracking number." },
  { name: "parcel_history", description: "Get the delivery status and past locations of a parcel by tracking number." },
]);

test("the catalogue shows a pair's words, the costs, and docs against server", async (t) => {
  const { page, ...app } = await open(t, { prepare: onExample("drift") });
  await page.getByRole("button", { name: "Catalogue" }).click();
  const region = (name) => page.getByRole("region", { name, exact: true });
  const names = (name) => region(name).getByRole("listitem").allTextContents();

  await region("Look-alikes").waitFor();
  assert.deepEqual(await page.locator(".pair-side .tool-name").allTextContents(), ["parcel_track", "parcel_history"]);
  assert.ok((await page.locator(".words.shared li").allTextContents()).includes("delivery"));

  const costs = (await region("Cost in tokens").locator(".cost").allTextContents()).map(Number);
  assert.equal(costs.length, 3);
  assert.ok(costs[0] >= costs[1] && costs[1] > costs[2] && costs[2] > 0, String(costs));

  assert.deepEqual(await names("Named, but not served"), ["book_parcel did you mean parcel_book?"]);
  assert.deepEqual(await names("Served, but undocumented"), ["parcel_book"]);
  assert.deepEqual(await names("Documented and served"), ["parcel_track", "parcel_history"]);

  await region("Named, but not served").getByRole("button").click();
  await eventually(() => page.evaluate(() => String(getSelection())), "book_parcel");
  assert.ok(await app.findings.isVisible());
});

test("the catalogue shows the words that tell a pair apart", async (t) => {
  const app = await open(t, { files: [nearPair] });
  await app.button("Catalogue").click();
  await eventually(() => app.page.locator(".words.own li").allTextContents(), ["past"]);
});

test("the catalogue marks every pair that is reported, and gives no figure for one that boilerplate makes alike", async (t) => {
  const triplets = ["a", "b", "c"].map((name) => ({
    name: `find_${name}`,
    description: "Finds the open orders of a customer by name.",
  }));
  const common = "Give the project or group, and the page, wiki, issue, label and note as the schema says.";
  const padded = ["wiki", "issue", "label", "note", "page"].map((noun) => ({
    name: `list_${noun}`,
    description: `Lists every ${noun} there is. ${common}`,
  }));
  const app = await open(t, { files: [served([...triplets, ...padded])] });
  const reported = (await app.rulesFound()).filter((rule) => rule === "AXC-D013").length;
  await app.button("Catalogue").click();
  const badges = await app.page.locator(".pair-list .badge").allTextContents();
  assert.equal(reported, 3);
  assert.deepEqual(badges.slice(0, 3), Array(3).fill("100%, reaches the threshold"));
  assert.deepEqual(new Set(badges.slice(3)), new Set(["told apart"]));
  assert.equal(await app.page.locator(".totals dd").nth(2).textContent(), "3");
});

test("views, rules and files have addresses, which a reload and Back keep", async (t) => {
  const app = await open(t, { fragment: "#/rules/axc-f002" });
  const heading = (name) => app.page.getByRole("heading", { name, exact: true }).waitFor();
  await heading("broken-link");
  await app.page.getByRole("searchbox").fill("link broken");
  await app.button(/^F002/).waitFor();
  await app.page.getByRole("searchbox").fill("");
  await app.button(/^F006/).click();
  await app.button("Catalogue").click();
  await app.page.reload();
  await heading("Look-alikes");
  await app.page.goBack();
  await heading("claimed-tool-not-served");
  await app.page.goBack();
  await heading("broken-link");

  const other = await open(t, { files: ["a.md", "docs/b c.md"].map((path) => ({ path, content: path })) });
  await other.button("b c.md").click();
  await other.page.reload();
  await other.editor("docs/b c.md").waitFor();
});

test("a catalogue of 260 tools is paged, and any tool can be found", async (t) => {
  const tools = Array.from({ length: 260 }, (_, n) => ({ name: `tool_${n}`, description: `Reads kind${n} records.` }));
  const app = await open(t, { files: [served(tools)] });
  await app.button("Catalogue").click();
  const costs = app.page.getByRole("region", { name: "Cost in tokens" });
  const listed = () => costs.locator(".tool-name").allTextContents();
  await eventually(async () => (await listed()).length, 15);
  await costs.getByRole("button", { name: "Show 245 more" }).click();
  await eventually(async () => (await listed()).length, 260);
  assert.equal(await app.focused(), (await listed())[15]);
  await app.page.keyboard.press("ArrowDown");
  assert.equal(await app.focused(), (await listed())[16]);
  await app.page.keyboard.press("Tab");
  assert.equal(await costs.locator(":focus").count(), 0);

  const scrolled = () => app.page.locator(".catalogue-view").evaluate(({ scrollTop }) => scrollTop);
  await app.page.getByRole("searchbox").fill("tool_1");
  await costs.getByRole("button", { name: "tool_199" }).scrollIntoViewIfNeeded();
  const before = await scrolled();
  await costs.getByRole("button", { name: "tool_199" }).click();
  await app.findings.waitFor();
  await app.page.goBack();
  await eventually(scrolled, before);
  assert.ok(before > 0);
  await eventually(() => app.focused(), "tool_199");
  assert.equal(await app.page.getByRole("searchbox").inputValue(), "tool_1");
  await app.page.getByRole("searchbox").fill("TOOL_259");
  await eventually(listed, ["tool_259"]);
});

test("rule switches and the threshold change the findings", async (t) => {
  const app = await open(t, { files: [nearPair, { path: "AGENTS.md", content: "Call the `parcel_book` tool." }] });
  const found = async () => (await app.rulesFound()).filter((rule) => /F006|D013/.test(rule)).toSorted();
  await eventually(found, ["AXC-D013", "AXC-F006"]);
  await app.button("Rules").click();
  await app.page.getByRole("switch", { name: "Run AXC-F006" }).uncheck();
  await app.page.getByRole("slider", { name: "Duplicate threshold" }).fill("1");
  await app.button("Editor").click();
  await eventually(found, []);
  await app.findings.getByText("1 switched off").waitFor();
});

test("a governance rule runs once it is switched on, beside the others", async (t) => {
  const config = { mcpServers: { maps: { command: "npx", args: ["-y", "maps-server"] } } };
  const files = [{ path: ".mcp.json", content: JSON.stringify(config) }, served([{ name: "order_find" }])];
  const app = await open(t, { files });
  assert.deepEqual(await app.rulesFound(), ["AXC-D001"]);
  await app.button("Rules").click();
  await app.page.getByRole("switch", { name: "Run AXC-V004" }).check();
  await app.button("Editor").click();
  await eventually(() => app.rulesFound(), ["AXC-D001", "AXC-V004"]);
});

test("the reference shows every rule marked on its example, and not firing on the corrected one", async (t) => {
  const app = await open(t);
  await app.findings.getByRole("button", { name: "AXC-F006" }).click();
  await app.page.getByRole("heading", { name: "claimed-tool-not-served" }).waitFor();

  const wrong = [];
  for (const button of await app.page.locator(".rule-groups button").all()) {
    await button.click();
    const id = `AXC-${await button.locator(".rule-code").textContent()}`;
    const found = [];
    for (const index of [0, 1]) {
      const preview = app.page.getByRole("article", { name: id }).locator("ax-check-preview").nth(index);
      await preview.scrollIntoViewIfNeeded();
      await preview.locator(".status", { hasText: /^\d|No findings|Not checked/ }).waitFor();
      found.push((await preview.locator(".status").textContent()).replace(/^\d.*/, "Findings"));
    }
    if (found.join() !== "Findings,No findings") wrong.push([id, ...found]);
    const marks = app.page.locator(".example").first().locator("mark:not(.success mark)").filter({ visible: true });
    await eventually(async () => [id, (await marks.count()) > 0], [id, true]);
  }
  assert.deepEqual(wrong, []);
});

test("a finding can be reached and fixed by keyboard alone", async (t) => {
  const app = await open(t, { prepare: onExample("drift") });
  const { keyboard } = app.page;
  const hasFocus = (locator) => locator.evaluate((element) => element === document.activeElement);
  async function tabTo(locator) {
    for (let presses = 0; presses < 40 && !(await hasFocus(locator)); presses++) await keyboard.press("Tab");
    assert.ok(await hasFocus(locator));
  }

  await tabTo(app.editor("README.md"));
  await keyboard.press("F8");
  await app.page.locator(".hover-card").waitFor();
  await keyboard.press("ControlOrMeta+.");
  await eventually(() => app.rulesFound(), ["AXC-D013"]);

  await tabTo(app.findings.locator(".finding-message"));
  await keyboard.press("Enter");
  await eventually(() => hasFocus(app.editor("server.tools.json")), true);

  await tabTo(app.button(/^Workspace/));
  await keyboard.press("Enter");
  await eventually(() => hasFocus(app.page.getByRole("menuitem").first()), true);
  await keyboard.press("ArrowDown");
  await keyboard.press("ArrowDown");
  await keyboard.press("Enter");
  await eventually(() => hasFocus(app.button("Workspace: Skills")), true);

  await tabTo(app.button("Connect"));
  await keyboard.press("Enter");
  await eventually(() => hasFocus(app.page.getByLabel("Server URL")), true);
  await keyboard.press("Escape");
  await eventually(() => hasFocus(app.button("Connect")), true);
});

test("the theme follows the system until it is switched, and is remembered", async (t) => {
  const app = await open(t, { colorScheme: "dark" });
  const background = () => app.page.evaluate(() => getComputedStyle(document.body).backgroundColor);
  const dark = await background();
  await app.button("Switch to the light theme").click();
  await app.page.reload();
  await app.button("Switch to the dark theme").waitFor();
  assert.notEqual(await background(), dark);
});

for (const [colorScheme, width] of [
  ["light", 1440],
  ["dark", 1440],
  ["light", 320],
]) {
  test(`no axe violation and no sideways scrolling, ${colorScheme} at ${width} px`, async (t) => {
    const app = await open(t, { colorScheme, viewport: { width, height: 800 } });
    const { page } = app;
    async function check(where) {
      await assertAccessible(page, where);
      const overflow = await page.evaluate(() => document.documentElement.scrollWidth - innerWidth);
      assert.equal(overflow, 0, where);
    }

    await page.locator(".cm-lintRange-error").hover();
    await page.locator(".hover-card").waitFor();
    await check("editor");
    await page.mouse.move(0, 0);
    await app.findings.getByRole("button", { name: /says that/ }).click();
    await page.locator(".excerpt").first().waitFor();
    await check("proof");
    await app.button("Close the proof").click();
    await app.button("Preview").click();
    await page.locator(".rendered table").first().waitFor();
    await check("preview");
    await app.button("Compare").click();
    await page.getByLabel("Before: the catalogue").fill('["parcel_book", "parcel_cancel"]');
    await page.locator(".changed-tool").first().waitFor();
    await check("comparison");
    await app.button("Catalogue").click();
    await check("catalogue");
    await app.button("Rules").click();
    await check("rule list");
    await app.button(/^F006/).click();
    await page.locator("ax-check-preview mark").waitFor();
    await check("rule page");
    await app.button(/^Workspace/).click();
    await check("menu");
    await page.getByRole("menuitem", { name: "New workspace" }).click();
    await app.checked();
    await check("empty workspace");
    for (const name of ["Connect", "Share"]) {
      await app.button(name).click();
      await check(name);
      await page.keyboard.press("Escape");
    }
  });
}

test("a search for a family gives that family", async (t) => {
  const app = await open(t, { fragment: "#/rules" });
  const codes = () => app.page.locator(".rule-groups .rule-code").allTextContents();
  const all = await codes();
  for (const [query, letter] of Object.entries({
    drift: "F",
    Governance: "V",
    gover: "V",
    "AXC-S": "S",
    "axc-d ": "D",
  })) {
    await app.page.getByRole("searchbox").fill(query);
    await eventually(
      codes,
      all.filter((code) => code.startsWith(letter)),
    );
  }
});

test("an address finds a rule by its short id or its name, and says when there is none", async (t) => {
  const houseRules = [{ id: "team/no-latest", message: "Name a version.", files: "*.md", forbid: "latest" }];
  const app = await open(t, { files: [{ path: "ax-check.config.json", content: JSON.stringify({ houseRules }) }] });
  const titles = {
    F006: "claimed-tool-not-served",
    "broken-link": "broken-link",
    "AXC-F025.": "stale-passage",
    F999: "No rule is called “F999”",
    "team/no-latest": "team/no-latest",
  };
  for (const [asked, title] of Object.entries(titles)) {
    await app.page.goto(`${app.url}#/rules/${asked}`);
    await app.page.reload();
    await eventually(() => app.page.locator(".rule-page :is(h2, .empty-title)").allTextContents(), [title]);
  }
});

test("the rules can be read where the config file is broken", async (t) => {
  const app = await open(t, { files: [{ path: "ax-check.config.json", content: "{" }] });
  await app.findings.getByText("Nothing was checked").waitFor();
  await app.button("Rules").click();
  await app.page.getByRole("heading", { name: "missing-description" }).waitFor();
});

test("Back gives the keyboard its place again, even after an edit", async (t) => {
  const app = await open(t);
  const { page } = app;
  await app.findings.getByRole("button", { name: "AXC-F023" }).press("Enter");
  await page.getByRole("article").waitFor();
  await page.goBack();
  await eventually(() => app.focused(), "AXC-F023");

  await app.button("Catalogue").click();
  const tool = page.getByRole("region", { name: "Cost in tokens" }).getByRole("button", { name: "parcel_list" });
  await tool.press("Enter");
  await eventually(() => app.focused(), "server.tools.json");
  await page.keyboard.press("ControlOrMeta+Home");
  await page.keyboard.insertText(" ");
  await app.checked();
  await page.goBack();
  await eventually(() => tool.evaluate((button) => button === document.activeElement), true);
});

test("the cost at the start has what each plugin adds", async (t) => {
  const files = [
    { path: "post/.claude-plugin/plugin.json", content: '{"name": "post"}' },
    {
      path: "post/skills/ship/SKILL.md",
      content: "---\nname: ship\ndescription: Use when a parcel must be sent.\n---\nShip it.\n",
    },
  ];
  const app = await open(t, { files });
  await app.button("Catalogue").click();
  const row = app.page.getByRole("region", { name: "Plugins" }).locator("summary");
  assert.match(await row.textContent(), /^post in Claude Code[1-9]/);
});

test("at 320 px no control is cut off or under 32 px, and the keyboard follows between list and rule", async (t) => {
  const app = await open(t, { viewport: { width: 320, height: 568 }, hasTouch: true });
  const { page } = app;
  const misfits = () =>
    page
      .locator("button, summary, input, select, a")
      .filter({ visible: true })
      .evaluateAll((controls) =>
        controls.flatMap((control) => {
          const { width, height, right } = control.getBoundingClientRect();
          const edge = control.closest(".panel")?.getBoundingClientRect().right ?? innerWidth;
          return Math.min(width, height) < 32 || right > edge
            ? `${control.outerHTML.slice(0, 80)} ${width}x${height}`
            : [];
        }),
      );
  for (const view of ["Editor", "Catalogue", "Compare", "Rules"]) {
    await app.button(view).click();
    await eventually(misfits, []);
  }
  await app.button(/^F023/).press("Enter");
  await eventually(() => app.focused(), "AXC-F023");
  await page.locator("ax-check-preview").first().scrollIntoViewIfNeeded();
  await app.button("Apply suggestion").waitFor();
  await eventually(misfits, []);
  await app.button("All rules").press("Enter");
  await eventually(async () => (await app.focused()).slice(0, 4), "F023");
});
