import { readFileSync } from "node:fs";
import { Engine } from "./engine.ts";

/** Every bundle is in dist/, beside the WebAssembly. Nothing is read or compiled until the first call. */
function engineFor(url: URL): Engine {
  let module: WebAssembly.Module | undefined;
  return new Engine(() => (module ??= new WebAssembly.Module(readFileSync(url))));
}

export const fullEngine = engineFor(new URL("./ax-check.wasm", import.meta.url));
export const slimEngine = engineFor(new URL("./ax-check.slim.wasm", import.meta.url));
