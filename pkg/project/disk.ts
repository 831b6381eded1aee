import { causeOf, UserError } from "./errors.ts";
import type { FileSystem } from "./file-system.ts";
import { isInside } from "./paths.ts";

/** Every read of a project goes through here, so that the size limit and the confinement hold for all of them. */
export class Disk {
  readonly system: FileSystem;
  readonly maxFileBytes: number;
  readonly #confineTo: readonly string[] | undefined;
  #contents: ReadonlyMap<string, Uint8Array> | undefined;

  constructor(system: FileSystem, maxFileBytes: number, confineTo?: readonly string[]) {
    this.system = system;
    this.maxFileBytes = maxFileBytes;
    this.#confineTo = confineTo?.filter((folder) => system.kindAt(folder)).map((folder) => system.realLocation(folder));
  }

  /** The same disk, but with other contents at some real locations. */
  withContents(contents: ReadonlyMap<string, Uint8Array>): Disk {
    const disk = new Disk(this.system, this.maxFileBytes, this.#confineTo);
    disk.#contents = contents;
    return disk;
  }

  /** The same limits, on another view of the files. */
  withSystem(system: FileSystem): Disk {
    return new Disk(system, this.maxFileBytes, this.#confineTo);
  }

  /** As `withSystem`, but the other contents still count. */
  seenThrough(system: FileSystem): Disk {
    const disk = this.withSystem(system);
    disk.#contents = this.#contents;
    return disk;
  }

  /** The locations whose content is not the disk's. */
  get overlaid(): string[] {
    return [...(this.#contents?.keys() ?? [])];
  }

  get isConfined(): boolean {
    return this.#confineTo !== undefined;
  }

  /** For a location with no symlink in it. */
  allows(realLocation: string): boolean {
    return this.#confineTo?.some((folder) => isInside(folder, realLocation)) ?? true;
  }

  /** It may throw if nothing is there. */
  allowsTargetOf(location: string): boolean {
    return !this.#confineTo || this.allows(this.system.realLocation(location));
  }

  /** For a location that only some view of the disk has, or whose link dangles. */
  realOrSame(location: string): string {
    try {
      return this.system.realLocation(location);
    } catch {
      return location;
    }
  }

  has(location: string): boolean {
    return this.#contents?.has(location) || this.system.kindAt(location) !== undefined;
  }

  read(location: string, maxBytes = this.maxFileBytes): Uint8Array {
    const held = this.#contents?.get(location);
    if (held) return held;
    if (!this.allowsTargetOf(location)) throw new Error("it is outside the folders that may be read");
    return this.system.read(location, maxBytes);
  }

  /** For a file that the run can do without. */
  readIfSmall(location: string, maxBytes?: number): Uint8Array | undefined {
    try {
      return this.read(location, maxBytes);
    } catch {
      return undefined;
    }
  }

  /** For a file that the run cannot do without. */
  readRequired(location: string, description: string): Uint8Array {
    try {
      return this.read(location);
    } catch (error) {
      throw new UserError(`cannot read ${description}: ${causeOf(error)}`, { cause: error });
    }
  }

  /** For Git's own files, which are often absent. */
  readOptionalText(location: string): string | undefined {
    const content = this.has(location) ? this.readIfSmall(location) : undefined;
    return content && new TextDecoder().decode(content);
  }
}
