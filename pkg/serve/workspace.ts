import { resolve } from "node:path";
import { pathsFrom, relocateReport } from "../cli/relocate.ts";
import type { Report } from "../core/types.ts";
import { UserError } from "../project/errors.ts";
import type { Project } from "../project/load.ts";
import { locate } from "../project/locate.ts";
import { nodeFileSystem } from "../project/node-file-system.ts";
import type { CheckOptions, LoadOptions } from "../project/options.ts";
import { isInside } from "../project/paths.ts";
import { realLocation } from "../project/targets.ts";

/** What the command line of `serve` allowed. No call can widen it. */
export class Workspace {
  readonly #roots: readonly string[];
  /** Where relative paths start, in calls and in replies: the working directory, if it may be read. */
  readonly #home: string;
  /** What every call loads its project with. */
  readonly options: LoadOptions;

  constructor(folders: readonly string[], project: CheckOptions) {
    const cwd = realLocation(resolve(project.cwd ?? "."));
    const roots =
      folders.length > 0 ? folders.map((folder) => realLocation(locate(nodeFileSystem, cwd, folder))) : [cwd];
    this.#roots = roots;
    this.#home = roots.some((root) => isInside(root, cwd)) ? cwd : (roots[0] as string);
    this.options = { ...project, cwd: this.#home, paths: undefined, confineTo: roots };
  }

  /** The path, if it is under the roots once its symlinks are followed. The answer does not tell what exists outside. */
  confine(typed: string): string {
    if (typed.includes("\0")) throw new UserError("A path cannot hold a NUL character.");
    const real = realLocation(locate(nodeFileSystem, this.#home, typed));
    if (this.#roots.some((root) => isInside(root, real))) return typed;
    throw new UserError(`${typed} is outside the folders that this server may read: ${this.#roots.join(", ")}.`);
  }

  /** The report with paths that an agent can open, and pass to the next call. */
  relocate(report: Report, project: Project): Report {
    return relocateReport(report, pathsFrom(this.#home, project));
  }
}
