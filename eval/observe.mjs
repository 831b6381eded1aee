// Runs the command line in a repository, at each commit that its labels speak of.

import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { layOut } from "./checkout.mjs";
import { execute } from "./process.mjs";

/**
 * @typedef {import("./labels.mjs").Labels} Labels
 * @typedef {{ rule: string, severity: string, confidence: string, place: string, subject: string }} Finding
 *   an error or a warning; `place` is PATH:LINE, and `subject` may be empty
 * @typedef {{ command: string, clones?: string }} Setting
 *
 * @typedef {object} Observation
 * @property {Labels} labels
 * @property {Map<string, Finding[]>} findings by commit, and under `changeOf` it; empty after a failure
 * @property {string[]} emptied the files of the pinned commit whose content the clone lacks
 * @property {string} [failure]
 */

/**
 * The key of what `--since` finds in a commit.
 * @param {string} commit
 */
export const changeOf = (commit) => `${commit}^!`;

/**
 * @param {Labels} labels
 * @param {Setting} setting
 * @returns {Promise<Observation>}
 */
export async function observe(labels, setting) {
  /** @type {Observation} */
  const observation = { labels, findings: new Map(), emptied: [] };
  // Not `--only`, which fails where a rule that it names has nothing to run on.
  const isWanted = (/** @type {Finding} */ { rule }) => labels.only?.includes(rule) ?? true;
  const whole = new Set([labels.commit, ...labels.corrections.map(({ at }) => at)]);
  const breaking = new Set(labels.corrections.flatMap(({ brokenBy }) => brokenBy ?? []));
  for (const commit of new Set([...whole, ...breaking])) {
    const folder = await mkdtemp(join(tmpdir(), "ax-check-eval-"));
    try {
      const emptied = await layOut({ repo: labels.repo, commit }, folder, setting.clones);
      if (commit === labels.commit) observation.emptied = emptied;
      const run = async (/** @type {string[]} */ ...flags) =>
        (await check(folder, setting.command, flags)).filter(isWanted);
      if (whole.has(commit)) observation.findings.set(commit, await run("--min-confidence", "low"));
      if (breaking.has(commit)) observation.findings.set(changeOf(commit), await run("--since", "HEAD~1"));
    } catch (error) {
      const failure = `at ${commit.slice(0, 9)}: ${error instanceof Error ? error.message : error}`;
      return { labels, findings: new Map(), emptied: [], failure };
    } finally {
      await rm(folder, { recursive: true, force: true });
    }
  }
  return observation;
}

/**
 * @param {string} cwd
 * @param {string} command
 * @param {string[]} flags
 * @returns {Promise<Finding[]>}
 */
export async function check(cwd, command, flags) {
  const args = [command, "--format", "json", ...flags];
  const { status, stdout, stderr } = await execute(process.execPath, args, { cwd });
  if (status === 2 && !stdout && stderr.includes("nothing to read")) return [];

  const reported = findingsIn(stdout);
  if (!reported || (status !== 0 && status !== 1)) {
    const ending = `the command ended with ${status}${reported ? "" : " and no report"}`;
    throw new Error([ending, ...stderr.split("\n").filter(Boolean).slice(0, 8)].join("\n"));
  }
  return reported
    .filter(({ severity }) => severity !== "info")
    .map(({ rule, severity, confidence, path, range, subject = "" }) => {
      return { rule, severity, confidence, place: `${path}:${range.start.line}`, subject };
    });
}

/**
 * @param {string} output
 * @returns {import("../pkg/core/types.ts").Finding[] | undefined}
 */
function findingsIn(output) {
  try {
    const { findings } = JSON.parse(output);
    return Array.isArray(findings) ? findings : undefined;
  } catch {
    return undefined;
  }
}
