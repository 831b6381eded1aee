import type { Moment } from "../../checker/comparison.ts";
import { isSnapshot, paneOf, serverNameFor, type Workspace, type WorkspaceFile } from "../../workspace/model.ts";

/** A side is a file of the workspace, or else its pasted text. */
export interface Choice {
  path?: string;
  pasted: string;
}

export const cataloguesOf = ({ files }: Workspace): WorkspaceFile[] =>
  files.filter((file) => paneOf(file) === "served");

/** A snapshot and the server of its name; or else a snapshot and a server; or else two servers. */
export function likeliestPair(catalogues: readonly WorkspaceFile[]): Partial<Record<Moment, string>> {
  const snapshots = catalogues.filter(isSnapshot);
  const servers = catalogues.filter((file) => !isSnapshot(file));
  const snapshotOf = (server?: WorkspaceFile) =>
    server && snapshots.find(({ path }) => serverNameFor(path) === serverNameFor(server.path));
  const after = servers.find(snapshotOf) ?? servers.at(-1);
  const before = snapshotOf(after) ?? snapshots[0] ?? servers.at(-2);
  return { before: before?.path, after: after?.path };
}
