// Finds the config files that one extends. It reads JSON and nothing else, so no code of a package runs.

import { dirname, isAbsolute, join, relative, resolve } from "node:path";
import type { SurfaceFile } from "../core/engine.ts";
import type { Disk } from "./disk.ts";
import { blamingUser, UserError } from "./errors.ts";
import { host } from "./host.ts";
import { isInside, upwards, withSlashes } from "./paths.ts";
import { CONFIG_FILE } from "./root.ts";

/** Its path is its name in messages. */
export interface ConfigFile extends SurfaceFile {
  location: string;
}

const isPath = (name: string): boolean => /^\.\.?(\/|$)/.test(name) || isAbsolute(name);

/** Where a name may lead: beside the file, and then into the packages that Node would search. */
export function placesOf(typed: string, folder: string): string[] {
  const name = typed.replaceAll("\\", "/");
  const installed = isPath(name) ? [] : [...upwards(folder)].map((above) => join(above, "node_modules", name));
  return [resolve(folder, name), ...installed];
}

function find({ system }: Disk, name: string, folder: string): string | undefined {
  const places = placesOf(name, folder).map((one) => (system.kindAt(one) === "folder" ? join(one, CONFIG_FILE) : one));
  return places.find((place) => system.kindAt(place) === "file");
}

function whyMissing(name: string): string {
  if (/^[a-z][a-z\d+.-]+:\/\//i.test(name)) return "a URL is not fetched; install the file as an npm package";
  return isPath(name) ? "there is no such file" : "it is no file, and in no installed package; install the package";
}

/** The file and all that it extends, the weakest first. One that is extended twice keeps its first place. */
export function readChain(disk: Disk, cwd: string, own: { location: string; path: string }): ConfigFile[] {
  const files = new Map<string, ConfigFile>();
  const shown = (location: string) => {
    const route = relative(cwd, location);
    return withSlashes(isInside(cwd, location) || route.length < location.length ? route : location);
  };
  const visit = (location: string, chain: readonly string[], above: readonly string[]): void => {
    const path = chain.at(-1) as string;
    const content = disk.readRequired(location, `the config file ${chain.join(" → ")}`);
    // pnpm puts a package's dependencies beside its real folder.
    const real = disk.realOrSame(location);
    if (above.includes(real)) throw new UserError(`the config files extend each other: ${chain.join(" → ")}`);
    if (files.has(real)) return;
    const { extends: names = [] } = blamingUser(path, () => host.parseConfig({ path, content }));
    for (const name of [names].flat()) {
      const found = find(disk, name, dirname(real));
      // A URL may hold a credential.
      const typed = name.replace(/(?<=:\/\/).*/, "…");
      if (!found) throw new UserError(`cannot extend ${[...chain, typed].join(" → ")}: ${whyMissing(name)}`);
      visit(found, [...chain, shown(found)], [...above, real]);
    }
    files.set(real, { path, content, location });
  };
  visit(own.location, [own.path], []);
  return [...files.values()];
}
