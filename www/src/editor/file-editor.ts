import { isolateHistory } from "@codemirror/commands";
import { setDiagnostics } from "@codemirror/lint";
import { Annotation, Compartment, EditorState, Transaction, type ChangeSpec, type Extension } from "@codemirror/state";
import { EditorView, tooltips } from "@codemirror/view";
import type { Finding, Range } from "ax-check";
import { textBeforeFix } from "../workspace/fixing.ts";
import type { WorkspaceFile } from "../workspace/model.ts";
import { fromOtherTabs } from "../workspace/saving.ts";
import { toDiagnostics } from "./diagnostics.tsx";
import { languageFor } from "./languages.ts";
import { editorOffsets, keepEndings, takeEndings, toContent, toEditorText } from "./line-endings.ts";
import { setup } from "./setup.ts";

/** Marks a change that came from the workspace, and so need not go back to it. */
const fromWorkspace = Annotation.define<true>();
const [label, language] = [new Compartment(), new Compartment()];

const labelled = (path: string): Extension => EditorView.contentAttributes.of({ "aria-label": path, tabindex: "0" });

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
  #paths: ReadonlySet<string> = new Set();

  constructor(parent: HTMLElement, onEdit: (path: string, content: string) => void) {
    this.#onEdit = onEdit;
    this.#view = new EditorView({ parent });
  }

  /** `files` are all that there are. An undo history ends with its file, and follows it through a rename. */
  show(file: WorkspaceFile, files: readonly WorkspaceFile[]): void {
    const { path, content } = file;
    const [previous, unfixed] = [this.#shown, textBeforeFix.get(file)];
    const paths = new Set(files.map((each) => each.path));
    const isRenamed = !paths.has(previous.path) && !this.#paths.has(path) && previous.content === content;
    if (previous.path !== path) this.#parked.set(isRenamed ? path : previous.path, this.#view.state);
    for (const parked of this.#parked.keys()) if (!paths.has(parked)) this.#parked.delete(parked);
    [this.#shown, this.#paths] = [{ path, content }, paths];
    if (previous.path !== path) {
      this.#view.setState((previous.path && this.#parked.get(path)) || this.#createState(unfixed ?? content));
      this.#view.dispatch({ effects: label.reconfigure(labelled(path)) });
      this.showFindings([]);
      void this.#highlight(path);
    } else if (previous.content === content) {
      return;
    }
    if (toContent(this.#view.state) === content) return;
    // What another tab typed while the file was out of sight is not undone with the fix.
    if (unfixed !== undefined) this.#take(unfixed, false);
    this.#take(content, !fromOtherTabs.has(file));
  }

  showFindings(findings: readonly Finding[]): void {
    this.#view.dispatch(setDiagnostics(this.#view.state, toDiagnostics(findings, this.#shown.content)));
  }

  select({ start, end }: Range): void {
    const offsetOf = editorOffsets(this.#shown.content);
    const anchor = offsetOf(start.offset);
    this.#view.dispatch({
      selection: { anchor, head: offsetOf(end.offset) },
      effects: EditorView.scrollIntoView(anchor, {
        y: "nearest",
        yMargin: Math.min(96, this.#view.dom.clientHeight / 3),
      }),
    });
    this.#view.focus();
  }

  destroy(): void {
    this.#view.destroy();
  }

  #take(content: string, isUndoable: boolean): void {
    if (toContent(this.#view.state) === content) return;
    this.#view.dispatch({
      changes: difference(this.#view.state.doc.toString(), toEditorText(content)),
      effects: takeEndings(content),
      annotations: [
        fromWorkspace.of(true),
        isUndoable ? isolateHistory.of("full") : Transaction.addToHistory.of(false),
      ],
    });
  }

  #createState(content: string): EditorState {
    const reportEdits = EditorView.updateListener.of(({ docChanged, transactions, state }) => {
      if (!docChanged || transactions.some((transaction) => transaction.annotation(fromWorkspace))) return;
      this.#shown = { path: this.#shown.path, content: toContent(state) };
      this.#onEdit(this.#shown.path, this.#shown.content);
    });
    return EditorState.create({
      doc: toEditorText(content),
      extensions: [
        setup,
        keepEndings(content),
        label.of([]),
        language.of([]),
        tooltips({ position: "fixed" }),
        reportEdits,
      ],
    });
  }

  async #highlight(path: string): Promise<void> {
    // Offline, a language may fail to load. Plain text still works.
    const support = await languageFor(path).catch(() => []);
    if (this.#shown.path === path) this.#view.dispatch({ effects: language.reconfigure(support) });
  }
}
