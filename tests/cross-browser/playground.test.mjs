import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { eventually } from "../browser/support/page-checks.mjs";
import { ROOT, serveFolder } from "../browser/support/static-site.mjs";
import { PARCELS, README } from "../support/parcels-project.mjs";
import { startSdkServer } from "../support/servers/sdk-server.mjs";
import { By, inEachBrowser, Key, until } from "./support/browsers.mjs";

const VERSION_1 = readFileSync(join(ROOT, "tests/browser/fixtures/share-link-v1.txt"), "utf8").trim();
const HUNG_MS = 60_000;

const site = await serveFolder(join(ROOT, "www/dist"));
const server = await startSdkServer({ cors: true });
after(() => Promise.all([site.close(), server.close()]));

/** WebDriver cannot work the dialog for choosing a folder, so this answers in its place. */
function answerFolderDialog(contents) {
  HTMLInputElement.prototype.click = function () {
    const files = Object.entries(contents).map(([path, content]) => {
      const file = new File([typeof content === "string" ? content : JSON.stringify(content)], path.split("/").at(-1));
      return Object.defineProperty(file, "webkitRelativePath", { value: `shop/${path}` });
    });
    Object.defineProperty(this, "files", { value: files }).dispatchEvent(new Event("change"));
  };
}

inEachBrowser((open) => {
  async function openPlayground(fragment = "") {
    const driver = await open(site.url + fragment);
    const find = (css) => driver.wait(until.elementLocated(By.css(css)), HUNG_MS);
    const texts = (css) =>
      driver.executeScript((all) => [...document.querySelectorAll(all)].map((one) => one.textContent), css);
    const press = async (text) =>
      (await driver.wait(until.elementLocated(By.xpath(`//button[contains(., "${text}")]`)), HUNG_MS)).click();
    await find('.findings[aria-busy="false"]');
    return { driver, find, texts, press, underlined: () => texts(".pane-files .cm-lintRange-error") };
  }

  // The tests share a profile, and the example is what an empty one opens.
  test("the first example opens a proof and a preview, and its tools are compared", async () => {
    const { find, texts, press } = await openPlayground();
    await press("says that");
    await eventually(() => texts(".excerpt mark"), ["express", "standard"]);
    await press("Preview");
    await eventually(() => texts(".side.success td code"), ["parcel_book", "parcel_list"]);
    await press("Compare");
    await (await find(".compare-source textarea")).sendKeys("[]");
    await eventually(() => texts(".changed-tool h3"), ["parcel_book", "parcel_list"]);
  });

  test("a finding is fixed, and the fix and what is typed outlast a reload", async () => {
    const { driver, texts, press, underlined } = await openPlayground(VERSION_1);
    await eventually(underlined, ["create_order"]);
    await press("Change to");
    await eventually(underlined, []);
    await driver.actions().sendKeys("_x").perform();
    await driver.navigate().refresh();
    await eventually(async () => (await texts(".pane-files .cm-content")).join().includes("order_create_x"), true);
  });

  test("a folder is checked against its source, charted, and shared", async () => {
    const { driver, find, texts, press, underlined } = await openPlayground();
    await driver.executeScript(answerFolderDialog, {
      ...PARCELS,
      "CLAUDE.md": "Be brief.",
      "README.md": README.replace("track_parcel", "parcel_track"),
    });
    await (await find(".workspace-button")).click();
    await press("Open a folder");
    await eventually(underlined, ["parcel_track"]);
    assert.deepEqual(await texts(".source-tools .tool-name"), ["track_parcel", "book_courier"]);

    await press("Catalogue");
    await find(".client-cost");
    await press("Share");
    await press("Make the link");
    const link = await (await find(".copy-field textarea")).getAttribute("value");
    await eventually((await openPlayground(new URL(link).hash)).underlined, ["parcel_track"]);
  });

  test("a server is listed, and a rule has an address", async () => {
    const { driver, find, texts } = await openPlayground();
    await (await find(".header .primary")).click();
    await (await find("dialog input")).sendKeys(server.url, Key.ENTER);
    await eventually(async () => (await texts(".notice")).join().includes("Listed 3 tools"), true);
    await driver.get(`${site.url}#/rules/AXC-F002`);
    await eventually(() => texts(".rule-text h2"), ["broken-link"]);
  });
});
