/** wasm-bindgen's output, wrapped by the build so that each instance gets its own state. See src/wasm.rs. */
declare module "#glue" {
  export interface Call {
    reserve(bytes: number): void;
    add(path: string, content: Uint8Array, isText: boolean, role: string | undefined): void;
    /** Throws a string for a wrong argument. Anything else that it throws is a trap. */
    run(operation: string, argument: string): string;
    output(index: number): Uint8Array;
    free(): void;
  }
  export interface Glue {
    Call: new () => Call;
    initSync(options: { module: WebAssembly.Module }): { memory: WebAssembly.Memory };
  }
  export default function createGlue(): Glue;
}
