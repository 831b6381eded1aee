// Printing a parsed document again would change its indentation, quotes and blank lines.
// So the library finds the place, and an edit is a pure insertion.

import { isDeepStrictEqual } from "node:util";
import {
  isAlias,
  isMap,
  isScalar,
  isSeq,
  type ParsedNode,
  parseDocument,
  stringify,
  visit,
  type YAMLMap,
  type YAMLSeq,
} from "yaml";
import { type Addition, nameAt, valueFrom, wantsList } from "./addition.ts";
import { Fault, indentAt, indented, insert, insertLines, lineStart } from "./text.ts";

type Collection = YAMLMap.Parsed | YAMLSeq.Parsed;

function parse(text: string) {
  const document = parseDocument(text, { prettyErrors: false, merge: true, logLevel: "error" });
  const [first] = document.errors;
  if (!first) return document;
  const cause = first.code === "MULTIPLE_DOCS" ? "it holds more than one document" : first.message;
  throw new Fault(text, first.pos[0], `not valid YAML: ${cause}`);
}

export function readYaml(text: string): unknown {
  return parse(text).toJS();
}

const columnAt = (text: string, offset: number) => offset - lineStart(text, offset);

/** In the file's manner: how far it indents, and whether it indents a list under its key. */
function blockText(text: string, value: object): string {
  let indent: number | undefined;
  let indentSeq: boolean | undefined;
  visit(parse(text), {
    Pair(_, pair) {
      const { key, value: inner } = pair as { key: ParsedNode | null; value: ParsedNode | null };
      if (!key || !(isMap(inner) || isSeq(inner)) || inner.flow) return;
      const step = columnAt(text, inner.range[0]) - columnAt(text, key.range[0]);
      if (isSeq(inner)) indentSeq ??= step > 0;
      if (step > 0) indent ??= step;
    },
  });
  return stringify(value, { indent: indent ?? 2, indentSeq: indentSeq ?? true, lineWidth: 0 }).trimEnd();
}

/** The start of the line after the one in which something ends. */
function lineAfter(text: string, end: number): number {
  return text[end - 1] === "\n" ? end : text.indexOf("\n", end) + 1 || text.length;
}

function extend(text: string, collection: Collection, value: object): string {
  const [start, end] = collection.range;
  if (!collection.flow) {
    return insertLines(text, lineAfter(text, end), indented(blockText(text, value), " ".repeat(columnAt(text, start))));
  }
  const members = stringify(value, { collectionStyle: "flow", lineWidth: 0 }).trim().slice(1, -1).trim();
  const last = collection.items.at(-1);
  const lastNode = last && ("range" in last ? last : (last.value ?? last.key));
  return lastNode ? insert(text, lastNode.range[1], `, ${members}`) : insert(text, start + 1, members);
}

function insertAddition(text: string, addition: Addition): string {
  let node: ParsedNode | null = parse(text).contents;
  for (let depth = 0; ; depth++) {
    const value = valueFrom(addition, depth);
    if (!node || (isScalar(node) && node.source === "" && node.value === null)) {
      if (!node || depth === 0) return insertLines(text, text.length, blockText(text, value));
      const lines = indented(blockText(text, value), `${indentAt(text, node.range[0])}  `);
      return insertLines(text, lineAfter(text, node.range[0]), lines);
    }
    const name = nameAt(addition, depth);
    if (isAlias(node)) throw new Fault(text, node.range[0], `${name} is an alias; add ax-check by hand`);
    if (wantsList(addition, depth)) {
      if (!isSeq(node)) throw new Fault(text, node.range[0], `${name} is not a list`);
      return extend(text, node, value);
    }
    if (!isMap(node)) throw new Fault(text, node.range[0], `${name} is not a map`);
    const map: YAMLMap.Parsed = node;
    const pair = map.items.find(({ key }) => isScalar(key) && key.value === addition.keys[depth]);
    if (!pair) return extend(text, map, value);
    node = pair.value;
  }
}

function merged(data: unknown, addition: unknown): unknown {
  if (data == null) return addition;
  if (Array.isArray(data)) return data.concat(addition);
  const old = data as Record<string, unknown>;
  const entries = Object.entries(addition as object).map(([key, value]) => [key, merged(old[key], value)]);
  return { ...old, ...Object.fromEntries(entries) };
}

function means(text: string, data: unknown): boolean {
  try {
    return isDeepStrictEqual(readYaml(text), data);
  } catch {
    return false;
  }
}

export function addToYaml(text: string, addition: Addition): string {
  const result = insertAddition(text, addition);
  // Anchors, merge keys and document markers can make an insertion mean more than it says.
  if (means(result, merged(readYaml(text), valueFrom(addition, 0)))) return result;
  throw new Error("an entry cannot be added without changing what the rest means; add ax-check by hand");
}
