import { dirname } from "node:path";
import { blobsBySize } from "../history/blobs.ts";
import type { Disk } from "../project/disk.ts";
import type { Listing } from "../project/walk.ts";
import type { Difference } from "./difference.ts";
import { SUBMODULE, SYMLINK } from "./git-index.ts";

/** The disk as it would be if the index were checked out. */
export async function stagedDisk(disk: Disk, { repository, unstaged }: Difference): Promise<Disk> {
  const files = unstaged.filter(({ mode }) => mode !== SYMLINK);
  const blobs = await blobsBySize(repository, new Set(files.map(({ blob }) => blob)), disk.maxFileBytes);
  const contents = files.flatMap(({ location, blob }) => {
    const content = blobs.get(blob);
    return content ? [[location, content] as const] : [];
  });
  return disk.withContents(new Map(contents));
}

/** Makes a listing of the work tree one of the index. */
export function keepStaged(listing: Listing, { index, unstaged }: Difference): void {
  const staged = new Set(index.map(({ path }) => path));
  const isBehindLink = (path: string): boolean =>
    path !== "." && ((staged.has(path) && listing.symlinks.has(path)) || isBehindLink(dirname(path)));
  for (const [path, { isLinked }] of listing.entries) {
    if (staged.has(path) || (isLinked && isBehindLink(path))) continue;
    listing.entries.delete(path);
    listing.symlinks.delete(path);
  }
  for (const { path, location, mode } of unstaged) {
    if (mode !== SYMLINK && mode !== SUBMODULE) listing.entries.set(path, { location, isLinked: false });
  }
}
