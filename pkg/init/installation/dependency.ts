import type { Files } from "../files.ts";
import type { Installation } from "../installation.ts";

export interface Manifest {
  dependencies?: Record<string, unknown>;
  devDependencies?: Record<string, unknown>;
  scripts?: Record<string, unknown>;
  packageManager?: unknown;
}

const INSTALL = {
  npm: "npm ci",
  "npm without a lock file": "npm install",
  pnpm: "corepack enable && pnpm install --frozen-lockfile",
  yarn: "corepack enable && yarn install --immutable",
  "yarn classic": "corepack enable && yarn install --frozen-lockfile",
  bun: "npm install --global bun && bun install --frozen-lockfile",
};

/** Not the shim in node_modules/.bin, of which each shell on Windows needs another. */
const SCRIPT = "node_modules/ax-check/dist/cli.cjs";

function managerOf(files: Files, { packageManager }: Manifest): keyof typeof INSTALL {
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

/** The package.json at the top lists ax-check. */
export function asDependency(files: Files, manifest: Manifest): Installation {
  const manager = managerOf(files, manifest);
  const isPlugAndPlay =
    manager === "yarn" && !/^nodeLinker:\s*["']?(node-modules|pnpm)/m.test(files.peek(".yarnrc.yml"));
  const command = isPlugAndPlay ? "yarn ax-check" : "npx --no-install ax-check";
  return {
    command,
    isShared: true,
    hookCommand: (top) => (isPlugAndPlay ? command : `node ${top ? `"${top}/${SCRIPT}"` : SCRIPT}`),
    ci: { runtime: "node", install: INSTALL[manager], command },
    preCommit: { command, language: "system" },
  };
}
