import type { Scope, Selection } from "../core/types.ts";
import type { FileSet, Want } from "./file-set.ts";
import { host } from "./host.ts";
import { hasPrefix, pathOf, prefixOf } from "./paths.ts";
import type { Target } from "./targets.ts";
import type { Entry, Listing } from "./walk.ts";

/** Selects as if the folder were the root, so that it is read even under tests/, dist/ or node_modules. */
export function selectUnder(prefix: string, listing: Listing, scope: Scope): Selection[] {
  const inner = [...listing.entries.keys()].flatMap((path) =>
    hasPrefix(path, prefix) ? path.slice(prefix.length) : [],
  );
  return host
    .selectFiles(inner, scope)
    .map((selection) => ({ ...selection, paths: selection.paths.map((path) => prefix + path) }));
}

/** Reads what the core asks for: under the named folders to be checked, elsewhere as context. */
export function readSelected(
  files: FileSet,
  listing: Listing,
  { root, targets, scope }: { root: string; targets: readonly Target[]; scope: Scope },
): void {
  const folders = targets.flatMap(({ folder, location }) => (folder ? [folder, location] : []));
  const prefixes = [...new Set(folders.map((folder) => prefixOf(pathOf(root, folder))))];
  const isNamed = (path: string) => prefixes.some((prefix) => hasPrefix(path, prefix));

  const selections = [
    ...host.selectFiles([...listing.entries.keys()], scope),
    ...prefixes.filter(Boolean).flatMap((prefix) => selectUnder(prefix, listing, { ...scope, ignore: [] })),
  ];
  const wanted = new Map<string, { entry: Entry; wants: Want[] }>();
  for (const { paths, ifContains, context, referencesOnly } of selections) {
    for (const path of paths) {
      const role = !referencesOnly && isNamed(path) ? "found" : "context";
      const entry = listing.entries.get(path);
      if (!entry || (role === "context" && !context && !referencesOnly)) continue;
      const wants = wanted.get(path)?.wants ?? [];
      wants[role === "found" ? "unshift" : "push"]({ role, ifContains });
      wanted.set(path, { entry, wants });
    }
  }

  // A file keeps the path that it is first added under, and a link's name may say best what it is.
  const rank = ({ entry, wants }: { entry: Entry; wants: Want[] }) =>
    wants[0]?.role === "context" ? 2 : Number(!entry.isLinked);
  for (const [path, { entry, wants }] of [...wanted].toSorted(([, a], [, b]) => rank(a) - rank(b))) {
    files.add(path, entry, ...wants);
  }
  for (const { path, reason } of listing.unreadable) if (isNamed(`${path}/`)) files.markUnreadable(path, reason);
}
