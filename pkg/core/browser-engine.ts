import { compileFetched, compileWasm } from "./compile-wasm.ts";
import { Engine } from "./engine.ts";
import type { Init } from "./wasm-source.ts";

/** An engine that works once `init` has resolved. `defaultUrl` is a function, as some runtimes have no module URL. */
export function createBrowserEngine(defaultUrl: () => URL): { engine: Engine; init: Init } {
  let module: WebAssembly.Module | undefined;
  let pending: Promise<void> | undefined;

  const engine = new Engine(() => {
    if (!module) throw new Error("ax-check is not loaded yet: call `await init()` first");
    return module;
  });

  async function load(source: Parameters<Init>[0]): Promise<void> {
    module = await compileWasm((await source) ?? defaultUrl(), compileFetched);
    // One call now makes a wrong module fail here, and not at the first check.
    try {
      engine.run("about");
    } catch (error) {
      throw new Error("the source is not this entry's WebAssembly, or is of another version", { cause: error });
    }
  }

  const init: Init = (source) =>
    (pending ??= load(source).catch((error: unknown) => {
      module = pending = undefined;
      throw error;
    }));

  return { engine, init };
}
