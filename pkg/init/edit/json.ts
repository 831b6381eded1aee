// The library's own `modify` reformats the lines around an edit, and can part a comment from its key.
// So it only parses, and an edit is a pure insertion.

import { getNodeValue, type Node, type ParseError, parseTree, printParseErrorCode } from "jsonc-parser";
import { type Addition, nameAt, valueFrom, wantsList } from "./addition.ts";
import { Fault, indentAt, indented, insert, insertLines, lineStart } from "./text.ts";

/** Undefined if there are only blanks and comments. */
function parse(text: string): Node | undefined {
  const errors: ParseError[] = [];
  const tree = parseTree(text, errors, { allowTrailingComma: true, allowEmptyContent: true });
  const [first] = errors;
  if (!first) return tree;
  const words = printParseErrorCode(first.error).replace(/\B[A-Z]/g, " $&");
  throw new Fault(text, first.offset, `not valid JSON: ${words.toLowerCase()}`);
}

export function readJson(text: string): unknown {
  const tree = parse(text);
  return tree && getNodeValue(tree);
}

/** Of two equal keys the last counts, as it does for the program that reads the file. */
function member(object: Node, key: string | undefined): Node | undefined {
  return object.children?.findLast(({ children }) => children?.[0]?.value === key)?.children?.[1];
}

/** Adds the members of `value` at the end of an object or an array. */
function extend(text: string, container: Node, value: object): string {
  const last = container.children?.at(-1);
  const close = container.offset + container.length - 1;
  const lastEnd = last ? last.offset + last.length : container.offset + 1;
  const hasTrailingComma = text
    .slice(lastEnd, close)
    .replace(/\/\/.*|\/\*[^]*?\*\//g, "")
    .includes(",");
  const end = text.slice(0, close).trimEnd().length;
  const closesOnOwnLine = text.slice(end, close).includes("\n");

  let extended: string;
  if (last && !closesOnOwnLine) {
    extended = insert(text, end, ` ${JSON.stringify(value).slice(1, -1)}`);
  } else {
    const unit = /^[ \t]+(?=")/m.exec(text)?.[0] ?? "  ";
    const outer = indentAt(text, container.offset);
    const inner = last && lineStart(text, last.offset) > container.offset ? indentAt(text, last.offset) : outer + unit;
    const members = JSON.stringify(value, null, unit).split("\n").slice(1, -1);
    const lines = indented(members.map((line) => line.slice(unit.length)).join("\n"), inner);
    extended = closesOnOwnLine
      ? insertLines(text, lineStart(text, close), lines + (hasTrailingComma ? "," : ""))
      : insert(text, close, `\n${lines}\n${outer}`);
  }
  return last && !hasTrailingComma ? insert(extended, lastEnd, ",") : extended;
}

export function addToJson(text: string, addition: Addition): string {
  let node = parse(text);
  if (!node) return insertLines(text, text.length, JSON.stringify(valueFrom(addition, 0), null, 2));
  for (let depth = 0; ; depth++) {
    const type = wantsList(addition, depth) ? "array" : "object";
    if (node.type !== type) throw new Fault(text, node.offset, `${nameAt(addition, depth)} is not an ${type}`);
    const inner: Node | undefined = depth < addition.keys.length ? member(node, addition.keys[depth]) : undefined;
    if (!inner) return extend(text, node, valueFrom(addition, depth));
    node = inner;
  }
}
