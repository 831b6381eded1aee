import type { Range } from "ax-check";

const LINES_AROUND = 2;
const MOST_LINES = 12;
/** A minified catalogue is one line, of any length. */
const CHARACTERS_BEFORE = 120;
const LONGEST_LINE = 400;

export interface ExcerptLine {
  number: number;
  text: string;
  /** Where `text` starts in the file. */
  from: number;
  isCutAtStart: boolean;
  isCutAtEnd: boolean;
}

/** The lines of a range and those around it, less the indent that they share. */
export function excerptLines(content: string, { start, end }: Range): ExcerptLine[] {
  const first = Math.max(start.line - LINES_AROUND, 1);
  const last = Math.min(end.line + LINES_AROUND, first + MOST_LINES - 1);
  const lines: { number: number; text: string; at: number }[] = [];
  let number = 0;
  for (const { 1: text = "", index } of content.matchAll(/([^\r\n]*)(?:\r\n?|\n|$)/g)) {
    if (++number > last) break;
    if (number >= first) lines.push({ number, text, at: index });
  }
  const indent = Math.min(LONGEST_LINE, ...lines.map(({ text }) => text.search(/\S/)).filter((width) => width >= 0));

  return lines.map((line) => {
    const isLong = line.text.length - indent > LONGEST_LINE && line.number === start.line;
    const margin = Math.min(indent, line.text.length);
    const skipped = Math.max(margin, isLong ? start.offset - line.at - CHARACTERS_BEFORE : 0);
    return {
      number: line.number,
      text: line.text.slice(skipped, skipped + LONGEST_LINE),
      from: line.at + skipped,
      isCutAtStart: skipped > margin,
      isCutAtEnd: line.text.length > skipped + LONGEST_LINE,
    };
  });
}
