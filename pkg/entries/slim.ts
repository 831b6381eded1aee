// `ax-check/slim` in Node.

import { slimEngine } from "../core/node-engine.ts";
import { initSlim } from "../core/node-init.ts";
import { createLibrary } from "../core/operations.ts";
import type { Init } from "../core/wasm-source.ts";

export * from "./common.ts";
export const { lintSurface, inspectSurface, createWorkspace, rules, applyFixes, formatReport, createBaseline } =
  createLibrary(slimEngine);
export const init: Init = initSlim;
