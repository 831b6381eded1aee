import {
  closeSync,
  constants,
  existsSync,
  fstatSync,
  openSync,
  readdirSync,
  readlinkSync,
  readSync,
  realpathSync,
  statSync,
} from "node:fs";
import { Disk } from "./disk.ts";
import { type FileSystem, HEAD_BYTES, OversizedError } from "./file-system.ts";
import { host } from "./host.ts";

function readUpTo(descriptor: number, size: number): Buffer {
  const buffer = Buffer.allocUnsafe(size);
  let filled = 0;
  while (filled < size) {
    const count = readSync(descriptor, buffer, filled, size - filled, null);
    if (count === 0) return buffer.subarray(0, filled);
    filled += count;
  }
  return buffer;
}

export const nodeFileSystem: FileSystem = {
  kindAt(location) {
    if (!existsSync(location)) return undefined;
    return statSync(location, { throwIfNoEntry: false })?.isDirectory() ? "folder" : "file";
  },

  realLocation: (location) => realpathSync.native(location),
  children: (location) => readdirSync(location, { withFileTypes: true }),

  linkTarget(location) {
    try {
      return readlinkSync(location);
    } catch {
      return undefined;
    }
  },

  read(location, maxBytes) {
    // Without O_NONBLOCK, opening a FIFO waits for a writer.
    const descriptor = openSync(location, constants.O_RDONLY | constants.O_NONBLOCK);
    try {
      const stats = fstatSync(descriptor);
      if (stats.isDirectory()) throw new Error("it is a folder");
      if (!stats.isFile()) throw new Error("it is a pipe or a device, not a regular file");
      if (stats.size > maxBytes) throw new OversizedError(stats.size, maxBytes, readUpTo(descriptor, HEAD_BYTES));
      return readUpTo(descriptor, stats.size);
    } finally {
      closeSync(descriptor);
    }
  },
};

/** This machine's disk. Nothing is read whose real location is outside `confineTo`. */
export function openDisk(confineTo?: readonly string[]): Disk {
  return new Disk(nodeFileSystem, host.about().maxFileBytes, confineTo);
}

/** The same bytes, with no copy. */
export function asBuffer({ buffer, byteOffset, byteLength }: Uint8Array): Buffer {
  return Buffer.from(buffer, byteOffset, byteLength);
}
