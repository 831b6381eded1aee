import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { root, run, say } from "./shell.mjs";

/**
 * @param {string} lockfile
 * @returns {Record<string, { version?: string, optional?: boolean }>}
 */
function packagesOf(lockfile) {
  return existsSync(lockfile) ? JSON.parse(readFileSync(lockfile, "utf8")).packages : {};
}

/**
 * npm keeps a lockfile of what it installed, so this also accepts the user's own `npm install`.
 * @param {string} folder
 */
function isInstalled(folder) {
  const installed = packagesOf(join(folder, "node_modules", ".package-lock.json"));
  return Object.entries(packagesOf(join(folder, "package-lock.json"))).every(
    ([path, { version, optional }]) => path === "" || optional || installed[path]?.version === version,
  );
}

/**
 * The program and arguments that run npm. On Windows `npm` is a batch file, which needs a shell.
 * @param {string[]} args
 * @returns {[string, string[]]}
 */
export function npmCommand(args) {
  const script = process.env.npm_execpath;
  return script?.endsWith("npm-cli.js") ? [process.execPath, [script, ...args]] : ["npm", args];
}

/**
 * @param {string} [folder] where the lockfile is
 * @param {string[]} [flags] for npm
 */
export function ensureDependencies(folder = root, flags = []) {
  if (isInstalled(folder)) return;
  say("installing the npm packages");
  // An outer npm command hands down its own settings, and `prepare` would start this build again.
  const settings = ["--ignore-scripts", "--include=dev", "--global=false", "--dry-run=false", "--loglevel=error"];
  run(...npmCommand(["ci", "--prefix", folder, "--no-audit", "--no-fund", ...settings, ...flags]));
}
