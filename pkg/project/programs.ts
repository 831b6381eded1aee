import { accessSync, constants, realpathSync, statSync } from "node:fs";
import { delimiter, dirname, isAbsolute, join } from "node:path";
import { isInside } from "./paths.ts";

const EXTENSIONS = process.platform === "win32" ? [".exe", ".cmd", ".bat"] : [""];

function realOrUndefined(location: string): string | undefined {
  try {
    return realpathSync.native(location);
  } catch {
    return undefined;
  }
}

function isExecutable(location: string): boolean {
  try {
    accessSync(location, constants.X_OK);
    return statSync(location).isFile();
  } catch {
    return false;
  }
}

/** The user's own programs, and none of the checked project's, though `npx` and virtual environments put those first. */
export class UserPrograms {
  readonly #project: string;
  readonly #folders: string[];

  constructor(project: string) {
    this.#project = realOrUndefined(project) ?? project;
    this.#folders = (process.env.PATH ?? "").split(delimiter).filter((folder) => {
      const real = isAbsolute(folder) && !/[\\/]node_modules[\\/]\.bin[\\/]?$/.test(folder) && realOrUndefined(folder);
      return real && (this.#isBesideNode(real) || !isInside(this.#project, real));
    });
  }

  /** The first of these names on PATH. */
  find(...names: string[]): string | undefined {
    for (const name of names) {
      for (const folder of this.#folders) {
        const found = EXTENSIONS.map((extension) => join(folder, name + extension)).find(isExecutable);
        if (found && (this.#isBesideNode(folder) || !isInside(this.#project, realpathSync.native(found)))) return found;
      }
    }
    return undefined;
  }

  /** The Node that runs ax-check is trusted already, even where the "project" is a home folder that holds it. */
  #isBesideNode(folder: string): boolean {
    return realOrUndefined(folder) === dirname(process.execPath);
  }

  /** npm looks for `node` on PATH, Python for modules on PYTHONPATH, and cmd.exe for programs in its own folder. */
  environment(): NodeJS.ProcessEnv {
    const kept = Object.entries(process.env).filter(([name]) => !/^(?:PATH|PYTHONPATH)$/i.test(name));
    return {
      ...Object.fromEntries(kept),
      PATH: this.#folders.join(delimiter),
      NoDefaultCurrentDirectoryInExePath: "1",
    };
  }
}
