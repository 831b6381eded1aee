// Marked fences are wrong on purpose. They are emptied before the check, so that they are no evidence in it either.

/** The first and the last line of a fence, from 1. */
export type Lines = readonly [first: number, last: number];

const AFTER_LINE_END = /(?<=\n|\r(?!\n))/;

/** What a line keeps, for the page to have the same blocks: the marks of its quotes and lists, and of a fence. */
const OPENING = /^.*?(?:`{3,}|~{3,})/;
const INSIDE = /^[ \t>]*(?:(?:`{3,}|~{3,})\s*$)?/;

function blankAfter(kept: RegExp, line: string): string {
  const start = kept.exec(line)?.[0] ?? "";
  return start + line.slice(start.length).replace(/[^\r\n]/g, " ");
}

/** The page with spaces for the text of these fences, so that all else stays in its place. */
export function blankFences(page: string, fences: readonly Lines[]): string {
  const lines = page.split(AFTER_LINE_END);
  for (const [first, last] of fences) {
    for (const [index, line] of lines.slice(first - 1, last).entries()) {
      lines[first - 1 + index] = blankAfter(index === 0 ? OPENING : INSIDE, line);
    }
  }
  return lines.join("");
}
