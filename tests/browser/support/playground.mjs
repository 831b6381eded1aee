import { readFile } from "node:fs/promises";
import { basename, join } from "node:path";
import { after, before } from "node:test";
import { deflateSync, inflateSync } from "node:zlib";
import { launchBrowser } from "../../support/browser.mjs";
import { newPage } from "./page-checks.mjs";
import { ROOT, serveFolder } from "./static-site.mjs";

export function fragmentOf(data) {
  return `#v1=${deflateSync(JSON.stringify(data)).toString("base64url")}`;
}

export function workspaceIn(link) {
  return JSON.parse(inflateSync(Buffer.from(link.split(/#v\d+=/)[1], "base64url")));
}

export function workspaceOf(files) {
  return { name: "Test", files, settings: { rules: {}, duplicateThreshold: 0.8, lowConfidence: false } };
}

export function served(tools) {
  const complete = tools.map((tool) => ({ inputSchema: { type: "object" }, ...tool }));
  return { path: "shop.tools.json", content: JSON.stringify(complete, null, 2), server: { name: "shop" } };
}

/** For `prepare`: a first visit opens this example, as if it had been chosen last. */
export const onExample = (id) => (page) =>
  page.context().addInitScript((last) => location.host && (localStorage["ax-check:workspace"] ??= last), id);

/** The playground as a user works it. */
export class Playground {
  constructor(page) {
    this.page = page;
    this.findings = page.getByRole("region", { name: "Findings" });
    this.notices = page.getByRole("region", { name: "Notices" });
  }

  checked() {
    return this.page.locator('.findings[aria-busy="false"]').waitFor({ state: "attached" });
  }

  button(name) {
    return this.page.getByRole("button", { name, exact: typeof name === "string" });
  }

  editor(path) {
    return this.page.getByRole("textbox", { name: path, exact: true });
  }

  underlined(path, level = "error") {
    return this.editor(path).locator(`.cm-lintRange-${level}`).allTextContents();
  }

  rulesFound() {
    return this.findings.locator(".finding .rule-link").allTextContents();
  }

  async choose(menu, item) {
    await this.button(menu).click();
    await this.page.getByRole("menuitem", { name: item }).first().click();
  }

  async append(path, text) {
    await this.editor(path).focus();
    await this.page.keyboard.press("ControlOrMeta+End");
    await this.page.keyboard.insertText(text);
  }

  async download(menu, item, encoding = "utf8") {
    const [download] = await Promise.all([this.page.waitForEvent("download"), this.choose(menu, item)]);
    return readFile(await download.path(), encoding);
  }

  patch(which = "Your changes") {
    return this.download(/^Download the report/, new RegExp(`^${which}`));
  }

  /** By its tab, or its row in the tree. */
  entry(path) {
    return this.page.getByTitle(path, { exact: true });
  }

  async rename(from, to) {
    await this.entry(from).click();
    await this.choose(`Actions for ${from}`, "Rename");
    await this.page.getByLabel("Path").fill(to);
    await this.page.keyboard.press("Enter");
  }

  async newFile(path, content) {
    await this.choose("Add files", "New file");
    await this.page.getByLabel("Path").fill(path);
    await this.page.getByLabel("Content").fill(content);
    await this.button("Add").click();
  }

  async remove(path) {
    await this.entry(path).click();
    await this.choose(`Actions for ${path}`, "Remove");
  }

  async report() {
    return JSON.parse(await this.download(/^Download the report/, "JSON"));
  }

  /** A drop as the operating system makes it, with real files, on top of `target` or else of an editor. */
  async drop(paths, target) {
    const box = await target?.boundingBox();
    const [x, y] = box ? [box.x + box.width / 2, box.y + box.height / 2] : [360, 200];
    const devtools = await this.page.context().newCDPSession(this.page);
    const data = { items: [], files: paths, dragOperationsMask: 1 };
    for (const type of ["dragEnter", "dragOver", "drop"]) {
      await devtools.send("Input.dispatchDragEvent", { type, x, y, data });
    }
  }

  async openFolder(folder, way = "dropped") {
    if (way === "dropped") {
      await this.drop([folder]);
    } else {
      const [chooser] = await Promise.all([
        this.page.waitForEvent("filechooser"),
        this.choose(/^Workspace/, "Open a folder"),
      ]);
      await chooser.setFiles(folder);
    }
    await this.notices.getByText(`Opened ${basename(folder)}:`).waitFor();
    await this.checked();
  }

  async connect(url, headerValue = "") {
    await this.page.getByRole("banner").getByRole("button", { name: "Connect" }).click();
    await this.page.getByLabel("Server URL").fill(url);
    await this.page.getByLabel("Header value").fill(headerValue);
    await this.page.keyboard.press("Enter");
  }

  /** Another tab on the same workspace. */
  async secondTab(prepare) {
    await this.page.reload();
    const tab = new Playground(await this.page.context().newPage());
    await prepare?.(tab.page);
    await tab.page.goto(this.url);
    await Promise.all([tab.checked(), this.checked()]);
    return tab;
  }

  focused() {
    return this.page.evaluate(() => document.activeElement.ariaLabel ?? document.activeElement.textContent);
  }

  async shareLink() {
    await this.button("Share").click();
    await this.button("Make the link").click();
    const link = await this.page.getByRole("textbox", { name: "Share link" }).inputValue();
    await this.button("Close").click();
    return link;
  }
}

/** Serves the built playground to one test file. Gives a function that opens it for a test. */
export function usePlayground() {
  let browser, site;
  before(async () => ([browser, site] = await Promise.all([launchBrowser(), serveFolder(join(ROOT, "www/dist"))])));
  after(() => Promise.all([browser?.close(), site?.close()]));

  return async (t, { files, fragment = files ? fragmentOf(workspaceOf(files)) : "", prepare, ...options } = {}) => {
    const page = await newPage(t, browser, options);
    const requests = [];
    page.context().on("request", (request) => requests.push(request.url()));
    await prepare?.(page);
    await page.goto(site.url + fragment);
    const playground = Object.assign(new Playground(page), { url: site.url, requests });
    await playground.checked();
    return playground;
  };
}
