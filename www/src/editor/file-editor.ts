import { isolateHistory } from "@codemirror/commands";
import { setDiagnostics } from "@codemirror/lint";
import { Annotation, Compartment, EditorState, type ChangeSpec } from "@codemirror/state";
import { EditorView, tooltips } from "@codemirror/view";
import type { Finding, Range } from "ax-check";
import type { WorkspaceFile } from "../workspace/model.ts";
import { toDiagnostics } from "./diagnostics.tsx";
import { languageFor } from "./languages.ts";
import { editorOffsets, fromEditorText, toEditorText } from "./line-endings.ts";
import { setup } from "./setup.ts";

/** Marks a change that came from the workspace, and so need not go back to it. */
const fromWorkspace = Annotation.define<true>();
const language = new Compartment();

/** The least that turns one text into the other, so that the cursor and the underlines elsewhere stay put. */
function difference(before: string, after: string): ChangeSpec {
  const shorter = Math.min(before.length, after.length);
  let start = 0;
  while (start < shorter && before[start] === after[start]) start++;
  let tail = 0;
  while (tail < shorter - start && before.at(-1 - tail) === after.at(-1 - tail)) tail++;
  return { from: start, to: before.length - tail, insert: after.slice(start, after.length - tail) };
}

/** One CodeMirror view that shows one file at a time, and keeps the undo history of each. */
export class FileEditor {
  readonly #view: EditorView;
  readonly #onEdit: (path: string, content: string) => void;
  readonly #parked = new Map<string, EditorState>();
  #shown = { path: "", content: "" };

  constructor(parent: HTMLElement, onEdit: (path: string, content: string) => void) {
    this.#onEdit = onEdit;
    this.#view = new EditorView({ parent });
  }

  show({ path, content }: WorkspaceFile): void {
    const previous = this.#shown;
    if (previous.path === path && previous.content === content) return;
    this.#shown = { path, content };
    const text = toEditorText(content);
    if (previous.path !== path) {
      this.#parked.set(previous.path, this.#view.state);
      this.#view.setState(this.#parked.get(path) ?? this.#createState(path, text));
      this.showFindings([]);
      void this.#highlight(path);
    }
    const shownText = this.#view.state.doc.toString();
    if (shownText === text) return;
    const annotations = [fromWorkspace.of(true), isolateHistory.of("full")];
    this.#view.dispatch({ changes: difference(shownText, text), annotations });
  }

  showFindings(findings: readonly Finding[]): void {
    this.#view.dispatch(setDiagnostics(this.#view.state, toDiagnostics(findings, this.#shown.content)));
  }

  select({ start, end }: Range): void {
    const offsetOf = editorOffsets(this.#shown.content);
    const anchor = offsetOf(start.offset);
    this.#view.dispatch({
      selection: { anchor, head: offsetOf(end.offset) },
      effects: EditorView.scrollIntoView(anchor, { y: "nearest", yMargin: 96 }),
    });
    this.#view.focus();
  }

  destroy(): void {
    this.#view.destroy();
  }

  #createState(path: string, text: string): EditorState {
    const reportEdits = EditorView.updateListener.of(({ docChanged, transactions, state }) => {
      if (!docChanged || transactions.some((transaction) => transaction.annotation(fromWorkspace))) return;
      this.#shown = { path, content: fromEditorText(state.doc.toString(), this.#shown.content) };
      this.#onEdit(path, this.#shown.content);
    });
    const attributes = EditorView.contentAttributes.of({ "aria-label": path, tabindex: "0" });
    return EditorState.create({
      doc: text,
      extensions: [setup, language.of([]), tooltips({ position: "fixed" }), attributes, reportEdits],
    });
  }

  async #highlight(path: string): Promise<void> {
    // Offline, a language may fail to load. Plain text still works.
    const support = await languageFor(path).catch(() => []);
    if (this.#shown.path === path) this.#view.dispatch({ effects: language.reconfigure(support) });
  }
}
