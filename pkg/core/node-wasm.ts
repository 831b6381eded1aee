import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

/** One build's WebAssembly in Node: the module that `init` was given, or else the file beside the script. */
export class NodeWasm {
  readonly #name: string;
  readonly #url: () => URL;
  /** Nothing is read or compiled until the first call. */
  module: WebAssembly.Module | undefined;

  constructor(name: string, url: () => URL) {
    this.#name = name;
    this.#url = url;
  }

  find(): WebAssembly.Module | undefined {
    if (this.module) return this.module;
    const file = this.fileBesideScript();
    if (file) this.module = new WebAssembly.Module(readFileSync(file));
    return this.module;
  }

  fileBesideScript(): string | undefined {
    try {
      const file = fileURLToPath(this.#url());
      if (existsSync(file)) return file;
    } catch {
      // A user's CommonJS bundle may have no `import.meta.url`.
    }
    return typeof __dirname === "string" ? [join(__dirname, this.#name)].find(existsSync) : undefined;
  }

  throwNotFound(): never {
    throw new Error(
      `ax-check cannot find ${this.#name}. If this program is bundled, copy node_modules/ax-check/dist/${this.#name} ` +
        "beside the bundle, or call `await init(source)` first with that file's path or bytes",
    );
  }
}

// webpack copies a file only when it sees this exact form.
export const fullWasm = new NodeWasm("ax-check.wasm", () => new URL("./ax-check.wasm", import.meta.url));
export const slimWasm = new NodeWasm("ax-check.slim.wasm", () => new URL("./ax-check.slim.wasm", import.meta.url));
