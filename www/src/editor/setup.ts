import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { bracketMatching, HighlightStyle, indentOnInput, syntaxHighlighting } from "@codemirror/language";
import { lintGutter, nextDiagnostic, previousDiagnostic } from "@codemirror/lint";
import { search, searchKeymap } from "@codemirror/search";
import type { Extension } from "@codemirror/state";
import {
  drawSelection,
  EditorView,
  highlightActiveLineGutter,
  highlightSpecialChars,
  keymap,
  lineNumbers,
  placeholder,
} from "@codemirror/view";
import { tags } from "@lezer/highlight";
import { fixAtCursor } from "./diagnostics.tsx";
import { hangingIndent } from "./hanging-indent.ts";

const highlighting = HighlightStyle.define([
  { tag: tags.heading, fontWeight: "700" },
  { tag: tags.strong, fontWeight: "700" },
  { tag: tags.emphasis, fontStyle: "italic" },
  { tag: [tags.propertyName, tags.keyword, tags.monospace], color: "var(--syntax-key)" },
  { tag: [tags.string, tags.link, tags.url], color: "var(--syntax-string)" },
  { tag: [tags.number, tags.bool, tags.null, tags.typeName], color: "var(--syntax-literal)" },
  { tag: [tags.comment, tags.meta, tags.processingInstruction, tags.punctuation], color: "var(--faint)" },
]);

/** Tab is left unbound, so that the keyboard can always leave the editor. */
export const setup: Extension = [
  lintGutter(),
  lineNumbers(),
  highlightActiveLineGutter(),
  highlightSpecialChars(),
  history(),
  drawSelection(),
  indentOnInput(),
  bracketMatching(),
  search({ top: true }),
  placeholder("Type or paste here"),
  syntaxHighlighting(highlighting),
  EditorView.lineWrapping,
  hangingIndent,
  // A dropped file joins the workspace; CodeMirror would paste its text.
  EditorView.domEventHandlers({ drop: (event) => Boolean(event.dataTransfer?.files.length) }),
  keymap.of([
    { key: "F8", run: nextDiagnostic, shift: previousDiagnostic },
    { key: "Mod-.", run: fixAtCursor },
    ...defaultKeymap,
    ...historyKeymap,
    ...searchKeymap,
  ]),
];
