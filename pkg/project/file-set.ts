import type { SurfaceFile } from "../core/engine.ts";
import type { Role, Unreadable } from "../core/types.ts";
import type { Disk } from "./disk.ts";
import { causeOf, errorCode, WITHHELD } from "./errors.ts";
import { host } from "./host.ts";
import { isInside, pathOf } from "./paths.ts";
import type { Entry } from "./walk.ts";

const ROLE_RANK: Record<Role, number> = { context: 0, found: 1, named: 2 };

function reasonOf({ system }: Disk, error: unknown, { location }: Entry): string {
  const isDangling = errorCode(error) === "ENOENT" && system.linkTarget(location) !== undefined;
  return isDangling ? "it is a symlink to a file that is not there" : causeOf(error);
}

/** The files of one run. Each is in it once, however many names and reasons it has. */
export class FileSet {
  /** Where each file really is, by path. Text that was passed in has no location. */
  readonly locations = new Map<string, string>();
  readonly #disk: Disk;
  readonly #root: string;
  readonly #byLocation = new Map<string, SurfaceFile & { role: Role }>();
  readonly #unreadable = new Map<string, string>();

  constructor(disk: Disk, root: string) {
    this.#disk = disk;
    this.#root = root;
  }

  get files(): SurfaceFile[] {
    return [...this.#byLocation.values()];
  }

  /** Those whose content was passed in, and not read. */
  get given(): SurfaceFile[] {
    return this.files.filter(({ path }) => !this.locations.has(path));
  }

  get unreadable(): Unreadable[] {
    return [...this.#unreadable].map(([path, reason]) => ({ path, reason }));
  }

  /** False for a symlink that leads out of the project. A page that anyone can edit must not get such a file read. */
  staysInside({ location }: Entry): boolean {
    return isInside(this.#root, this.#disk.realOrSame(location));
  }

  fileAt(location: string): SurfaceFile | undefined {
    return this.#byLocation.get(location);
  }

  pathAt(location: string): string | undefined {
    return this.#byLocation.get(location)?.path;
  }

  markUnreadable(path: string, reason: string): void {
    if (!this.#unreadable.has(path)) this.#unreadable.set(path, reason);
  }

  /** Content that stands in for whatever is at `location`. */
  addContent(location: string, content: string | Uint8Array): string {
    const path = pathOf(this.#root, location);
    this.#byLocation.set(location, { path, content, role: "named" });
    return path;
  }

  addNamed(location: string): string | undefined {
    return this.add(pathOf(this.#root, location), { location, isLinked: true }, { role: "named" });
  }

  /** Nothing if the set has no file there. */
  replaceContent(location: string, content: Uint8Array): SurfaceFile | undefined {
    const known = this.#byLocation.get(location);
    return known && this.#byLocation.set(location, { ...known, content }).get(location);
  }

  /** Gives the path that the file has in the set, if it is in it. */
  add(path: string, entry: Entry, { role, isNeeded = false }: { role: Role; isNeeded?: boolean }): string | undefined {
    if (entry.isWithheld) return undefined;
    const real = entry.isLinked ? this.#disk.realOrSame(entry.location) : entry.location;
    const known = this.#byLocation.get(real);
    if (known) {
      if (ROLE_RANK[role] > ROLE_RANK[known.role]) known.role = role;
      return known.path;
    }
    try {
      const content = this.#disk.read(real);
      const file = { path: entry.isLinked ? this.#pathOfLinked(path, real) : path, content, role };
      this.#byLocation.set(real, file);
      this.locations.set(file.path, real);
      return file.path;
    } catch (error) {
      const isMissed = errorCode(error) !== WITHHELD && (role !== "context" || isNeeded);
      if (isMissed) this.markUnreadable(path, reasonOf(this.#disk, error, entry));
      return undefined;
    }
  }

  /** The real path, unless only the link's name says what the file is, as with CLAUDE.md → notes/agents.md. */
  #pathOfLinked(linkPath: string, real: string): string {
    if (!isInside(this.#root, real)) return linkPath;
    const realPath = pathOf(this.#root, real);
    if (realPath === linkPath) return realPath;
    const telling = new Set(host.selectFiles([linkPath, realPath], {}).flatMap((selection) => selection.paths));
    return telling.has(linkPath) && !telling.has(realPath) ? linkPath : realPath;
  }
}
