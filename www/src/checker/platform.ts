// What `#platform` is in the playground. The full build does all the work.

import wasmUrl from "ax-check/ax-check.wasm?url";
import { createBrowserEngine } from "../../../pkg/core/browser-engine.ts";

export const { engine: fullEngine, init } = createBrowserEngine(() => new URL(wasmUrl, import.meta.url));
export const slimEngine = fullEngine;
