// What the plugins need of Node. Nothing is imported, as the plugins also run in browsers, and `import()`
// would be too late for markdown-it, which cannot wait.

import type { Library } from "../core/operations.ts";

export const hasBuiltIns = (): boolean => Boolean(globalThis.process?.getBuiltinModule);

function builtIns(): NodeJS.Process["getBuiltinModule"] {
  const load = globalThis.process?.getBuiltinModule;
  if (!load) throw new Error("ax-check: `check` runs only in Node, from 20.16 or 22.3 on");
  return load;
}

export function loadLibrary(): Library {
  return builtIns()("node:module").createRequire(import.meta.url)("ax-check");
}

/** From the working directory, so that the folders above a project do not decide how its pages are read. */
export function projectPath(path: string, cwd: string = process.cwd()): string {
  const { relative, resolve } = builtIns()("node:path");
  return relative(cwd, resolve(cwd, path));
}

/** None if there is no such file: a host may make a page's path up. */
export function readText(path: string): string | undefined {
  const { readFileSync, statSync } = builtIns()("node:fs");
  return statSync(path, { throwIfNoEntry: false })?.isFile() ? readFileSync(path, "utf8") : undefined;
}
