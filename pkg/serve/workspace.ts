import { statSync } from "node:fs";
import { connectionsOf } from "../project/catalogues.ts";
import { UserError } from "../project/errors.ts";
import { locateProject } from "../project/load.ts";
import type { Catalogue, CheckOptions, LoadOptions } from "../project/options.ts";
import { isInside } from "../project/paths.ts";
import { locate, realLocation } from "../project/targets.ts";

function realFolder(cwd: string, typed: string): string {
  const location = realLocation(locate(cwd, typed));
  if (statSync(location, { throwIfNoEntry: false })?.isDirectory()) return location;
  throw new UserError(`${typed} is not a folder; serve takes the folders that its tools may read`);
}

/** What the command line of `serve` allowed. It is settled at the start, so that no call can widen it. */
export class Workspace {
  readonly #roots: readonly string[];
  /** What a call's relative paths start from. */
  readonly #home: string;
  /** What every call loads its project with. */
  readonly options: LoadOptions;

  private constructor(roots: readonly string[], home: string, options: LoadOptions) {
    this.#roots = roots;
    this.#home = home;
    this.options = options;
  }

  static async open(folders: readonly string[], project: CheckOptions): Promise<Workspace> {
    const cwd = realFolder(process.cwd(), project.cwd ?? ".");
    const roots = folders.length > 0 ? folders.map((folder) => realFolder(cwd, folder)) : [cwd];
    const home = roots.some((root) => isInside(root, cwd)) ? cwd : (roots[0] as string);

    // A file that the command line names may be read wherever it is.
    const confineTo = [...roots];
    const allow = (typed: string): string => {
      confineTo.push(locate(cwd, typed));
      return locate(cwd, typed);
    };
    const given = project.catalogues ?? [];
    const catalogues = given.flatMap((catalogue): Catalogue[] => {
      if ("tools" in catalogue) return [{ ...catalogue, tools: allow(catalogue.tools) }];
      return "source" in catalogue ? [{ ...catalogue, source: allow(catalogue.source) }] : [];
    });
    // Looked up on each call, `--server NAME` would start whatever the MCP config at the call's path calls NAME.
    catalogues.push(...(await connectionsOf({ cwd, root: locateProject({ cwd: home }).site.root }, given)));
    const config = typeof project.config === "string" ? allow(project.config) : project.config;
    const baseline = typeof project.baseline === "string" ? allow(project.baseline) : project.baseline;

    const options = { ...project, cwd: home, paths: undefined, catalogues, config, baseline, confineTo };
    return new Workspace(roots, home, options);
  }

  /** The path, if it is under the roots once its symlinks are followed. The answer does not tell what exists outside. */
  confine(typed: string): string {
    if (typed.includes("\0")) throw new UserError("A path cannot hold a NUL character.");
    const real = realLocation(locate(this.#home, typed));
    if (this.#roots.some((root) => isInside(root, real))) return typed;
    throw new UserError(`${typed} is outside the folders that this server may read: ${this.#roots.join(", ")}.`);
  }
}
