import type { WasmSource } from "./wasm-source.ts";

/** Compiles what lies at an address. Hosts differ in what an address may be. */
export type CompileAddress = (address: string | URL) => Promise<WebAssembly.Module>;

async function compileResponse(response: Response): Promise<WebAssembly.Module> {
  if (!response.ok) throw new Error(`HTTP ${response.status}`);
  // Streaming needs this exact type, which many static servers do not send.
  if (response.headers.get("Content-Type") === "application/wasm" && "compileStreaming" in WebAssembly) {
    return WebAssembly.compileStreaming(response);
  }
  try {
    return await WebAssembly.compile(await response.arrayBuffer());
  } catch (error) {
    // Many sites answer any unknown address with their front page.
    if (!response.headers.get("Content-Type")?.startsWith("text/html")) throw error;
    throw new Error("the server sent a web page, so the file is probably not there", { cause: error });
  }
}

export const compileFetched: CompileAddress = async (address) => compileResponse(await fetch(address));

async function loading(what: string, work: () => Promise<WebAssembly.Module>): Promise<WebAssembly.Module> {
  try {
    return await work();
  } catch (error) {
    const cause = error instanceof Error ? error.message : String(error);
    throw new Error(`ax-check could not load its WebAssembly from ${what}: ${cause}`, { cause: error });
  }
}

export async function compileWasm(source: WasmSource, compileAddress: CompileAddress): Promise<WebAssembly.Module> {
  if (typeof source === "string" || source instanceof URL) return loading(String(source), () => compileAddress(source));
  if (source instanceof ArrayBuffer || ArrayBuffer.isView(source)) {
    return loading("the bytes", () => WebAssembly.compile(source as BufferSource));
  }
  if (source instanceof WebAssembly.Module) return source;
  // Last, as Node loads its whole HTTP client to answer this.
  if (source instanceof Response) return loading(source.url || "the response", () => compileResponse(source));
  throw new TypeError("source must be a URL, a Response, bytes or a WebAssembly.Module");
}
