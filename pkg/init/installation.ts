import { UserPrograms } from "../project/programs.ts";
import type { Files } from "./files.ts";

export type PackageManager = "npm" | "npm without a lock file" | "pnpm" | "yarn" | "yarn classic" | "bun";

export interface Manifest {
  dependencies?: Record<string, unknown>;
  devDependencies?: Record<string, unknown>;
  scripts?: Record<string, unknown>;
  packageManager?: unknown;
}

/** How the project gets ax-check. */
export interface Installation {
  /** Undefined unless ax-check is a dependency in the package.json at the top. */
  manager: PackageManager | undefined;
  /** Yarn's way of doing without node_modules. */
  isPlugAndPlay: boolean;
  /** What runs ax-check from the top of the repository, where a slow start does no harm. */
  command: string;
  /** What the user has to know before the hooks can work. */
  advice: string | undefined;
}

function managerOf(files: Files, { packageManager }: Manifest): PackageManager {
  const declared = typeof packageManager === "string" ? packageManager : "";
  const yarn = files.has(".yarnrc.yml") || /^yarn@(?!1\.)/.test(declared) ? "yarn" : "yarn classic";
  const name = declared.split("@")[0];
  if (name === "pnpm" || name === "bun") return name;
  if (name === "yarn") return yarn;
  if (files.has("package-lock.json", "npm-shrinkwrap.json")) return "npm";
  if (files.has("pnpm-lock.yaml")) return "pnpm";
  if (files.has("yarn.lock")) return yarn;
  return files.has("bun.lock", "bun.lockb") ? "bun" : "npm without a lock file";
}

function adviceWithoutDependency(files: Files): string | undefined {
  const lines = [];
  if (!new UserPrograms(files.root).find("ax-check")) {
    lines.push("ax-check is not on PATH, and the hooks do nothing until it is: npm install --global ax-check");
  }
  if (files.has("package.json")) {
    lines.push("For a copy that everyone on the project gets, add ax-check as a dev dependency before you run init.");
  }
  return lines.join("\n") || undefined;
}

export function findInstallation(files: Files, manifest: Manifest): Installation {
  if (!(manifest.devDependencies?.["ax-check"] ?? manifest.dependencies?.["ax-check"])) {
    return { manager: undefined, isPlugAndPlay: false, command: "ax-check", advice: adviceWithoutDependency(files) };
  }
  const manager = managerOf(files, manifest);
  const isPlugAndPlay =
    manager === "yarn" && !/^nodeLinker:\s*["']?(node-modules|pnpm)/m.test(files.peek(".yarnrc.yml"));
  const command = isPlugAndPlay ? "yarn ax-check" : "npx --no-install ax-check";
  return { manager, isPlugAndPlay, command, advice: undefined };
}
