// A browser hides symlinks, or shows them as copies. Git's index lists them, with the hash and the length of each target.

import { basename, dirname, relative } from "node:path";
import { hex, type IndexRecord } from "../../../pkg/checkout/index-file.ts";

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
