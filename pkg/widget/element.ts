import type { SurfaceFile } from "../core/engine.ts";
import type { Options, Report } from "../core/types.ts";
import { lint } from "./linter.ts";
import { toRequest, type Catalogue, type Settings } from "./request.ts";
import { readSnippet, withLineFeeds } from "./snippet.ts";
import { View } from "./view.ts";

const JSON_ATTRIBUTES = ["catalogue", "options", "files"] as const;
const PROPERTIES = ["value", "path", "editable", ...JSON_ATTRIBUTES] as const;

// Server rendering has no HTMLElement, and must still be able to import this.
const Base = (typeof HTMLElement === "undefined" ? Object : HTMLElement) as typeof HTMLElement;

/** `<ax-check-preview>`: a snippet with its findings marked and explained. */
export class AxCheckPreview extends Base {
  static readonly observedAttributes = ["path", "editable", ...JSON_ATTRIBUTES];

  readonly #view = new View(this.attachShadow({ mode: "open" }), (text) => (this.value = text));
  readonly #children = new MutationObserver(() => this.#refresh());
  readonly #viewport = new IntersectionObserver((entries) => {
    if (!entries.some((entry) => entry.isIntersecting)) return;
    this.#viewport.disconnect();
    this.#seen = true;
    this.#refresh();
  });
  readonly #settings: Settings = {};
  #value: string | undefined;
  #report: Report | undefined;
  #seen = false;
  #revision = 0;

  /** The snippet. Until it is set or edited, the text inside the element. */
  get value(): string {
    return this.#value ?? withLineFeeds(readSnippet(this));
  }
  set value(text: string | undefined) {
    this.#value = typeof text === "string" ? withLineFeeds(text) : undefined;
    this.#refresh();
  }

  /** The snippet's path, from which ax-check tells what kind of file it is. */
  get path(): string {
    return this.getAttribute("path") || "README.md";
  }
  set path(path: string) {
    this.setAttribute("path", path);
  }

  get editable(): boolean {
    return this.hasAttribute("editable");
  }
  set editable(editable: boolean | "") {
    // Frameworks pass a bare attribute as an empty string.
    this.toggleAttribute("editable", editable === "" || Boolean(editable));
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
    // The parser may connect the element before it has read its children.
    this.#children.observe(this, { childList: true, characterData: true, subtree: true });
    if (!this.#seen) this.#viewport.observe(this);
    this.#refresh();
  }

  disconnectedCallback(): void {
    this.#children.disconnect();
    this.#viewport.disconnect();
  }

  attributeChangedCallback(name: string): void {
    delete this.#settings[name as keyof Settings];
    this.#refresh();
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
    this.#refresh();
  }

  #refresh(): void {
    const revision = ++this.#revision;
    this.#report = undefined;
    if (!this.isConnected) return;
    this.#view.showSnippet(this.path, this.value, this.editable);
    // Several changes in one task make one check.
    if (this.#seen) queueMicrotask(() => revision === this.#revision && void this.#check(revision));
  }

  async #check(revision: number): Promise<void> {
    try {
      const settings = { catalogue: this.catalogue, options: this.options, files: this.files };
      const { files, options, cataloguePath } = toRequest({ path: this.path, content: this.value }, settings);
      const report = await lint(files, options);
      if (revision !== this.#revision) return;
      const { skipped } = report;
      this.#report = report;
      this.#view.showOutcome({
        findings: report.findings.filter((finding) => finding.path !== cataloguePath),
        skipped,
        incomplete: options.only?.length ? skipped.length > 0 : skipped.some(({ rule }) => rule === "*"),
      });
      this.#announce("ax-check-report", report);
    } catch (error) {
      if (revision !== this.#revision) return;
      this.#view.showFailure(`ax-check could not run: ${error instanceof Error ? error.message : String(error)}`);
      this.#announce("ax-check-error", error);
    }
  }

  #announce(type: string, detail: unknown): void {
    this.dispatchEvent(new CustomEvent(type, { detail, bubbles: true, composed: true }));
  }
}
