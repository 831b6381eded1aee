// `ax-check/slim` in browsers, workers and bundles.

import { createBrowserEngine } from "../core/browser-engine.ts";
import { slimWasmUrl } from "../core/browser-wasm.ts";
import { createLibrary } from "../core/operations.ts";

const { engine, init } = createBrowserEngine(slimWasmUrl);

export * from "./common.ts";
export const { lintSurface, inspectSurface, createWorkspace, rules, applyFixes, formatReport, createBaseline } =
  createLibrary(engine);
export { init };
