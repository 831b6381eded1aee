import {
  accessSync,
  closeSync,
  constants,
  fchmodSync,
  fchownSync,
  fsyncSync,
  mkdirSync,
  openSync,
  renameSync,
  rmSync,
  type Stats,
  statSync,
  writeFileSync,
} from "node:fs";
import { basename, dirname, join } from "node:path";
import { realLocation } from "./targets.ts";

function copyPermissions(descriptor: number, { uid, gid, mode }: Stats): void {
  try {
    fchownSync(descriptor, uid, gid);
  } catch {
    // Only root may give a file away. For anyone else, the new file is theirs, as with any editor that saves this way.
  }
  fchmodSync(descriptor, mode & 0o7777);
}

/**
 * Replaces a file in one step, through symlinks and with its mode kept, so that an interruption leaves it whole.
 * `mayReplace` is asked at the last moment; the result says whether the file was written.
 */
export function writeAtomically(location: string, content: string | Uint8Array, mayReplace = () => true): boolean {
  const existing = statSync(location, { throwIfNoEntry: false });
  if (existing && !existing.isFile()) {
    // A rename would put a plain file in the place of /dev/null or a pipe.
    writeFileSync(location, content);
    return true;
  }
  const real = realLocation(location);
  // A rename needs no right to the file itself, and would overwrite one that is marked read-only.
  if (existing) accessSync(real, constants.W_OK);
  mkdirSync(dirname(real), { recursive: true });
  const temporary = join(dirname(real), `.${basename(real).slice(0, 40)}.${process.pid}.${Date.now()}.tmp`);
  const descriptor = openSync(temporary, "wx");
  try {
    try {
      if (existing) copyPermissions(descriptor, existing);
      writeFileSync(descriptor, content);
      fsyncSync(descriptor);
    } finally {
      closeSync(descriptor);
    }
    if (!mayReplace()) return false;
    renameSync(temporary, real);
    return true;
  } finally {
    rmSync(temporary, { force: true });
  }
}
