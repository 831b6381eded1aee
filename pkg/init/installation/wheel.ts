import type { Files } from "../files.ts";
import type { Installation } from "../installation.ts";
import type { Wheel } from "../origin.ts";
import type { Source } from "../source.ts";
import { adviceIfNotOnPath } from "./on-path.ts";

const TOOLS = {
  uv: { run: "uvx --from", install: "uv tool install" },
  pipx: { run: "pipx run --spec", install: "pipx install" },
};

/** What runs a program of the project's own environment, by the lock file. */
const PROJECT_RUNNERS = { "uv.lock": "uv run --no-sync", "poetry.lock": "poetry run", "pdm.lock": "pdm run" };

type Hooks = Pick<Installation, "command" | "hookCommand" | "mayExitTwo" | "hookAdvice">;

function forHooks(files: Files, { tool, isOnDemand }: Wheel, { spec, path }: Source): Hooks {
  const runner = Object.entries(PROJECT_RUNNERS).find(([lock]) => /^name = "ax-check"/m.test(files.peek(lock)))?.[1];
  if (runner) return { command: `${runner} ax-check`, hookCommand: () => `${runner} ax-check`, mayExitTwo: true };
  const { run, install } = TOOLS[tool];
  if (!isOnDemand) {
    const hookAdvice = adviceIfNotOnPath(files, `${install} ${spec}`);
    return { command: "ax-check", hookCommand: () => "ax-check", hookAdvice };
  }
  const hookCommand = (top?: string) => `${run} ${top && path ? `"${top}/${path}"` : spec} ax-check`;
  return { command: hookCommand(), hookCommand, mayExitTwo: true };
}

/** The Python package, which needs no Node anywhere. */
export function asWheel(files: Files, wheel: Wheel, source: Source): Installation {
  const { spec, path } = source;
  return {
    ...forHooks(files, wheel, source),
    isShared: false,
    ci: { runtime: "python", install: `pipx install ${spec}`, command: "ax-check" },
    // pre-commit installs in a folder of its own, from which no path leads to the repository.
    preCommit: path
      ? { command: `${TOOLS[wheel.tool].run} ${spec} ax-check`, language: "python", dependency: wheel.tool }
      : { command: "ax-check", language: "python", dependency: spec },
  };
}
