// A browser hides symlinks, or shows them as copies. Git's index lists them, with the hash and the length of each target.

import { basename, dirname, isAbsolute, join, relative } from "node:path";
import { hex, type IndexRecord } from "../../../pkg/checkout/index-file.ts";
import { MAX_LINK_HOPS } from "../../../pkg/project/file-system.ts";

const encoder = new TextEncoder();

/** The way from the link to one of `paths`, if it has the target's hash. Only a secure origin can hash. */
export async function targetOf(link: IndexRecord, paths: readonly string[]): Promise<string | undefined> {
  const isNamesake = (path: string) => basename(path) === basename(link.path);
  for (const path of crypto.subtle ? [...paths.filter(isNamesake), ...paths] : []) {
    const route = relative(`/${dirname(link.path)}`, `/${path}`);
    for (const target of [route, `./${route}`, `${route}/`, `./${route}/`]) {
      if (target.length > link.bytes || encoder.encode(target).length !== link.bytes) continue;
      const hash = await crypto.subtle.digest("SHA-1", encoder.encode(`blob ${link.bytes}\0${target}`));
      if (hex(new Uint8Array(hash)) === link.blob) return target;
    }
  }
  return undefined;
}

/** Where a path leads, given each link's target. Nothing if that is outside the project, or a loop. */
export function realPath(path: string, links: ReadonlyMap<string, string>, hops = 0): string | undefined {
  const names = path.split("/");
  if (names[0] === ".." || hops > MAX_LINK_HOPS) return undefined;
  for (let depth = 1; depth <= names.length; depth++) {
    const link = names.slice(0, depth).join("/");
    const target = links.get(link);
    if (target === undefined) continue;
    return isAbsolute(target)
      ? undefined
      : realPath(join(dirname(link), target, ...names.slice(depth)), links, hops + 1);
  }
  return path;
}
