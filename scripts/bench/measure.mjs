import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { root, SetupError } from "../setup/shell.mjs";

/**
 * Node reads NODE_EXTRA_CA_CERTS as it starts, which can triple `node -e 0` and flatter a ratio to it.
 * agnix's telemetry is off by default, and DO_NOT_TRACK keeps it so.
 */
const env = { ...process.env, NODE_EXTRA_CA_CERTS: undefined, NODE_OPTIONS: undefined, DO_NOT_TRACK: "1" };

/**
 * Runs a command to its end. Exit code 1 is a linter's way of saying that it found something.
 * @param {string[]} command
 * @param {{ cwd: string, keepOutput?: boolean, mayBeEmpty?: boolean, input?: string }} options
 *   `mayBeEmpty` lets ax-check find nothing to read
 */
export function execute([program = "", ...args], { cwd, keepOutput = false, mayBeEmpty = false, input }) {
  /** @type {import("node:child_process").StdioOptions} */
  const stdio = [input ? "pipe" : "ignore", keepOutput ? "pipe" : "ignore", "pipe"];
  const result = spawnSync(program, args, { cwd, env, stdio, input, encoding: "utf8", maxBuffer: Infinity });
  if (result.status === 0 || result.status === 1) return result;
  if (mayBeEmpty && result.status === 2 && result.stderr.includes("nothing to read")) return result;
  throw new SetupError(`\`${program} ${args.join(" ")}\` failed: ${result.error?.message ?? result.stderr}`);
}

/** Starts Node so that it tells its peak memory, for `peakIn`. */
export const WATCHED_NODE = [process.execPath, "--require", join(root, "scripts/bench/peak-memory.cjs")];

/**
 * @param {string} stderr
 * @returns {number} bytes
 */
export const peakIn = (stderr) => Number(/peak bytes: (\d+)/.exec(stderr)?.[1]);

/**
 * @param {() => unknown} work
 * @returns {number} milliseconds
 */
export function timed(work) {
  const start = performance.now();
  work();
  return performance.now() - start;
}

/** @param {number[]} values */
export function median(values) {
  const sorted = values.toSorted((a, b) => a - b);
  const middle = (sorted.length - 1) / 2;
  return ((sorted[Math.floor(middle)] ?? NaN) + (sorted[Math.ceil(middle)] ?? NaN)) / 2;
}

/**
 * Takes the two measures in turn, after one round to warm up, so that a busy moment weighs on both alike.
 * @template T
 * @param {number} runs
 * @param {() => T} first
 * @param {() => T} second
 * @returns {[T[], T[]]}
 */
export function interleaved(runs, first, second) {
  /** @type {[T[], T[]]} */
  const [firsts, seconds] = [[], []];
  for (let round = 0; round <= runs; round++) {
    firsts.push(first());
    seconds.push(second());
  }
  return [firsts.slice(1), seconds.slice(1)];
}
