// What `#platform` is in Node. The playground has its own.

import type ignore from "ignore";

export { fullEngine, slimEngine } from "../core/node-engine.ts";

/** Loaded on use, to keep the start short. */
export const loadIgnore = (): typeof ignore => require("ignore") as typeof ignore;
