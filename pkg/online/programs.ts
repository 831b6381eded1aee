import { accessSync, constants, realpathSync, statSync } from "node:fs";
import { delimiter, dirname, isAbsolute, join } from "node:path";
import { ProcessTree } from "../mcp/process-tree.ts";
import { within } from "../mcp/waiting.ts";
import { isInside } from "../project/paths.ts";

const EXTENSIONS = process.platform === "win32" ? [".exe", ".cmd", ".bat"] : [""];
const KEPT_OUTPUT_LENGTH = 1024 * 1024;

export interface Outcome {
  code: number | null;
  /** The start of what it printed. */
  stdout: string;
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

  /** Runs a program without a shell. Undefined if it took too long. */
  async run(
    program: string,
    args: readonly string[],
    { cwd, env, timeoutMs }: { cwd: string; env?: NodeJS.ProcessEnv; timeoutMs: number },
  ): Promise<Outcome | undefined> {
    const tree = new ProcessTree(program, args, { cwd, env: { ...this.#environment(), ...env } });
    const { child } = tree;
    let stdout = "";
    child.stdin.end();
    child.stderr.resume();
    child.stdout.setEncoding("utf8").on("data", (text: string) => {
      if (stdout.length < KEPT_OUTPUT_LENGTH) stdout += text;
    });
    const ended = new Promise<Outcome>((resolve) => {
      child.once("close", (code) => resolve({ code, stdout })).once("error", () => resolve({ code: null, stdout }));
    });
    try {
      return await within(timeoutMs, ended);
    } finally {
      await tree.stop(false);
    }
  }

  /** The Node that runs ax-check is trusted already, even where the "project" is a home folder that holds it. */
  #isBesideNode(folder: string): boolean {
    return realOrUndefined(folder) === dirname(process.execPath);
  }

  /** npm looks for `node` on PATH, Python for modules on PYTHONPATH, and cmd.exe for programs in its own folder. */
  #environment(): NodeJS.ProcessEnv {
    const kept = Object.entries(process.env).filter(([name]) => !/^(?:PATH|PYTHONPATH)$/i.test(name));
    return {
      ...Object.fromEntries(kept),
      PATH: this.#folders.join(delimiter),
      NoDefaultCurrentDirectoryInExePath: "1",
    };
  }
}
