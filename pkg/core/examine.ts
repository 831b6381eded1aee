import { assertFiles, optionsJson } from "./arguments.ts";
import type { Engine, SurfaceFile } from "./engine.ts";
import { isolatingTraps } from "./isolate.ts";
import type { Options } from "./types.ts";

/** Apart from the library's other operations, which the widget's readers need not download. */
export function examine<T>(
  engine: Engine,
  operation: "check" | "inspect",
  files: readonly SurfaceFile[],
  options: Options,
): T {
  assertFiles(files);
  const json = optionsJson(options);
  return isolatingTraps(files, (readable, lost) => {
    const unreadable = lost.length > 0 && [...(options.unreadable ?? []), ...lost];
    const argument = unreadable ? optionsJson({ ...options, unreadable } as Options) : json;
    return JSON.parse(engine.withFiles(readable, argument, (core) => core[operation]())) as T;
  });
}
