/** A compiled `WebAssembly.Module`. Node's own types do not declare that name. */
type CompiledModule = object;

/** Where `init` gets the WebAssembly: its URL or path, the reply to a fetch, its bytes, or a compiled module. */
export type WasmSource = string | URL | Response | ArrayBuffer | Uint8Array | CompiledModule;

/**
 * Loads the WebAssembly in a browser, a worker or a bundle. It may be called again, also after a failure; the first
 * source that loads is kept. Node needs it only in a bundle that has no `.wasm` file beside it.
 */
export type Init = (source?: WasmSource | PromiseLike<WasmSource>) => Promise<void>;
