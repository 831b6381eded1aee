import type { Finding } from "../core/types.ts";
import type { Outcome } from "./check.ts";
import { button, element, fill, type Child } from "./dom.ts";
import { Editor } from "./editor.ts";
import { markText } from "./marks.ts";
import { failureNote, findingNote, guessesNote, silencedNote, skippedNote, summarize } from "./notes.ts";
import { styleSheet } from "./styles.ts";

export interface Snippet {
  path: string;
  text: string;
  /** The text before the reader's edits. */
  original: string;
  editable: boolean;
}

/** The shadow tree of one preview. */
export class View {
  readonly #path = element("span", { class: "path" });
  readonly #hint = element("span", { class: "hint", part: "hint" }, "Type to edit");
  readonly #reset = button("reset", "Reset", () => this.#editor.replaceAll(this.#shown.original));
  readonly #status = element("span", { class: "status", part: "status" });
  readonly #text = element("pre", { part: "code", dir: "ltr" });
  readonly #notes = element("div");
  readonly #editor: Editor;
  #shown: Snippet = { path: "", text: "", original: "", editable: false };

  constructor(root: ShadowRoot, onEdit: (text: string) => void) {
    this.#editor = new Editor(onEdit);
    root.adoptedStyleSheets = [styleSheet()];
    root.append(
      element(
        "div",
        { class: "frame", part: "frame" },
        element("div", { class: "bar", part: "header" }, this.#path, this.#hint, this.#reset, this.#status),
        element("div", { class: "code" }, this.#text, this.#editor.field),
        this.#notes,
      ),
    );
  }

  /** The bare snippet. Earlier notes stay, inert, until the next outcome, so that the page does not jump. */
  showSnippet(snippet: Snippet): void {
    const { path, text, original, editable } = (this.#shown = snippet);
    this.#path.textContent = path;
    this.#hint.hidden = !editable || text !== original;
    this.#reset.hidden = !editable || text === original;
    this.#text.textContent = text;
    this.#text.setAttribute("aria-hidden", String(editable));
    this.#status.setAttribute("aria-live", editable ? "polite" : "off");
    this.#editor.show(path, text, editable);
    this.#notes.inert = true;
  }

  /** As before the first outcome. The style sheet words an empty status. */
  showLoading(): void {
    this.#showNotes("");
  }

  showOutcome({ report: { findings, summary }, guesses, skipped }: Outcome): void {
    const { path, text } = this.#shown;
    const inSnippet = findings.filter((finding) => finding.path === path);
    const { nodes, marks } = markText(text, inSnippet);
    fill(this.#text, nodes);

    const listOf = (listed: readonly Finding[]) => {
      const list = element("ul", { part: "findings" });
      const items = listed.map((finding) => this.#noteOn(finding, marks.get(finding)));
      fill(list, items);
      return list;
    };
    const wasOpen = this.#notes.querySelector('[part="guesses"][open]') !== null;
    const silenced = summary.suppressed;
    this.#showNotes(
      skipped.length > 0 && findings.length === 0 ? "Not checked" : summarize(findings),
      findings.length > 0 && listOf(findings),
      guesses.length > 0 && guessesNote(listOf(guesses), wasOpen),
      silenced > 0 && silencedNote(silenced),
      skipped.length > 0 && skippedNote(skipped),
    );
  }

  showFailure(cause: string, onRetry?: () => void): void {
    this.#showNotes("Not checked", failureNote(cause, onRetry));
  }

  #showNotes(status: string, ...notes: Child[]): void {
    if (this.#status.textContent !== status) this.#status.textContent = status;
    fill(this.#notes, notes);
    this.#notes.inert = false;
  }

  #noteOn(finding: Finding, marks: readonly HTMLElement[] = []): HTMLElement {
    const item = findingNote(finding, this.#shown.path, this.#fixerOf(finding));
    const light = (on: boolean) => marks.forEach((mark) => mark.classList.toggle("active", on));
    item.addEventListener("pointerenter", () => light(true));
    item.addEventListener("pointerleave", () => light(false));
    return item;
  }

  #fixerOf({ fix }: Finding): (() => void) | undefined {
    const { path, editable } = this.#shown;
    if (!editable || !fix?.edits.every((edit) => edit.path === path)) return undefined;
    return () => this.#editor.apply(fix.edits);
  }
}
