/** As Node's `Dirent`. */
export interface Child {
  name: string;
  isFile(): boolean;
  isDirectory(): boolean;
  isSymbolicLink(): boolean;
}

/**
 * All that loading a project asks of a disk, so that the command line and the playground choose the same files.
 * Errors carry Node's `code`.
 */
export interface FileSystem {
  /** Of what a location leads to. Anything but a folder is a file. */
  kindAt(location: string): "file" | "folder" | undefined;
  /** With every symlink followed. It throws if nothing is there. */
  realLocation(location: string): string;
  /** Nothing if the location is no symlink. */
  linkTarget(location: string): string | undefined;
  children(location: string): Child[];
  /** A larger file is an OversizedError. */
  read(location: string, maxBytes: number): Uint8Array;
}

/** As many as Linux follows. */
export const MAX_LINK_HOPS = 40;

export const systemError = (code: string): Error => Object.assign(new Error(code), { code });

/** Enough of an oversized file to tell what kind it is. */
export const HEAD_BYTES = 64 * 1024;

export class OversizedError extends Error {
  readonly head: Uint8Array;

  constructor(size: number, limit: number, head: Uint8Array) {
    super(`it is ${megabytes(size)}, and the limit is ${megabytes(limit)}`);
    this.head = head;
  }
}

export function megabytes(bytes: number): string {
  return `${Number((bytes / 2 ** 20).toFixed(1))} MiB`;
}
