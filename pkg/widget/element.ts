import type { SurfaceFile } from "../core/engine.ts";
import { reportedPath } from "../core/reported-path.ts";
import type { Options, Report } from "../core/types.ts";
import { check, whenReady, type Outcome } from "./check.ts";
import { loadNow } from "./linter.ts";
import { settingMeantBy } from "./misspelling.ts";
import { join, leave, retryAll, type Member } from "./page.ts";
import { toRequest, type Catalogue, type Settings } from "./request.ts";
import { assertUnaltered, readSnippet, withLineFeeds } from "./snippet.ts";
import { View } from "./view.ts";

const JSON_ATTRIBUTES = ["catalogue", "options", "files"] as const;
const PROPERTIES = ["value", "path", "editable", ...JSON_ATTRIBUTES] as const;

// Server rendering has no HTMLElement, and must still be able to import this.
const Base = (typeof HTMLElement === "undefined" ? Object : HTMLElement) as typeof HTMLElement;

/** `<ax-check-preview>`: a snippet with its findings marked and explained. */
export class AxCheckPreview extends Base {
  static readonly observedAttributes = [...PROPERTIES];

  readonly #view = new View(this.attachShadow({ mode: "open" }), (text) => {
    this.#edit = { original: this.#original, text };
    this.#refresh();
  });
  readonly #markup = new MutationObserver(() => this.#refresh());
  readonly #viewport = new IntersectionObserver((entries) => {
    if (!entries.some((entry) => entry.isIntersecting)) return;
    this.#viewport.disconnect();
    this.#seen = true;
    this.#checkSoon();
  });
  readonly #member: Member = {
    recheck: () => this.#restart(),
    retry: () => {
      if (this.#stage !== "interrupted") return;
      this.#view.showLoading();
      this.#restart();
    },
    hurry: () => {
      if (this.#stage !== "due") return;
      this.#seen = true;
      loadNow();
      void this.#check();
    },
  };
  readonly #settings: Settings = {};
  #value: string | undefined;
  #edit: { original: string; text: string } | undefined;
  #report: Report | undefined;
  /** All that the preview was last shown for, to tell a change from a repetition. */
  #inputs: string | undefined;
  #stage: "due" | "begun" | "interrupted" = "due";
  #connected = false;
  #seen = false;
  #revision = 0;

  /** The snippet. Until it is set or edited, the attribute or else the text inside the element. */
  get value(): string {
    const original = this.#original;
    return this.#edit?.original === original ? this.#edit.text : original;
  }
  set value(text: string | undefined) {
    this.#edit = undefined;
    this.#value = typeof text === "string" ? text : undefined;
    if (this.#value === undefined) this.removeAttribute("value");
    this.#refresh();
  }

  /** The snippet's path, from which ax-check tells what kind of file it is. */
  get path(): string {
    return this.getAttribute("path") || "README.md";
  }
  set path(path: string | undefined) {
    if (path == null) this.removeAttribute("path");
    else this.setAttribute("path", path);
  }

  get editable(): boolean {
    // React 18 writes every prop as an attribute, even one that is false.
    return (this.getAttribute("editable") ?? "false") !== "false";
  }
  set editable(editable: boolean | string | undefined) {
    // Frameworks pass an attribute as its string, which is empty for a bare one.
    if (editable === "" || (editable && editable !== "false")) this.setAttribute("editable", "");
    else this.removeAttribute("editable");
  }

  get catalogue(): Catalogue | undefined {
    return this.#setting("catalogue");
  }
  set catalogue(catalogue: Catalogue | string | undefined) {
    this.#set("catalogue", catalogue);
  }

  get options(): Options | undefined {
    return this.#setting("options");
  }
  set options(options: Options | string | undefined) {
    this.#set("options", options);
  }

  /** Other files to check the snippet with. */
  get files(): readonly SurfaceFile[] | undefined {
    return this.#setting("files");
  }
  set files(files: readonly SurfaceFile[] | string | undefined) {
    this.#set("files", files);
  }

  /** The report on the snippet as it stands, once there is one. */
  get report(): Report | undefined {
    return this.#report;
  }

  connectedCallback(): void {
    this.#adoptEarlyProperties();
    this.#connected = true;
    join(this.#member);
    // The parser may connect the element before it has read its children. A misspelt attribute has no callback.
    this.#markup.observe(this, { attributes: true, childList: true, characterData: true, subtree: true });
    if (!this.#seen) this.#viewport.observe(this);
    this.#refresh();
    this.#checkSoon();
  }

  disconnectedCallback(): void {
    this.#connected = false;
    leave(this.#member);
    this.#markup.disconnect();
    this.#viewport.disconnect();
  }

  attributeChangedCallback(name: string): void {
    if (name === "value") this.#value = undefined;
    else delete this.#settings[name as keyof Settings];
    this.#refresh();
  }

  /** The snippet, if the author gave it in another way than as children. */
  get #given(): string | null {
    return this.#value ?? this.getAttribute("value");
  }

  get #original(): string {
    return withLineFeeds(this.#given ?? readSnippet(this));
  }

  /** What is wrong, if an attribute or a property is nearly a setting. To pass over it would read as no findings. */
  get #misspelling(): string | undefined {
    for (const name of [...this.getAttributeNames(), ...Object.keys(this)]) {
      const meant = settingMeantBy(name, PROPERTIES);
      if (meant) return `\`${name}\` is not a setting. Did you mean \`${meant}\`?`;
    }
    return undefined;
  }

  /** A property set before this script loaded hides the accessor of its name. */
  #adoptEarlyProperties(): void {
    for (const name of PROPERTIES) {
      if (!Object.hasOwn(this, name)) continue;
      const value: unknown = this[name];
      Reflect.deleteProperty(this, name);
      Reflect.set(this, name, value);
    }
  }

  #setting<Name extends keyof Settings>(name: Name): Settings[Name] {
    const json = this.getAttribute(name);
    if (this.#settings[name] || !json) return this.#settings[name];
    try {
      return (JSON.parse(json) ?? undefined) as Settings[Name];
    } catch (error) {
      throw new TypeError(`the \`${name}\` attribute is not JSON`, { cause: error });
    }
  }

  #set<Name extends keyof Settings>(name: Name, value: Settings[Name] | string): void {
    // Frameworks set a property where one exists, even for an attribute written as a string.
    if (typeof value === "string") return this.setAttribute(name, value);
    this.#settings[name] = value ?? undefined;
    if (value == null) this.removeAttribute(name);
    this.#refresh();
  }

  #describeInputs(): string {
    const snippet = [this.path, this.value, this.#original, this.editable, this.#misspelling];
    try {
      return JSON.stringify([snippet, JSON_ATTRIBUTES.map((name) => this.#settings[name] ?? this.getAttribute(name))]);
    } catch {
      // The check will say which setting is not JSON data.
      return JSON.stringify([snippet]);
    }
  }

  /** Frameworks set equal values anew on each render. To check for those would swallow clicks, or never end. */
  #refresh(): void {
    if (this.#edit && this.#edit.original !== this.#original) this.#edit = undefined;
    const inputs = this.#connected ? this.#describeInputs() : undefined;
    if (inputs === this.#inputs) return;
    this.#inputs = inputs;
    this.#restart();
  }

  #restart(): void {
    this.#revision++;
    this.#report = undefined;
    this.#stage = "due";
    if (!this.#connected) return;
    const { path, value, editable } = this;
    this.#view.showSnippet({ path: reportedPath(path), text: value, original: this.#original, editable });
    this.#checkSoon();
  }

  /** Several changes in one task make one check. */
  #checkSoon(): void {
    queueMicrotask(() => this.#connected && this.#seen && this.#stage === "due" && void this.#check());
  }

  async #check(): Promise<void> {
    const revision = this.#revision;
    this.#stage = "begun";
    try {
      if (this.#misspelling) throw new TypeError(this.#misspelling);
      if (this.#given === null) assertUnaltered(this);
      const settings = { catalogue: this.catalogue, options: this.options, files: this.files };
      const request = toRequest({ path: reportedPath(this.path), content: this.value }, settings);
      await whenReady(check(request), (outcome) => revision === this.#revision && this.#succeed(outcome));
    } catch (error) {
      if (revision === this.#revision) this.#fail(error);
    }
  }

  #succeed(outcome: Outcome): void {
    this.#report = outcome.report;
    this.#view.showOutcome(outcome);
    // The linter works, so the previews that it failed may be checked now.
    retryAll();
    this.#announce("ax-check-report", outcome.report);
  }

  #fail(error: unknown): void {
    // A wrong setting stays wrong, but a download may work the next time.
    const mayPass = !(error instanceof TypeError);
    if (mayPass) this.#stage = "interrupted";
    this.#view.showFailure(error instanceof Error ? error.message : String(error), mayPass ? retryAll : undefined);
    this.#announce("ax-check-error", error);
  }

  #announce(type: string, detail: unknown): void {
    this.dispatchEvent(new CustomEvent(type, { detail, bubbles: true, composed: true }));
  }
}
