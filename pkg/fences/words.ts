// The words of a fence's first line.

const STRING = String.raw`"(?:\\.|[^"\\])*"`;

/** JSON in single quotes. An apostrophe in one of its strings does not end it. */
const JSON_WORD = String.raw`\w+='\s*[[{](?:${STRING}|[^'"])*'`;

/** Spaces between quotes do not end a word. A quote after a letter, as in "it's", opens nothing. */
const OTHER_WORD = String.raw`(?:(?<![\p{L}\d])(?:${STRING}|'[^']*')|\S)+`;

const WORD = new RegExp(String.raw`${JSON_WORD}(?!\S)|${OTHER_WORD}`, "gu");

export function wordsOf(info: string): string[] {
  return info.match(WORD) ?? [];
}

/** The two sides of `name=value`. Only between double quotes does a backslash escape, so JSON keeps its own. */
export function partsOf(word: string): [name: string, value: string] {
  const [name = "", written = ""] = word.split(/=(.*)/s);
  const [, quote, inside = written] = /^(["'])(.*)\1$/s.exec(written) ?? [];
  return [name, quote === '"' ? inside.replace(/\\(["\\])/g, "$1") : inside];
}
