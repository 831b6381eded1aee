import { dirname, join } from "node:path";
import { readIndex } from "../../../pkg/checkout/index-file.ts";
import { HEAD_BYTES, OversizedError } from "../../../pkg/project/file-system.ts";
import { upwards } from "../../../pkg/project/paths.ts";
import type { FolderContents } from "../import/read-folder.ts";
import { targetOf } from "./git-links.ts";
import { MemoryFileSystem } from "./memory-file-system.ts";

/** Only workers have it. */
declare const FileReaderSync: new () => { readAsArrayBuffer(blob: Blob): ArrayBuffer };

const bytesOf = (blob: Blob): Uint8Array => new Uint8Array(new FileReaderSync().readAsArrayBuffer(blob));

function read(file: File | undefined, maxBytes: number): Uint8Array {
  if (!file) throw new Error("the browser cannot open it");
  if (file.size > maxBytes) throw new OversizedError(file.size, maxBytes, bytesOf(file.slice(0, HEAD_BYTES)));
  return bytesOf(file);
}

/** The folder at `location`, and the paths in it that the browser hides for the sake of a symlink. */
export async function diskOf(
  { files, folders }: FolderContents,
  location: string,
): Promise<{ system: MemoryFileSystem; unseen: string[] }> {
  const system = new MemoryFileSystem();
  for (const path of ["", ...folders]) system.addFolder(`${location}/${path}`);
  for (const [path, file] of files) system.add(`${location}/${path}`, { kind: "file", read: (max) => read(file, max) });

  const index = files.get(".git/index");
  const tracked = index ? readIndex(bytesOf(index)) : [];
  // Where git cannot make symlinks, it writes the target into a plain file.
  const links = tracked.filter(({ isLink, path, bytes }) => isLink && files.get(path)?.size !== bytes);
  const known =
    links.length > 0 ? [...folders, ...files.keys(), ...tracked.flatMap(({ path }) => [...upwards(path)])] : [];
  const paths = [...new Set(known)];
  const unseen: string[] = [];
  const ledTo: string[] = [];
  for (const link of links) {
    const target = await targetOf(link, paths);
    if (target !== undefined) {
      system.add(`${location}/${link.path}`, { kind: "link", target });
      ledTo.push(join(dirname(link.path), target, "."));
    } else if (!files.get(link.path) && !folders.includes(link.path)) {
      unseen.push(link.path);
    }
  }
  // Chromium's dialog for choosing a folder leaves out the folders that symlinks lead to.
  unseen.push(...new Set(ledTo.filter((path) => !system.kindAt(`${location}/${path}`))));
  return { system, unseen };
}
