import { slimEngine } from "../core/node-engine.ts";
import { createHostSupport } from "../core/operations.ts";

/** None of these queries reads source, so the smaller build answers them and the larger may never be compiled. */
export const host = createHostSupport(slimEngine);
