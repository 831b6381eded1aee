import { Disk } from "../project/disk.ts";
import { nodeFileSystem } from "../project/node-file-system.ts";
import { findRoot } from "../project/root.ts";
import { realLocation } from "../project/targets.ts";

/** The root of the project around a folder. Found without the core, which may be what has failed. */
export function projectOf(folder: string): string {
  return findRoot(new Disk(nodeFileSystem, 0), realLocation(folder), []).location;
}
