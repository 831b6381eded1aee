import type { SurfaceFile } from "../core/engine.ts";
import type { Options, Report } from "../core/types.ts";
import { init, lintSurface } from "../entries/slim-browser.ts";

export type Linter = (files: readonly SurfaceFile[], options: Options) => Report | Promise<Report>;

let current: Linter = async (files, options) => {
  await init();
  return lintSurface(files, options);
};

/** Has every preview check with `linter`, such as the full build or a worker, in place of the slim build. */
export function setLinter(linter: Linter): void {
  if (typeof linter !== "function") throw new TypeError("linter must be a function");
  current = linter;
}

export const lint: Linter = (files, options) => current(files, options);
