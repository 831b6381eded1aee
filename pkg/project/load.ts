import type { Engine, SurfaceFile } from "../core/engine.ts";
import type { FailOn, Options } from "../core/types.ts";
import type { LoadOptions } from "./options.ts";

/** One read of a project, which can be linted any number of times. */
export interface Project {
  /** The real, absolute folder that every path in `files` and `options` is relative to. */
  root: string;
  files: SurfaceFile[];
  /** For lintSurface: the config file merged with the caller's options, the tree and the catalogues. */
  options: Options;
  engine: Engine;
  /** From the config file. */
  failOn?: FailOn;
}

/** Throws a UserError for a missing path, a bad config or a server that fails. A project with no files is no error. */
export async function loadProject(_options: LoadOptions = {}): Promise<Project> {
  throw new Error("loadProject is not written yet");
}
