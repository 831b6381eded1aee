// Starts programs without blocking, so that repositories can be worked on side by side.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { text } from "node:stream/consumers";
import { SetupError } from "../scripts/setup/shell.mjs";

const HUNG_MS = 15 * 60_000;

/** Git sets these for its hooks. Inherited, they would point every command at the caller's own repository. */
const LOCATING = /^GIT_(DIR|COMMON_DIR|WORK_TREE|INDEX_FILE|OBJECT_DIRECTORY)$/;

/** @typedef {{ cwd?: string, env?: NodeJS.ProcessEnv, input?: string }} Setting */

/**
 * @param {string} program
 * @param {string[]} args
 * @param {Setting} [setting]
 * @returns {Promise<{ status: number | string, stdout: string, stderr: string }>} `status` is a code or a signal
 */
export async function execute(program, args, { cwd, env, input } = {}) {
  const inherited = Object.fromEntries(Object.entries(process.env).filter(([name]) => !LOCATING.test(name)));
  const child = spawn(program, args, { cwd, env: { ...inherited, ...env } });
  const timer = setTimeout(() => child.kill("SIGKILL"), HUNG_MS);
  child.stdin.on("error", () => {}).end(input);
  try {
    const [stdout, stderr, end] = await Promise.all([text(child.stdout), text(child.stderr), once(child, "close")]);
    return { status: end[0] ?? end[1], stdout, stderr };
  } finally {
    clearTimeout(timer);
  }
}

/**
 * What git prints; throws if it fails.
 * @param {string[]} args
 * @param {Setting} [setting]
 */
export async function git(args, setting) {
  const { status, stdout, stderr } = await execute("git", args, setting);
  if (status !== 0) throw new SetupError(`\`git ${args.join(" ")}\` failed: ${stderr.trim() || status}`);
  return stdout.trimEnd();
}
