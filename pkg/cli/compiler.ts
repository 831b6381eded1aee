import { fullEngine } from "../core/node-engine.ts";
import type { Project } from "../project/load.ts";

/** Below this a run ends before V8's optimising compiler has paid for itself; trying doubles the time. */
const SHORT_RUN_BYTES = 16 * 1024 * 1024;

/** Node 20 to 24, where this was measured. V8 complains on stderr of a flag that it does not know. */
const MEASURED_V8 = /^1[123]\./;

/** The flags hold for the whole process, so only a command that runs once may set them, and no library call. */
export async function skipOptimiserIfShort({ engine, files }: Project): Promise<void> {
  if (engine !== fullEngine || !MEASURED_V8.test(process.versions.v8)) return;
  if (files.reduce((sum, file) => sum + file.content.length, 0) > SHORT_RUN_BYTES) return;
  const { setFlagsFromString } = await import("node:v8");
  setFlagsFromString("--no-wasm-dynamic-tiering --no-wasm-tier-up");
}
