/** A step that takes this long has hung. */
const HUNG_MS = 120_000;

/** VS Code's window in a page, driven as a user would. */
export class Workbench {
  constructor(page) {
    this.page = page;
  }

  /** Opens a folder, which is not trusted. The page reaches nothing but that code-server. */
  static async open(browser, { origin, password }, folder) {
    // A service worker's requests would get past the routes.
    const context = await browser.newContext({ viewport: { width: 1280, height: 800 }, serviceWorkers: "block" });
    context.setDefaultTimeout(HUNG_MS);
    const isElsewhere = (url) => url.host !== new URL(origin).host;
    await context.route(isElsewhere, (route) => route.abort());
    await context.routeWebSocket(isElsewhere, (socket) => socket.close());
    await context.request.post(`${origin}/login`, { form: { password }, maxRedirects: 0 });

    const page = await context.newPage();
    await page.goto(`${origin}/?folder=${encodeURIComponent(folder)}`);
    await page.locator(".explorer-folders-view .monaco-list-row").first().waitFor();
    return new Workbench(page);
  }

  close() {
    return this.page.context().close();
  }

  async #pick(query, label) {
    await this.page.keyboard.press("F1");
    await this.page.locator(".quick-input-box input").fill(query);
    await this.page.locator(".quick-input-list .monaco-list-row", { hasText: label }).first().click();
  }

  /** Runs a command by its title in the palette. */
  command(title) {
    return this.#pick(`>${title}`, title);
  }

  async openFile(path) {
    const name = path.split("/").at(-1);
    await this.#pick(path, name);
    await this.page.locator(`.editor-group-container.active .monaco-editor[data-uri$="/${path}"]`).waitFor();
  }

  /** Types at the end of the open file, and does not save. */
  async append(text) {
    await this.command("View: Focus Active Editor Group");
    await this.page.keyboard.press("ControlOrMeta+End");
    await this.page.keyboard.insertText(text);
  }

  /** Selects the first `word` of the open file. */
  async select(word) {
    await this.command("View: Focus Active Editor Group");
    await this.page.keyboard.press("ControlOrMeta+Home");
    await this.page.keyboard.press("ControlOrMeta+f");
    await this.page.keyboard.insertText(word);
    await this.page
      .locator(".editor-group-container.active .matchesCount", { hasText: /^1 of/ })
      .waitFor({ state: "attached" });
    await this.page.keyboard.press("Escape");
  }

  /** Waits until the open file shows a text. */
  shows(text) {
    return this.page.locator(".editor-group-container.active .view-line", { hasText: text }).first().waitFor();
  }

  /** Waits for the hover at the cursor to show a text, and gives all of it. */
  async hover(text) {
    await this.command("Show or Focus Hover");
    return this.page.locator(".monaco-hover", { hasText: text }).innerText();
  }

  async quickFix(title) {
    await this.page.keyboard.press("ControlOrMeta+.");
    await this.page.locator(".action-widget .monaco-list-row.focused", { hasText: title }).waitFor();
    await this.page.keyboard.press("Enter");
  }

  async rename(name) {
    await this.page.keyboard.press("F2");
    await this.page.locator(".rename-box input:visible").fill(name);
    await this.page.keyboard.press("Enter");
  }

  /** Waits for an item of the status bar, and gives its text. */
  async status(text) {
    return (await this.page.locator(".statusbar-item", { hasText: text }).innerText()).trim();
  }

  /** Waits for a row of the Problems view, and gives its text. */
  async problem(text) {
    await this.command("Problems: Focus on Problems View");
    return this.page.locator(".markers-panel .monaco-list-row", { hasText: text }).first().innerText();
  }
}
