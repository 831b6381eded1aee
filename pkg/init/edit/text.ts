/** Something wrong at a place in a file. */
export class Fault extends Error {
  /** "LINE:COLUMN" */
  readonly place: string;

  constructor(text: string, offset: number, message: string) {
    super(message);
    this.place = `${text.slice(0, offset).split("\n").length}:${offset - lineStart(text, offset) + 1}`;
  }
}

export function lineStart(text: string, offset: number): number {
  return text.slice(0, offset).lastIndexOf("\n") + 1;
}

/** The blanks with which the line at an offset begins. */
export function indentAt(text: string, offset: number): string {
  return /^[ \t]*/.exec(text.slice(lineStart(text, offset)))?.[0] ?? "";
}

/** Gives the addition the line ends that the text has. */
export function insert(text: string, offset: number, addition: string): string {
  const lineEnd = /\r?\n/.exec(text)?.[0] ?? "\n";
  return text.slice(0, offset) + addition.replaceAll("\n", lineEnd) + text.slice(offset);
}

/** Inserts whole lines at the start of a line, or after a last line that has no line end. */
export function insertLines(text: string, offset: number, lines: string): string {
  return insert(text, offset, offset > 0 && text[offset - 1] !== "\n" ? `\n${lines}` : `${lines}\n`);
}

export function indented(lines: string, indent: string): string {
  return lines.replace(/^(?=.)/gm, indent);
}
