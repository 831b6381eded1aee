import type { Edit } from "../core/types.ts";
import { element } from "./dom.ts";

/** Keys that a page may act on even in a text field. AltGr, which types characters, reads as Ctrl with Alt. */
function isForThePage({ key, ctrlKey, metaKey, altKey }: KeyboardEvent): boolean {
  return key === "Escape" || key === "Tab" || metaKey || (ctrlKey && !altKey);
}

/** The text field that lies on the marked snippet. */
export class Editor {
  readonly field = element("textarea", { spellcheck: "false", autocapitalize: "off", autocorrect: "off", dir: "ltr" });
  readonly #onEdit: (text: string) => void;

  constructor(onEdit: (text: string) => void) {
    this.#onEdit = onEdit;
    this.field.addEventListener("input", () => onEdit(this.field.value));
    // Outside the shadow tree a key seems to come from no text field, so a site would take "/" for its shortcut.
    for (const type of ["keydown", "keypress", "keyup"] as const) {
      this.field.addEventListener(type, (event) => isForThePage(event) || event.stopPropagation());
    }
  }

  show(path: string, text: string, editable: boolean): void {
    this.field.hidden = !editable;
    this.field.setAttribute("aria-label", `Edit ${path}`);
    if (this.field.value !== text) this.field.value = text;
  }

  apply(edits: readonly Edit[]): void {
    for (const { range, text } of edits.toSorted((a, b) => b.range.start.offset - a.range.start.offset)) {
      this.#replace(range.start.offset, range.end.offset, text);
    }
  }

  replaceAll(text: string): void {
    this.#replace(0, this.field.value.length, text);
  }

  #replace(start: number, end: number, text: string): void {
    if (start === end && !text) return;
    this.field.focus();
    this.field.setSelectionRange(start, end);
    // Deprecated, but the only way to edit a textarea that keeps its undo history.
    if (!document.execCommand(text ? "insertText" : "delete", false, text)) this.field.setRangeText(text);
    this.#onEdit(this.field.value);
  }
}
