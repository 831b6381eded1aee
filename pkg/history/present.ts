import { lstatSync, realpathSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import type { Site } from "../project/settings.ts";
import type { Listing } from "../project/walk.ts";
import type { CommittedFile } from "./changes.ts";
import type { Repository } from "./repository.ts";

/** The project as it is now: HEAD, and what the work tree has changed. */
export interface Present {
  head: ReadonlyMap<string, CommittedFile>;
  /** The files of HEAD that the work tree has lost. */
  deleted: CommittedFile[];
  /** The paths of HEAD that a sparse checkout leaves out. */
  leftOut: string[];
  exists(path: string): boolean;
  /** A file's content, if it is on disk. */
  read(path: string): Uint8Array | undefined;
}

/** A path from history can lead through what is a symlink now. What lies outside the allowed folders is not there. */
function isOnDisk({ disk }: Site, location: string): boolean {
  try {
    if (!lstatSync(location, { throwIfNoEntry: false })) return false;
    return !disk.isConfined || disk.allows(join(realpathSync.native(dirname(location)), basename(location)));
  } catch {
    return false;
  }
}

/** A sparse checkout lacks files that the project still has. */
async function isSparse({ git }: Repository): Promise<boolean> {
  const { output } = await git.attempt(["config", "--type=bool", "--get", "core.sparseCheckout"]);
  return output.toString().trim() === "true";
}

export async function readPresent(
  repository: Repository,
  files: readonly CommittedFile[],
  { site, top, listing }: { site: Site; top: string; listing: Listing },
): Promise<Present> {
  const head = new Map(files.map((file) => [file.path, file]));
  // A path is in NFC, and the name on disk may not be.
  const locate = (path: string) => {
    const stored = head.get(path)?.stored;
    return listing.entries.get(path)?.location ?? (stored ? join(top, stored) : join(site.root, path));
  };
  const isThere = (path: string) => listing.entries.has(path) || isOnDisk(site, locate(path));
  const lacking = files.filter(({ path }) => !isThere(path));
  const deleted = lacking.length > 0 && !(await isSparse(repository)) ? lacking : [];
  const deletedPaths = new Set(deleted.map(({ path }) => path));
  return {
    head,
    deleted,
    leftOut: deleted.length > 0 ? [] : lacking.map(({ path }) => path),
    exists: (path) => (head.has(path) ? !deletedPaths.has(path) : isThere(path)),
    read: (path) => site.disk.readIfSmall(locate(path)),
  };
}
