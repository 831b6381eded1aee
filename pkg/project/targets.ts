import { existsSync, lstatSync, realpathSync, statSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import type { Disk } from "./disk.ts";
import { causeOf, UserError } from "./errors.ts";
import { locate } from "./locate.ts";
import { upwards } from "./paths.ts";

/** A file or folder that the user named. */
export interface Target {
  /** Its folder is real. It may be a symlink itself. */
  location: string;
  /** For a folder, where it really is. */
  folder?: string;
}

/** Resolves the symlinks in as much of a location as exists. */
export function realLocation(location: string): string {
  const existing = [...upwards(location)].find((candidate) => existsSync(candidate)) ?? location;
  return join(realpathSync.native(existing), location.slice(existing.length));
}

export function resolveTarget(disk: Disk, cwd: string, typed: string): Target {
  if (!typed) throw new UserError("a path is empty");
  const lexical = locate(disk.system, cwd, typed);
  const real = realLocation(lexical);
  // Before the test for existence, so that the answer does not tell what exists out there.
  if (!disk.allows(real)) throw new UserError(`${typed} is outside the folders that may be read`);
  try {
    lstatSync(lexical);
  } catch (error) {
    throw new UserError(`cannot read ${typed}: ${causeOf(error)}`, { cause: error });
  }
  const location = join(realLocation(dirname(lexical)), basename(lexical));
  return existsSync(real) && statSync(real).isDirectory() ? { location, folder: real } : { location };
}
