import { loadProject, locateProject, type Project } from "../project/load.ts";
import { DEFAULT_TIMEOUT_MS, type LoadOptions } from "../project/options.ts";
import { exactly } from "./base.ts";
import { readDifference } from "./difference.ts";

/** The project beside that very commit, on whichever branch it lies. */
export async function loadBeside(ref: string, options: LoadOptions): Promise<Project> {
  const { site, root } = locateProject(options);
  const settings = { isStaged: false, timeoutMs: options.timeoutMs ?? DEFAULT_TIMEOUT_MS };
  const difference = await readDifference(site.disk, root, (repository) => exactly(repository, ref), settings);
  return loadProject({ ...options, since: undefined }, difference);
}
