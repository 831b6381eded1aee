import { assertFiles, objectJson, optionsJson } from "./arguments.ts";
import type { Engine, SurfaceFile } from "./engine.ts";
import type { Change, Options, ToolChanges } from "./types.ts";

/** What the full build exports beside the `Library`. */
export interface ToolComparison {
  /**
   * What changed in the tools: since the base of `options.change`, or else since `options.snapshots` were taken.
   * With `until`, the later side is the base of that change.
   */
  compareTools(files: readonly SurfaceFile[], options: Options, until?: Change): ToolChanges;
  /** For a terminal, or for release notes. */
  formatToolChanges(changes: ToolChanges, format?: "text" | "markdown"): string;
}

/** @internal */
export function createToolComparison(engine: Engine): ToolComparison {
  return {
    compareTools(files, options, until) {
      assertFiles(files);
      const later = until && objectJson(until, "until");
      return JSON.parse(engine.withFiles(files, optionsJson(options), (core) => core.compareTools(later)));
    },

    formatToolChanges(changes, format = "text") {
      if (format !== "text" && format !== "markdown") throw new TypeError('format must be "text" or "markdown"');
      const json = objectJson(changes, "changes");
      return engine.call((glue) => glue.formatToolChanges(json, format === "markdown"));
    },
  };
}
