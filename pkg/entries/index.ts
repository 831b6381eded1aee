// `ax-check` in Node.

import { engine } from "../core/node-engine.ts";
import { initFull } from "../core/node-init.ts";
import { createLibrary } from "../core/operations.ts";
import { createToolComparison } from "../core/tool-changes.ts";
import type { Init } from "../core/wasm-source.ts";

export * from "./common.ts";
export const { lintSurface, inspectSurface, createWorkspace, rules, applyFixes, formatReport, createBaseline } =
  createLibrary(engine);
export const { compareTools, formatToolChanges } = createToolComparison(engine);
export const init: Init = initFull;
