import type { Files } from "../files.ts";
import type { Installation } from "../installation.ts";
import type { Source } from "../source.ts";
import { adviceIfNotOnPath } from "./on-path.ts";

const BETTER = "For a copy that everyone on the project gets, add ax-check as a dev dependency before you run init.";

/** pre-commit makes no Node environment without a package in it. This npm runs on every Node that ax-check does. */
const NPX = "npm@10";

/** The npm package, in a project that does not depend on it. */
export function asGlobalPackage(files: Files, { spec, path }: Source): Installation {
  const install = `npm install --global ${spec}`;
  const advice = [adviceIfNotOnPath(files, install), files.has("package.json") && BETTER];
  return {
    command: "ax-check",
    isShared: false,
    hookCommand: () => "ax-check",
    ci: { runtime: "node", install, command: "ax-check" },
    // pre-commit installs in a folder of its own, from which no path leads to the repository.
    preCommit: path
      ? { command: `npx --yes --package ${spec} ax-check`, language: "node", dependency: NPX }
      : { command: "ax-check", language: "node", dependency: spec },
    hookAdvice: advice.filter(Boolean).join("\n") || undefined,
  };
}
