import { setFlagsFromString } from "node:v8";

// V8 optimises busy WebAssembly in the background, and Node does not exit before that is done. For a short run it
// takes longer than the work itself. The flags hold for the whole process, so no library call may set them.

/** From about here a run lasts long enough to gain. */
export const LONG_RUN_BYTES = 16 * 1024 * 1024;

/** Node 20 to 24, where this was measured. V8 complains on stderr of a flag that it does not know. */
const MEASURED_V8 = /^1[123]\./;

/** For the WebAssembly that is compiled from now on. */
export function useOptimiser(isOn: boolean): void {
  if (!MEASURED_V8.test(process.versions.v8)) return;
  const no = isOn ? "" : "no-";
  // Validating only the functions that run saves a little more.
  setFlagsFromString(`--${no}wasm-dynamic-tiering --${no}wasm-tier-up --wasm-lazy-validation`);
}
