import type { Range } from "ax-check";

interface MarkedTextProps {
  text: string;
  /** Where `text` starts in its file. */
  from?: number;
  ranges: readonly Range[];
}

/** A file's text, or a piece of it, with these ranges marked. Ranges that overlap share a mark. */
export function MarkedText({ text, from = 0, ranges }: MarkedTextProps) {
  let done = 0;
  const pieces = ranges
    .toSorted((a, b) => a.start.offset - b.start.offset)
    .flatMap(({ start, end }, index) => {
      const [first, last] = [Math.max(start.offset - from, done), end.offset - from];
      const isPoint = start.offset === end.offset;
      const isHere = isPoint ? first === last && first <= text.length : first < Math.min(last, text.length);
      if (!isHere) return [];
      const plain = text.slice(done, first);
      done = last;
      return [
        plain,
        <mark key={index} class="marked">
          {text.slice(first, last)}
        </mark>,
      ];
    });
  return <>{[...pieces, text.slice(done)]}</>;
}
