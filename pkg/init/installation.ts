import type { Files } from "./files.ts";
import { asDependency, type Manifest } from "./installation/dependency.ts";
import { asGlobalPackage } from "./installation/global-package.ts";
import { asWheel } from "./installation/wheel.ts";
import { findOrigin } from "./origin.ts";
import { findSource, type Source } from "./source.ts";

/** How the project gets ax-check. Commands run at the top of the repository. */
export interface Installation {
  /** For a git hook, where a slow start does no harm. */
  command: string;
  /** Whether everyone on the project has that command. */
  isShared: boolean;
  /** For an agent's hook. `top` is how its shell names the top of the repository, if it may run elsewhere. */
  hookCommand(top?: string): string;
  /** The command may fail with exit code 2 before ax-check starts, as uv does. */
  mayExitTwo?: boolean;
  ci: { runtime: "node" | "python"; install: string; command: string };
  preCommit: { command: string; language: string; dependency?: string };
  /** What the user has to know before the hooks can work. */
  hookAdvice?: string;
  /** Undefined where the project's own package manager fetches ax-check. */
  source?: Source;
}

export function findInstallation(files: Files, manifest: Manifest): Installation {
  if (manifest.devDependencies?.["ax-check"] ?? manifest.dependencies?.["ax-check"]) {
    return asDependency(files, manifest);
  }
  const origin = findOrigin();
  const source = findSource(files, origin);
  const installation = origin.wheel ? asWheel(files, origin.wheel, source) : asGlobalPackage(files, source);
  return { ...installation, source };
}
