// `ax-check/slim` in browsers, workers and bundles.

import { createBrowserEngine } from "../core/browser-engine.ts";
import { createLibrary } from "../core/operations.ts";

// Bundlers copy the file only when they see this exact form.
const { engine, init } = createBrowserEngine(() => new URL("./ax-check.slim.wasm", import.meta.url));

export * from "./common.ts";
export const { lintSurface, inspectSurface, createWorkspace, rules, applyFixes, formatReport, createBaseline } =
  createLibrary(engine);
export { init };
