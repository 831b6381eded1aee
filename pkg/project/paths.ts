import { dirname, isAbsolute, relative, sep } from "node:path";

// A "location" is an absolute path on disk. A "path" is what the core sees: relative to the project's root,
// with forward slashes, in NFC.

export function withSlashes(location: string): string {
  return sep === "/" ? location : location.replaceAll(sep, "/");
}

/** Cursor gives a Windows path as it stands in a URI, "/c:/work". No name on Windows has a colon, so that is no guess. */
export function asNativePath(given: string): string {
  return sep === "/" ? given : given.replace(/^[\\/]([a-z]:)(?:[\\/]|$)/i, "$1/");
}

/** The root itself is "". */
export function pathOf(root: string, location: string): string {
  return withSlashes(relative(root, location)).normalize("NFC");
}

/** The core's name for what a server sent, which is in no file. */
export function isVirtual(path: string): boolean {
  return /^(mcp|snapshot):/.test(path);
}

/** Whether a location is the folder or lies under it. */
export function isInside(folder: string, location: string): boolean {
  const route = relative(folder, location);
  return route !== ".." && !route.startsWith(`..${sep}`) && !isAbsolute(route);
}

/** What the paths under a folder start with. */
export function prefixOf(folderPath: string): string {
  return folderPath && `${folderPath}/`;
}

export function hasPrefix(path: string, prefix: string): boolean {
  return path.startsWith(prefix) && !path.startsWith("../", prefix.length);
}

/** The folder, then each one above it. */
export function* upwards(folder: string): Generator<string> {
  for (let current = folder; ; current = dirname(current)) {
    yield current;
    if (dirname(current) === current) return;
  }
}
