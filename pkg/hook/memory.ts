import { createHash } from "node:crypto";
import { appendFileSync, lstatSync, mkdirSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { homedir } from "node:os";
import { isAbsolute, join } from "node:path";
import { isInside } from "../project/paths.ts";
import { realLocation } from "../project/targets.ts";

const KEPT_MS = 30 * 24 * 60 * 60 * 1000;

const digest = (text: string) => createHash("sha256").update(text).digest("hex").slice(0, 32);

/** Never the folder for temporary files, where another user could plant or read a record. */
function stateFolder(): string {
  const configured = [process.env.XDG_STATE_HOME, process.env.LOCALAPPDATA].find((home) => home && isAbsolute(home));
  return join(configured ?? join(homedir(), ".local", "state"), "ax-check", "hook");
}

function isPrivate(folder: string): boolean {
  const stats = lstatSync(folder);
  const user = process.getuid?.();
  return stats.isDirectory() && (user === undefined || (stats.uid === user && (stats.mode & 0o077) === 0));
}

function forgetOld(folder: string): void {
  try {
    for (const name of readdirSync(folder)) {
      const location = join(folder, name);
      if (/^[\da-f]{32}$/.test(name) && Date.now() - lstatSync(location).mtimeMs > KEPT_MS) rmSync(location);
    }
  } catch {
    // Another hook is at the same work.
  }
}

/**
 * Notes that an agent is told these things about a project, and gives those that it was not told before.
 * Undefined if no record can be kept.
 */
export function claimUntold(agent: string, project: string, keys: readonly string[]): Set<string> | undefined {
  try {
    const folder = stateFolder();
    if (!isAbsolute(folder) || isInside(project, realLocation(folder))) return undefined;
    mkdirSync(folder, { recursive: true, mode: 0o700 });
    if (!isPrivate(folder)) return undefined;
    const record = join(folder, digest(`${agent}\0${project}`));
    const told = new Set(readFileSync(record, { encoding: "utf8", flag: "a+" }).split("\n"));
    const untold = new Set(keys.filter((key) => !told.has(digest(key))));
    appendFileSync(record, [...untold].map((key) => `${digest(key)}\n`).join(""));
    forgetOld(folder);
    return untold;
  } catch {
    return undefined;
  }
}
