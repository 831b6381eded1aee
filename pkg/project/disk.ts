import { closeSync, constants, existsSync, fstatSync, openSync, readSync, realpathSync } from "node:fs";
import { causeOf, UserError } from "./errors.ts";
import { isInside } from "./paths.ts";

/** Enough of an oversized file to tell what kind it is. */
const HEAD_BYTES = 64 * 1024;

export class OversizedError extends Error {
  readonly head: Buffer;

  constructor(size: number, limit: number, head: Buffer) {
    super(`it is ${megabytes(size)}, and the limit is ${megabytes(limit)}`);
    this.head = head;
  }
}

export function megabytes(bytes: number): string {
  return `${Number((bytes / 2 ** 20).toFixed(1))} MiB`;
}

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

/** Every read of a project goes through here, so that the size limit and the confinement hold for all of them. */
export class Disk {
  readonly maxFileBytes: number;
  readonly #confineTo: readonly string[] | undefined;
  #contents: ReadonlyMap<string, Buffer> | undefined;

  constructor(maxFileBytes: number, confineTo?: readonly string[]) {
    this.maxFileBytes = maxFileBytes;
    this.#confineTo = confineTo?.filter((folder) => existsSync(folder)).map((folder) => realpathSync.native(folder));
  }

  /** The same disk, but with other contents at some real locations. */
  withContents(contents: ReadonlyMap<string, Buffer>): Disk {
    const disk = new Disk(this.maxFileBytes, this.#confineTo);
    disk.#contents = contents;
    return disk;
  }

  get isConfined(): boolean {
    return this.#confineTo !== undefined;
  }

  /** For a location with no symlink in it. */
  allows(realLocation: string): boolean {
    return this.#confineTo?.some((folder) => isInside(folder, realLocation)) ?? true;
  }

  has(location: string): boolean {
    return this.#contents?.has(location) || existsSync(location);
  }

  read(location: string, maxBytes = this.maxFileBytes): Buffer {
    const held = this.#contents?.get(location);
    if (held) return held;
    if (this.#confineTo && !this.allows(realpathSync.native(location))) {
      throw new Error("it is outside the folders that may be read");
    }
    // Without O_NONBLOCK, opening a FIFO waits for a writer.
    const descriptor = openSync(location, constants.O_RDONLY | constants.O_NONBLOCK);
    try {
      const stats = fstatSync(descriptor);
      if (stats.isDirectory()) throw new Error("it is a folder");
      if (!stats.isFile()) throw new Error("it is a pipe or a device, not a regular file");
      if (stats.size > maxBytes) {
        throw new OversizedError(stats.size, maxBytes, readUpTo(descriptor, HEAD_BYTES));
      }
      return readUpTo(descriptor, stats.size);
    } finally {
      closeSync(descriptor);
    }
  }

  /** For a file that the run can do without. */
  readIfSmall(location: string, maxBytes?: number): Buffer | undefined {
    try {
      return this.read(location, maxBytes);
    } catch {
      return undefined;
    }
  }

  /** For a file that the run cannot do without. */
  readRequired(location: string, description: string): Buffer {
    try {
      return this.read(location);
    } catch (error) {
      throw new UserError(`cannot read ${description}: ${causeOf(error)}`, { cause: error });
    }
  }

  /** For Git's own files, which are often absent. */
  readOptionalText(location: string): string | undefined {
    return this.has(location) ? this.readIfSmall(location)?.toString() : undefined;
  }
}
