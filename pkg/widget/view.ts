import type { Edit, Finding, Skipped } from "../core/types.ts";
import { element, fill, prose } from "./dom.ts";
import { markText } from "./marks.ts";
import { findingNote, skippedNote, summarize } from "./notes.ts";
import { styleSheet } from "./styles.ts";

export interface Outcome {
  findings: readonly Finding[];
  skipped: readonly Skipped[];
  /** Something that the author asked for could not run, so no findings is not a pass. */
  incomplete: boolean;
}

/** The shadow tree of one preview. */
export class View {
  readonly #path = element("span", { class: "path" });
  readonly #status = element("span", { class: "status", part: "status" });
  readonly #text = element("pre", { part: "code", dir: "ltr" });
  readonly #input = element("textarea", { spellcheck: "false", autocapitalize: "off", dir: "ltr" });
  readonly #notes = element("div");
  readonly #onEdit: (text: string) => void;
  #shown = { path: "", text: "", editable: false };

  constructor(root: ShadowRoot, onEdit: (text: string) => void) {
    this.#onEdit = onEdit;
    this.#input.addEventListener("input", () => onEdit(this.#input.value));
    root.adoptedStyleSheets = [styleSheet()];
    root.append(
      element(
        "div",
        { class: "frame", part: "frame" },
        element("div", { class: "bar", part: "header" }, this.#path, this.#status),
        element("div", { class: "code" }, this.#text, this.#input),
        this.#notes,
      ),
    );
  }

  /** The bare snippet. Earlier notes stay, inert, until the next outcome, so that the page does not jump. */
  showSnippet(path: string, text: string, editable: boolean): void {
    this.#shown = { path, text, editable };
    this.#path.textContent = path;
    this.#text.textContent = text;
    this.#text.setAttribute("aria-hidden", String(editable));
    this.#status.setAttribute("aria-live", editable ? "polite" : "off");
    this.#input.hidden = !editable;
    this.#input.setAttribute("aria-label", `Edit ${path}`);
    if (this.#input.value !== text) this.#input.value = text;
    this.#notes.inert = true;
  }

  showOutcome({ findings, skipped, incomplete }: Outcome): void {
    const { path, text } = this.#shown;
    const inSnippet = findings.filter((finding) => finding.path === path);
    const { nodes, marks } = markText(text, inSnippet);
    fill(this.#text, nodes);

    const items = findings.map((finding) => {
      const item = findingNote(finding, path, this.#fixerOf(finding));
      const light = (on: boolean) => marks.get(finding)?.forEach((mark) => mark.classList.toggle("active", on));
      item.addEventListener("pointerenter", () => light(true));
      item.addEventListener("pointerleave", () => light(false));
      return item;
    });
    const list = element("ul", { part: "findings" });
    fill(list, items);
    const status = incomplete && findings.length === 0 ? "Not checked" : summarize(findings);
    this.#showNotes(status, items.length > 0 && list, skipped.length > 0 && skippedNote(skipped, incomplete));
  }

  showFailure(message: string): void {
    this.#showNotes("Not checked", element("p", { class: "failure", part: "failure" }, ...prose(message)));
  }

  #showNotes(status: string, ...notes: (HTMLElement | false)[]): void {
    if (this.#status.textContent !== status) this.#status.textContent = status;
    fill(this.#notes, notes);
    this.#notes.inert = false;
  }

  #fixerOf({ fix }: Finding): (() => void) | undefined {
    const { path, editable } = this.#shown;
    if (!editable || !fix?.edits.every((edit) => edit.path === path)) return undefined;
    return () => this.#apply(fix.edits);
  }

  #apply(edits: readonly Edit[]): void {
    this.#input.focus();
    for (const { range, text } of edits.toSorted((a, b) => b.range.start.offset - a.range.start.offset)) {
      this.#input.setSelectionRange(range.start.offset, range.end.offset);
      // Deprecated, but the only way to edit a textarea that keeps its undo history.
      if (!document.execCommand("insertText", false, text)) this.#input.setRangeText(text);
    }
    this.#onEdit(this.#input.value);
  }
}
