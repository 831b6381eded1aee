import { Engine } from "./engine.ts";
import type { Init, WasmSource } from "./wasm-source.ts";

async function compileResponse(response: Response): Promise<WebAssembly.Module> {
  if (!response.ok) throw new Error(`HTTP ${response.status}`);
  // Streaming needs this exact type, which many static servers do not send.
  if (response.headers.get("Content-Type") === "application/wasm" && "compileStreaming" in WebAssembly) {
    return WebAssembly.compileStreaming(response);
  }
  return WebAssembly.compile(await response.arrayBuffer());
}

async function loading(what: string, work: () => Promise<WebAssembly.Module>): Promise<WebAssembly.Module> {
  try {
    return await work();
  } catch (error) {
    const cause = error instanceof Error ? error.message : String(error);
    throw new Error(`ax-check could not load its WebAssembly from ${what}: ${cause}`, { cause: error });
  }
}

async function compile(source: WasmSource): Promise<WebAssembly.Module> {
  if (typeof source === "string" || source instanceof URL) {
    return loading(String(source), async () => compileResponse(await fetch(source)));
  }
  if (source instanceof Response) return loading(source.url || "the response", () => compileResponse(source));
  if (source instanceof ArrayBuffer || ArrayBuffer.isView(source)) {
    return loading("the bytes", () => WebAssembly.compile(source as BufferSource));
  }
  if (source instanceof WebAssembly.Module) return source;
  throw new TypeError("source must be a URL, a Response, bytes or a WebAssembly.Module");
}

/** An engine that works once `init` has resolved. `defaultUrl` is a function, as some runtimes have no module URL. */
export function createBrowserEngine(defaultUrl: () => URL): { engine: Engine; init: Init } {
  let module: WebAssembly.Module | undefined;
  let pending: Promise<void> | undefined;

  const engine = new Engine(() => {
    if (!module) throw new Error("ax-check is not loaded yet: call `await init()` first");
    return module;
  });

  async function load(source: Parameters<Init>[0]): Promise<void> {
    module = await compile((await source) ?? defaultUrl());
    // One call now makes a wrong module fail here, and not at the first check.
    try {
      engine.run("about", "null");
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
