import { accessSync, constants, realpathSync, statSync } from "node:fs";
import { delimiter, dirname, isAbsolute, join } from "node:path";
import { isInside } from "./paths.ts";

const IS_WINDOWS = process.platform === "win32";
const BINARIES = IS_WINDOWS ? [".exe"] : [""];
const BATCH_FILES = IS_WINDOWS ? [".cmd", ".bat"] : [];

/** Windows allows quotes around an entry. */
function foldersOnPath(): string[] {
  const entries = (process.env.PATH ?? "").split(delimiter);
  return IS_WINDOWS ? entries.map((entry) => entry.replaceAll('"', "")) : entries;
}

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
  /** Windows spells it as it was typed: in any case, and through a version manager's link. */
  readonly #nodeFolder = dirname(realOrUndefined(process.execPath) ?? process.execPath);

  constructor(project: string) {
    this.#project = realOrUndefined(project) ?? project;
    this.#folders = foldersOnPath().filter((folder) => {
      const real = isAbsolute(folder) && !/[\\/]node_modules[\\/]\.bin[\\/]?$/.test(folder) && realOrUndefined(folder);
      return real && (this.#isBesideNode(real) || !isInside(this.#project, real));
    });
  }

  /** The first of these names on PATH. It may be a batch file, which only cross-spawn can start. */
  find(...names: string[]): string | undefined {
    return this.#first(names, [...BINARIES, ...BATCH_FILES]);
  }

  /** One that starts with no shell, so that its arguments may be anything. */
  findBinary(name: string): string | undefined {
    return this.#first([name], BINARIES);
  }

  #first(names: readonly string[], extensions: readonly string[]): string | undefined {
    for (const name of names) {
      for (const folder of this.#folders) {
        const found = extensions.map((extension) => join(folder, name + extension)).find(isExecutable);
        if (found && (this.#isBesideNode(folder) || !isInside(this.#project, realpathSync.native(found)))) return found;
      }
    }
    return undefined;
  }

  /** The Node that runs ax-check is trusted already, even where the "project" is a home folder that holds it. */
  #isBesideNode(folder: string): boolean {
    return realOrUndefined(folder) === this.#nodeFolder;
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
