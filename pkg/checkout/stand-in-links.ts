import { basename, dirname, join, parse, relative, resolve } from "node:path";
import { type Child, type FileSystem, MAX_LINK_HOPS, systemError } from "../project/file-system.ts";
import { upwards } from "../project/paths.ts";

const asLink = (name: string): Child => ({
  name,
  isFile: () => false,
  isDirectory: () => false,
  isSymbolicLink: () => true,
});

/** A disk on which the files that stand in for symlinks are those symlinks. */
export class StandInLinks implements FileSystem {
  readonly #system: FileSystem;
  readonly #targets: ReadonlyMap<string, string>;
  readonly #holders: ReadonlySet<string>;

  /** `targets` has each link's target as it is written, by the stand-in's location. */
  constructor(system: FileSystem, targets: ReadonlyMap<string, string>) {
    this.#system = system;
    this.#targets = targets;
    this.#holders = new Set([...targets.keys()].map((location) => dirname(location)));
  }

  kindAt(location: string): "file" | "folder" | undefined {
    try {
      return this.#system.kindAt(this.#followed(location));
    } catch {
      return undefined;
    }
  }

  realLocation(location: string, hops = 0): string {
    const real = this.#system.realLocation(this.#followed(location));
    if (!this.#targets.has(real)) return real;
    // A true symlink, or another spelling of its name, has led to a stand-in.
    if (hops > MAX_LINK_HOPS) throw systemError("ELOOP");
    return this.realLocation(real, hops + 1);
  }

  linkTarget(location: string): string | undefined {
    try {
      const own = this.onDisk(location);
      return this.#targets.get(own) ?? this.#system.linkTarget(own);
    } catch {
      return undefined;
    }
  }

  children(location: string): Child[] {
    const folder = this.#followed(location);
    const children = this.#system.children(folder);
    if (!this.#holders.has(folder)) return children;
    return children.map((child) => (this.#targets.has(join(folder, child.name)) ? asLink(child.name) : child));
  }

  read(location: string, maxBytes: number): Uint8Array {
    return this.#system.read(this.#followed(location), maxBytes);
  }

  /** Where the disk itself has what is at a location, which may be a link. It throws for a loop. */
  onDisk(location: string): string {
    return join(this.#followed(dirname(location)), basename(location));
  }

  #followed(location: string, hops = 0): string {
    const link = [...upwards(location)].find((step) => this.#targets.has(step));
    if (link === undefined) return location;
    if (hops > MAX_LINK_HOPS) throw systemError("ELOOP");
    const target = resolve(dirname(link), this.#targets.get(link) as string);
    // Windows would sign in to whatever machine a checkout names, as in //host/share.
    if (parse(target).root !== parse(link).root) throw systemError("ENOENT");
    return this.#followed(join(target, relative(link, location)), hops + 1);
  }
}
