import { basename, dirname, join, resolve } from "node:path";
import type { Disk } from "../project/disk.ts";
import { WITHHELD } from "../project/errors.ts";
import {
  type Child,
  type FileSystem,
  HEAD_BYTES,
  MAX_LINK_HOPS,
  OversizedError,
  systemError,
} from "../project/file-system.ts";

/** What git has at a location. */
export interface Stored {
  kind: "file" | "link" | "submodule";
  /** A file's bytes or a link's target, where those on disk will not do. An error says why git does not give them. */
  content?: Buffer | Error;
}

/** No commit is expected to bring these, so they are always the disk's. */
const NEVER_COMMITTED = new Set([".git", "node_modules"]);

/** As a content: the file is known by name only. */
export const UNKNOWN_CONTENT = systemError(WITHHELD);

/** A disk with files from git laid over it. */
export class Overlay implements FileSystem {
  readonly #disk: Disk;
  readonly #stored: ReadonlyMap<string, Stored>;
  readonly #folders = new Map<string, Set<string>>();
  readonly #hidesOthers: boolean;

  /** With `hidesOthers`, nothing else is found under `root`. A file that the user names can still be read. */
  constructor(disk: Disk, root: string, stored: ReadonlyMap<string, Stored>, hidesOthers: boolean) {
    this.#disk = disk;
    this.#stored = stored;
    this.#hidesOthers = hidesOthers;
    this.#folders.set(root, new Set());
    for (let location of stored.keys()) {
      for (let isNew = true; isNew && location !== dirname(location); location = dirname(location)) {
        const names = this.#folders.get(dirname(location));
        isNew = !names;
        this.#folders.set(dirname(location), (names ?? new Set<string>()).add(basename(location)));
      }
    }
  }

  kindAt(location: string): "file" | "folder" | undefined {
    try {
      const real = this.realLocation(location);
      if (this.#isFolder(real)) return "folder";
      return this.#stored.has(real) ? "file" : this.#disk.system.kindAt(real);
    } catch {
      return undefined;
    }
  }

  realLocation(location: string, hops = 0): string {
    if (hops > MAX_LINK_HOPS) throw systemError("ELOOP");
    if (this.#folders.has(location) || location === dirname(location)) return location;
    const [folder, name] = [this.realLocation(dirname(location), hops), basename(location)];
    const inner = join(folder, name);
    const isStored = this.#stored.has(inner) || this.#folders.has(inner);
    const isHidden = this.#hidesOthers && this.#folders.has(folder) && !NEVER_COMMITTED.has(name);
    if (!isStored && isHidden) throw systemError("ENOENT");
    const target = this.linkTarget(inner);
    if (target !== undefined) return this.realLocation(resolve(folder, target), hops + 1);
    return isStored ? inner : this.#disk.system.realLocation(inner);
  }

  linkTarget(location: string): string | undefined {
    const { kind, content } = this.#stored.get(location) ?? {};
    if (kind ? kind !== "link" : this.#folders.has(location)) return undefined;
    return content instanceof Buffer ? content.toString() : this.#disk.system.linkTarget(location);
  }

  children(location: string): Child[] {
    const { system } = this.#disk;
    const names = this.#folders.get(location);
    if (!names) return this.#stored.has(location) && !system.kindAt(location) ? [] : system.children(location);
    const others = this.#hidesOthers || system.kindAt(location) !== "folder" ? [] : system.children(location);
    return [...others.filter(({ name }) => !names.has(name)), ...[...names].map((name) => this.#child(location, name))];
  }

  read(location: string, maxBytes: number): Uint8Array {
    const real =
      this.#stored.get(location)?.kind === "link" || this.kindAt(location) ? this.realLocation(location) : location;
    const content = this.#stored.get(real)?.content;
    if (!content) return this.#disk.read(real, maxBytes);
    if (content instanceof Error) throw content;
    if (content.length > maxBytes) throw new OversizedError(content.length, maxBytes, content.subarray(0, HEAD_BYTES));
    return content;
  }

  #isFolder(location: string): boolean {
    return this.#folders.has(location) || this.#stored.get(location)?.kind === "submodule";
  }

  #child(folder: string, name: string): Child {
    const location = join(folder, name);
    const kind = this.#isFolder(location) ? "folder" : this.#stored.get(location)?.kind;
    return {
      name,
      isFile: () => kind === "file",
      isDirectory: () => kind === "folder",
      isSymbolicLink: () => kind === "link",
    };
  }
}
