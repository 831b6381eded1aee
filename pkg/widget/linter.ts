import { createBrowserEngine } from "../core/browser-engine.ts";
import { slimWasmUrl } from "../core/browser-wasm.ts";
import type { SurfaceFile } from "../core/engine.ts";
import { examine } from "../core/examine.ts";
import type { Options, Report } from "../core/types.ts";
import { compileBlocking } from "./compile-blocking.ts";

export type Linter = (files: readonly SurfaceFile[], options: Options) => Report | Promise<Report>;

const { engine, init, initNow, isLoaded } = createBrowserEngine(slimWasmUrl);

const lintSurface = (files: readonly SurfaceFile[], options: Options): Report =>
  examine(engine, "check", files, options);

const slim: Linter = (files, options) =>
  isLoaded() ? lintSurface(files, options) : init().then(() => lintSurface(files, options));

let current = slim;

export const lint: Linter = (files, options) => current(files, options);

export function replaceLinter(linter: Linter): void {
  current = linter;
}

/** Has `lint` answer at once from now on, if it can be made to. */
export function loadNow(): void {
  try {
    if (current === slim) initNow(compileBlocking);
  } catch {
    // The next check loads it the usual way, and says what is wrong.
  }
}
