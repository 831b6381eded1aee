// The files as they were opened. Only those that have changed since are stored a second time.

import { byPath, type Original, type Workspace, type WorkspaceFile } from "./model.ts";

export interface FileChange {
  path: string;
  before: Original;
  /** Nothing for a file that was removed. */
  after?: WorkspaceFile;
}

/** What a server sent is in no folder. */
function toOriginal({ path, content, encoding, server }: WorkspaceFile): Original {
  return server?.origin ? { path } : { path, content, encoding };
}

/** They take the place of any that the workspace has for their paths. */
export function withOriginals(workspace: Workspace, originals: readonly Original[]): Workspace {
  if (originals.length === 0) return workspace;
  return { ...workspace, originals: [...byPath([...(workspace.originals ?? []), ...originals]).values()] };
}

/** From now on these files count as opened the way they are. */
export function asOpened(workspace: Workspace, files: readonly WorkspaceFile[]): Workspace {
  return withOriginals(workspace, files.map(toOriginal));
}

/** `after`, with the original of each path that it is the first to change. */
export function keepingOriginals(before: Workspace, after: Workspace): Workspace {
  const [old, now, known] = [byPath(before.files), byPath(after.files), byPath(after.originals)];
  const touched = [...new Set([...old.keys(), ...now.keys()])].filter(
    (path) => old.get(path) !== now.get(path) && !known.has(path),
  );
  return withOriginals(
    after,
    touched.map((path) => {
      const file = old.get(path);
      return file ? toOriginal(file) : { path };
    }),
  );
}

/** A catalogue that was brought in to compare the files with is no change to them. */
export function changesIn({ files, originals = [] }: Workspace): FileChange[] {
  const now = byPath(files);
  return originals.flatMap((before) => {
    const after = now.get(before.path);
    const isSame = before.content === after?.content && before.encoding === after?.encoding;
    const isBroughtIn = after?.server && (after.server.origin || before.content === undefined);
    return isSame || isBroughtIn ? [] : { path: before.path, before, after };
  });
}
