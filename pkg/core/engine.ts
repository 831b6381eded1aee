import createGlue, { type Call, type Glue } from "#glue";
import type { Role } from "./types.ts";

export interface SurfaceFile {
  path: string;
  /** Bytes are decoded as UTF-8, UTF-16 or Windows-1252. */
  content: string | Uint8Array;
  role?: Role;
}

/** @internal */
export function sizeOf(files: readonly SurfaceFile[]): number {
  return files.reduce((sum, file) => sum + file.content.length, 0);
}

/** The WebAssembly instance stopped. The next call starts a fresh one. */
export class TrapError extends Error {
  override name = "TrapError";

  /** Each entry point holds its own copy of this class, and `instanceof` must accept the errors of all. */
  static override [Symbol.hasInstance](value: unknown): boolean {
    return value instanceof Error && value.name === "TrapError";
  }
}

/** WebAssembly memory never shrinks, so an instance that grew past this is dropped. */
const KEPT_MEMORY_BYTES = 256 * 1024 * 1024;

/** Reserved memory costs nothing until it is touched. */
const LEAST_RESERVED_BYTES = 2 * 1024 * 1024;
const MOST_RESERVED_BYTES = 1024 * 1024 * 1024;
const RESERVED_BYTES_A_BYTE = 10;

const encoder = new TextEncoder();

/** @internal */
interface Instance {
  glue: Glue;
  memory: WebAssembly.Memory;
}

/**
 * Runs the core's operations on one instance, and replaces the instance after a trap.
 * @internal
 */
export class Engine {
  readonly #getModule: () => WebAssembly.Module;
  #instance: Instance | undefined;

  constructor(getModule: () => WebAssembly.Module) {
    this.#getModule = getModule;
  }

  run(operation: string, argument: string, files: readonly SurfaceFile[] = []): string {
    return this.runWith(operation, argument, files, (result) => result);
  }

  /** `read` may take the operation's binary outputs from the call before it is freed. */
  runWith<T>(
    operation: string,
    argument: string,
    files: readonly SurfaceFile[],
    read: (result: string, call: Call) => T,
  ): T {
    const { glue, memory } = (this.#instance ??= this.#start());
    let call: Call | undefined;
    try {
      call = new glue.Call();
      const size = sizeOf(files) + argument.length;
      call.reserve(Math.min(LEAST_RESERVED_BYTES + size * RESERVED_BYTES_A_BYTE, MOST_RESERVED_BYTES));
      for (const { path, content, role } of files) {
        const isText = typeof content === "string";
        call.add(path, isText ? encoder.encode(content) : content, isText, role);
      }
      const value = read(call.run(operation, argument), call);
      call.free();
      if (memory.buffer.byteLength > KEPT_MEMORY_BYTES) this.#instance = undefined;
      return value;
    } catch (error) {
      if (typeof error === "string") {
        call?.free();
        throw new TypeError(error, { cause: error });
      }
      this.#instance = undefined;
      const cause = error instanceof Error ? error.message : String(error);
      throw new TrapError(`ax-check stopped on an internal error (${cause})`, { cause: error });
    }
  }

  #start(): Instance {
    const module = this.#getModule();
    const glue = createGlue();
    return { glue, memory: glue.initSync({ module }).memory };
  }
}
