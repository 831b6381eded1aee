import { RangeSetBuilder } from "@codemirror/state";
import { Decoration, ViewPlugin, type DecorationSet, type EditorView, type ViewUpdate } from "@codemirror/view";

const DEEPEST_INDENT = 20;

function indents({ state, viewport }: EditorView): DecorationSet {
  const builder = new RangeSetBuilder<Decoration>();
  for (let position = viewport.from; position <= viewport.to;) {
    const line = state.doc.lineAt(position);
    const width = Math.min(/^ *(?:[-*] )?/.exec(line.text)?.[0].length ?? 0, DEEPEST_INDENT);
    if (width > 0) builder.add(line.from, line.from, Decoration.line({ attributes: { style: `--hang: ${width}ch` } }));
    position = line.to + 1;
  }
  return builder.finish();
}

/** Keeps a wrapped description under its own key, where it would else run back to the margin. */
export const hangingIndent = ViewPlugin.define(
  (view) => ({
    decorations: indents(view),
    update(update: ViewUpdate) {
      if (update.docChanged || update.viewportChanged) this.decorations = indents(update.view);
    },
  }),
  { decorations: (plugin) => plugin.decorations },
);
