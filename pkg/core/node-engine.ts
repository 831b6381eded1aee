import { Engine } from "./engine.ts";
import { fullWasm, slimWasm } from "./node-wasm.ts";

export const fullEngine = new Engine(() => fullWasm.find() ?? fullWasm.throwNotFound());

/** The full build offers every operation of the slim one, so a bundle needs only that. */
export const slimEngine = new Engine(() => slimWasm.find() ?? fullWasm.find() ?? fullWasm.throwNotFound());
