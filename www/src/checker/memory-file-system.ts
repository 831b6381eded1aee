import { basename, dirname, resolve } from "node:path";
import { type Child, type FileSystem, MAX_LINK_HOPS, systemError } from "../../../pkg/project/file-system.ts";

type Folder = { kind: "folder"; children: Map<string, Node> };
type Leaf = { kind: "file"; read(maxBytes: number): Uint8Array } | { kind: "link"; target: string };
type Node = Folder | Leaf;

const namesIn = (location: string): string[] => location.split("/").filter(Boolean);

/** A disk made of what the page was given. */
export class MemoryFileSystem implements FileSystem {
  readonly #top: Folder = { kind: "folder", children: new Map() };

  addFolder(location: string): Folder {
    return namesIn(location).reduce((parent, name) => {
      const known = parent.children.get(name);
      const folder: Folder = known?.kind === "folder" ? known : { kind: "folder", children: new Map() };
      parent.children.set(name, folder);
      return folder;
    }, this.#top);
  }

  /** It replaces whatever is there. */
  add(location: string, leaf: Leaf): void {
    this.addFolder(dirname(location)).children.set(basename(location), leaf);
  }

  kindAt(location: string): "file" | "folder" | undefined {
    try {
      return this.#follow(location).node.kind;
    } catch {
      return undefined;
    }
  }

  realLocation(location: string): string {
    return this.#follow(location).real;
  }

  linkTarget(location: string): string | undefined {
    if (this.kindAt(dirname(location)) !== "folder") return undefined;
    const node = this.#folderAt(dirname(location)).children.get(basename(location));
    return node?.kind === "link" ? node.target : undefined;
  }

  children(location: string): Child[] {
    return [...this.#folderAt(location).children].map(([name, { kind }]) => ({
      name,
      isFile: () => kind === "file",
      isDirectory: () => kind === "folder",
      isSymbolicLink: () => kind === "link",
    }));
  }

  read(location: string, maxBytes: number): Uint8Array {
    const { node } = this.#follow(location);
    if (node.kind === "folder") throw systemError("EISDIR");
    return node.read(maxBytes);
  }

  #folderAt(location: string): Folder {
    const { node } = this.#follow(location);
    if (node.kind !== "folder") throw systemError("ENOTDIR");
    return node;
  }

  #follow(location: string, hops = 0): { real: string; node: Exclude<Node, { kind: "link" }> } {
    if (hops > MAX_LINK_HOPS) throw systemError("ELOOP");
    const names = namesIn(location);
    let node: Exclude<Node, { kind: "link" }> = this.#top;
    for (const [depth, name] of names.entries()) {
      if (node.kind !== "folder") throw systemError("ENOTDIR");
      const child: Node | undefined = node.children.get(name);
      if (!child) throw systemError("ENOENT");
      if (child.kind === "link") {
        return this.#follow(resolve("/", ...names.slice(0, depth), child.target, ...names.slice(depth + 1)), hops + 1);
      }
      node = child;
    }
    return { real: `/${names.join("/")}`, node };
  }
}
