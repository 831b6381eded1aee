import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { join, relative } from "node:path";
import { after } from "node:test";
import { ensureWine } from "../../../scripts/setup/wine.mjs";
import { BIN, folder, REPOSITORY, write } from "../../support/cli.mjs";

const { wine, node, driveC, env: wineEnv } = ensureWine();

const COMMAND_MS = 40_000;
/** Wine itself hangs now and then. A run that leaves no result by this time is tried once more. */
const WINE_MS = COMMAND_MS + 20_000;

const scratch = mkdtempSync(join(driveC, "ax check "));
after(() => rmSync(scratch, { recursive: true, force: true }));

/** A location of Linux as Windows spells it. Wine shows all of Linux as drive Z. */
export function onWindows(location) {
  const spelt = location.startsWith(driveC) ? `C:/${relative(driveC, location)}` : `Z:${location}`;
  return spelt.replaceAll("/", "\\");
}

export const NODE = onWindows(node);

/** A temporary folder on drive C, by its location in Linux. Its path has spaces in it. */
export const folderOnC = (files = {}) => write(mkdtempSync(join(scratch, "My Project ")), files);

export const projectOnC = (files = {}) => folderOnC({ "ax-check.config.json": {}, ...files });

/**
 * Runs the built command in `cwd`, a location of either system. Its input ends at once, or when it has printed
 * `endInputAfter`. `code` is null if it had to be stopped.
 */
export async function run(cwd, args = [], { input = "", env = {}, endInputAfter } = {}) {
  const job = {
    args: [onWindows(BIN), ...args],
    cwd: cwd.startsWith("/") ? onWindows(cwd) : cwd,
    env,
    input,
    endInputAfter,
    timeoutMs: COMMAND_MS,
  };
  const file = join(folder({ job }), "job");
  const relay = [node, ...[join(REPOSITORY, "tests/windows/support/relay.cjs"), file].map(onWindows)];
  for (let tries = 0; tries < 2; tries++) {
    await once(spawn(wine, relay, { env: wineEnv, stdio: "ignore", timeout: WINE_MS, killSignal: "SIGKILL" }), "exit");
    if (existsSync(`${file}.result`)) return JSON.parse(readFileSync(`${file}.result`, "utf8"));
  }
  throw new Error(`Wine gave no result for: ax-check ${args.join(" ")}`);
}

/** Runs with --format json, and gives what was printed. */
export async function json(cwd, args = [], options = {}) {
  const { stdout, stderr } = await run(cwd, [...args, "--format", "json"], options);
  if (!stdout) throw new Error(`no report: ${stderr}`);
  return JSON.parse(stdout);
}
