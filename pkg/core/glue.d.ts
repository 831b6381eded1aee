/** wasm-bindgen's output, wrapped by the build so that each instance gets its own state. See src/wasm/mod.rs. */
declare module "#glue" {
  /** Its methods throw a TypeError for a wrong argument. Anything else that they throw is a trap. */
  export interface CoreWorkspace {
    reserve(bytes: number): void;
    add(path: string, content: Uint8Array, isText: boolean, role: string | undefined): void;
    remove(path: string): void;
    run(operation: string, argument: unknown): unknown;
    free(): void;
  }
  export interface Glue {
    Workspace: new () => CoreWorkspace;
    initSync(options: { module: WebAssembly.Module }): { memory: WebAssembly.Memory };
  }
  export default function createGlue(): Glue;
}
