// `ax-check` in browsers, workers and bundles.

import { createBrowserEngine } from "../core/browser-engine.ts";
import { fullWasmUrl } from "../core/browser-wasm.ts";
import { createLibrary } from "../core/operations.ts";
import { createToolComparison } from "../core/tool-changes.ts";

const { engine, init } = createBrowserEngine(fullWasmUrl);

export * from "./common.ts";
export const { lintSurface, inspectSurface, createWorkspace, rules, applyFixes, formatReport, createBaseline } =
  createLibrary(engine);
export const { compareTools, formatToolChanges } = createToolComparison(engine);
export { init };
