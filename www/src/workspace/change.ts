// What one tab did to a workspace, file by file, so that it can be applied over what another tab did.

import { byPath, createWorkspace, type Original, type Workspace, type WorkspaceFile } from "./model.ts";
import { withOriginals } from "./originals.ts";

/** A file that was removed or replaced. */
export interface Binned {
  id: string;
  removedAt: number;
  file: WorkspaceFile;
}

export interface SavedWorkspace {
  id: string;
  savedAt: number;
  workspace: Workspace;
  bin: readonly Binned[];
  /** It is in the bin itself. */
  isDeleted: boolean;
}

export interface Change {
  savedAt: number;
  /** `before` is the text that the tab started from. */
  files: { path: string; before?: string; after?: WorkspaceFile }[];
  /** Those that are new. Version 2 had none. */
  originals?: Original[];
  fields: Partial<Omit<Workspace, "files" | "originals">>;
  binned: Binned[];
  unbinned: string[];
  isDeleted: boolean;
}

const FIELDS = ["name", "tree", "folder", "hasUnknownEdits", "settings"] as const;

function isEqual(a: unknown, b: unknown): boolean {
  if (a === b || !a || !b || typeof a !== "object" || typeof b !== "object") return a === b;
  return Object.keys({ ...a, ...b }).every((key) => isEqual(Reflect.get(a, key), Reflect.get(b, key)));
}

const lacking = (some: readonly Binned[], others: readonly Binned[]) =>
  some.filter(({ id }) => !others.some((other) => other.id === id));

/** Nothing if the two are alike. */
export function changeBetween(before: SavedWorkspace | undefined, after: SavedWorkspace): Change | undefined {
  const [old, now] = [byPath(before?.workspace.files), byPath(after.workspace.files)];
  const paths = [...new Set([...old.keys(), ...now.keys()])].filter((path) => !isEqual(old.get(path), now.get(path)));
  const fields = FIELDS.filter((field) => !isEqual(before?.workspace[field], after.workspace[field]));
  const [binned, unbinned] = [lacking(after.bin, before?.bin ?? []), lacking(before?.bin ?? [], after.bin)];
  const known = byPath(before?.workspace.originals);
  const originals = after.workspace.originals?.filter((one) => !isEqual(known.get(one.path), one)) ?? [];
  const { savedAt, isDeleted } = after;
  if (
    [paths, originals, fields, binned, unbinned].every(({ length }) => length === 0) &&
    isDeleted === before?.isDeleted
  ) {
    return undefined;
  }
  return {
    savedAt,
    files: paths.map((path) => ({ path, before: old.get(path)?.content, after: now.get(path) })),
    originals,
    fields: Object.fromEntries(fields.map((field) => [field, after.workspace[field]])),
    binned,
    unbinned: unbinned.map(({ id }) => id),
    isDeleted,
  };
}

export const isConflictCopy = (path: string): boolean => /\.conflict-\d+(\.[^./]*)?$/.test(path);

function conflictCopy({ path, content, encoding }: WorkspaceFile, taken: ReadonlyMap<string, unknown>): WorkspaceFile {
  for (let number = 1; ; number++) {
    const copyPath = path.replace(/(?<=[^/])(\.[^./]*)?$/, `.conflict-${number}$1`);
    if (!taken.has(copyPath)) return { path: copyPath, content, encoding };
  }
}

/** No text is lost: where both changed a file, the earlier text becomes a copy, and an edit wins over a removal. */
export function applyChange(id: string, saved: SavedWorkspace | undefined, change: Change): SavedWorkspace {
  const files = byPath(saved?.workspace.files);
  const originals = [...(change.originals ?? [])];
  for (const { path, before, after } of change.files) {
    const stored = files.get(path);
    const isContested = stored && stored.content !== before && stored.content !== after?.content;
    if (!after) {
      if (!isContested) files.delete(path);
    } else if (isContested && after.content === before) {
      files.set(path, { ...after, content: stored.content });
    } else {
      const copy = isContested && conflictCopy(stored, files);
      if (copy) {
        files.set(copy.path, copy);
        originals.push({ path: copy.path });
      }
      files.set(path, after);
    }
  }
  const bin = [...(saved?.bin ?? []), ...lacking(change.binned, saved?.bin ?? [])];
  return {
    id,
    savedAt: change.savedAt,
    workspace: withOriginals(
      { ...(saved?.workspace ?? createWorkspace("Untitled", [])), ...change.fields, files: [...files.values()] },
      originals,
    ),
    bin: bin.filter((one) => !change.unbinned.includes(one.id)),
    isDeleted: change.isDeleted,
  };
}
