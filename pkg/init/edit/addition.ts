/** What to add to a document: an item for the list at `keys`, or the entries for the map there. */
export type Addition = { keys: readonly string[] } & ({ item: object } | { entries: object });

/** The value that holds the addition, for a document that has only the first `depth` of its keys. */
export function valueFrom(addition: Addition, depth: number): object {
  const innermost = "item" in addition ? [addition.item] : addition.entries;
  return addition.keys.slice(depth).reduceRight<object>((value, key) => ({ [key]: value }), innermost);
}

export function wantsList(addition: Addition, depth: number): boolean {
  return depth === addition.keys.length && "item" in addition;
}

export function nameAt({ keys }: Addition, depth: number): string {
  return depth === 0 ? "the top level" : `\`${keys.slice(0, depth).join(".")}\``;
}

export function valueAt(data: unknown, ...keys: string[]): unknown {
  return keys.reduce((value, key) => (value as Record<string, unknown> | null | undefined)?.[key], data);
}

/** Every string in some data, one a line. */
export function stringsIn(data: unknown): string {
  if (typeof data === "string") return data;
  return typeof data === "object" && data !== null ? Object.values(data).map(stringsIn).join("\n") : "";
}
