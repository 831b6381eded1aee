// With core.symlinks=false, the default on Windows, git checks a symlink out as a file that holds its target.

import { join } from "node:path";
import type { Disk } from "../project/disk.ts";
import { gitFolders, gitSetting } from "../project/git.ts";
import { asBuffer, nodeFileSystem } from "../project/node-file-system.ts";
import { hasId, type IndexEntry, statOrNothing, SYMLINK } from "./git-index.ts";
import { readIndex } from "./index-file.ts";
import { StandInLinks } from "./stand-in-links.ts";

type Link = Pick<IndexEntry, "location" | "blob">;

const MAX_INDEX_BYTES = 256 * 1024 * 1024;

function makesSymlinks(disk: Disk, top: string): boolean {
  return gitSetting(disk, top, "symlinks") ?? process.platform !== "win32";
}

/** For where git is missing, or may not be started. */
function linksInIndexFile(disk: Disk, top: string): Link[] {
  if (makesSymlinks(disk, top)) return [];
  const bytes = disk.readIfSmall(join(gitFolders(disk, top).own, "index"), MAX_INDEX_BYTES);
  const links = bytes ? readIndex(bytes).filter(({ isLink }) => isLink) : [];
  return links.map(({ path, blob }) => ({ location: join(top, path), blob }));
}

/** Nothing for a true symlink, or for a file that was put in a link's place. */
function targetIn({ location, blob }: Link, disk: Disk, top: string): string | undefined {
  // An editor's unsaved text does not count: git has not seen it.
  const content = statOrNothing(location)?.isFile() && disk.withSystem(nodeFileSystem).readIfSmall(location);
  if (!content) return undefined;
  const text = asBuffer(content).toString();
  const isRetargeted = () => /^[^\0\r\n]+$/.test(text) && !makesSymlinks(disk, top);
  return hasId(content, blob) || isRetargeted() ? text : undefined;
}

/** The disk's files with their symlinks, if the repository at `top` has stand-ins. `index` is git's answer, if any. */
export function findStandIns(disk: Disk, top: string, index?: readonly IndexEntry[]): StandInLinks | undefined {
  const targets = new Map<string, string>();
  for (const link of index?.filter(({ mode }) => mode === SYMLINK) ?? linksInIndexFile(disk, top)) {
    const target = targetIn(link, disk, top);
    if (target !== undefined) targets.set(link.location, target);
  }
  return targets.size > 0 ? new StandInLinks(disk.system, targets) : undefined;
}
