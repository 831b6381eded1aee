import { groupBy } from "../../group-by.ts";

export interface TreeRow {
  /** A folder's ends with a slash. */
  path: string;
  label: string;
  depth: number;
  /** Nothing for a file. */
  isOpen?: boolean;
}

const byName = new Intl.Collator("en", { numeric: true }).compare;

function firstPart(path: string, prefix: string): string {
  return path.slice(0, path.indexOf("/", prefix.length) + 1 || undefined);
}

/** A folder that holds nothing but one folder shares its row. */
function joined(folder: string, paths: readonly string[]): string {
  const inner = firstPart(paths[0] as string, folder);
  return inner.endsWith("/") && paths.every((path) => path.startsWith(inner)) ? joined(inner, paths) : folder;
}

/** The rows that are in sight, folders first. */
export function treeRows(
  paths: readonly string[],
  isOpen: (folder: string) => boolean,
  prefix = "",
  depth = 1,
): TreeRow[] {
  const groups = [...groupBy(paths, (path) => firstPart(path, prefix))];
  const sorted = groups.toSorted(([a], [b]) => Number(b.endsWith("/")) - Number(a.endsWith("/")) || byName(a, b));
  return sorted.flatMap(([first, inside]) => {
    if (!first.endsWith("/")) return { path: first, label: first.slice(prefix.length), depth };
    const path = joined(first, inside);
    const row = { path, label: path.slice(prefix.length, -1), depth, isOpen: isOpen(path) };
    return [row, ...(row.isOpen ? treeRows(inside, isOpen, path, depth + 1) : [])];
  });
}
