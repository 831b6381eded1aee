// CodeMirror counts a CRLF as one character, and the core counts the file as it is.

import { invertedEffects } from "@codemirror/commands";
import { type ChangeDesc, type EditorState, type Extension, MapMode, StateEffect, StateField } from "@codemirror/state";

/** How a file ends its lines: mostly in one way, and at some places of the editor's text in another. */
interface Endings {
  usual: string;
  others: ReadonlyMap<number, string>;
}

function endingsOf(content: string): Endings {
  const offsetOf = editorOffsets(content);
  const all = Array.from(content.matchAll(/\r\n?|\n/g), ({ index, 0: ending }) => [offsetOf(index), ending] as const);
  const usual = all.filter(([, ending]) => ending === "\r\n").length * 2 > all.length ? "\r\n" : "\n";
  return { usual, others: new Map(all.filter(([, ending]) => ending !== usual)) };
}

function moved({ usual, others }: Endings, changes: ChangeDesc): Endings {
  const kept = [...others].flatMap(([at, ending]) => {
    const now = changes.mapPos(at, 1, MapMode.TrackAfter);
    return now === null ? [] : [[now, ending] as const];
  });
  return { usual, others: new Map(kept) };
}

const setEndings = StateEffect.define<Endings>({ map: moved });

const endings = StateField.define<Endings>({
  create: () => endingsOf(""),
  update: (old, { changes, effects }) =>
    effects.findLast((effect) => effect.is(setEndings))?.value ?? (changes.empty ? old : moved(old, changes)),
});

/** Keeps each line's own ending through edits, and brings it back with an undo. */
export function keepEndings(content: string): Extension {
  return [
    endings.init(() => endingsOf(content)),
    invertedEffects.of(({ docChanged, startState }) => (docChanged ? [setEndings.of(startState.field(endings))] : [])),
  ];
}

export const takeEndings = (content: string): StateEffect<unknown> => setEndings.of(endingsOf(content));

export function toEditorText(content: string): string {
  return content.replace(/\r\n?/g, "\n");
}

export function toContent(state: EditorState): string {
  const { usual, others } = state.field(endings);
  return state.doc.toString().replace(/\n/g, (_, at: number) => others.get(at) ?? usual);
}

/** A function from an offset in `content` to the same place in the editor. */
export function editorOffsets(content: string): (offset: number) => number {
  const breaks = Array.from(content.matchAll(/\r\n/g), (match) => match.index);
  return (offset) => {
    let [low, high] = [0, breaks.length];
    while (low < high) {
      const middle = (low + high) >>> 1;
      if ((breaks[middle] as number) < offset) low = middle + 1;
      else high = middle;
    }
    return Math.min(offset - low, content.length - breaks.length);
  };
}
