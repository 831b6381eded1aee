import { Disk } from "../project/disk.ts";
import { findRoot } from "../project/root.ts";
import { realLocation } from "../project/targets.ts";

/** The root of the project around a folder. Found without the core, which may be what has failed. */
export function projectOf(folder: string): string {
  return findRoot(new Disk(0), realLocation(folder), []).location;
}
