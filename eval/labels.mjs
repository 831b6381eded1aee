// Reads the label files. eval/README.md describes their fields.

import { readdirSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { root, SetupError } from "../scripts/setup/shell.mjs";

/**
 * @typedef {{ kind: string, subject: string, path: string, line: number, isValue?: boolean }} Statement
 * @typedef {Statement & { at: string, brokenBy?: string, lineWhenBroken?: number }} Correction
 * @typedef {"true" | "false" | "unsure"} Verdict
 * @typedef {{ rule: string, subject?: string | null, path: string, line: number, verdict: Verdict, at?: string }} Judgement
 * @typedef {{ repo: string, commit: string, only?: string[], stale: Statement[], tempting: Statement[], judged: Judgement[], corrections: Correction[] }} Labels
 */

export const LABELS = join(root, "eval", "labels");

/**
 * What stands for OWNER/NAME in the names of files and folders.
 * @param {string} repo
 */
export const stemOf = (repo) => repo.replace("/", "+");

/** @param {string} [folder] */
export function listSets(folder = LABELS) {
  const sets = readdirSync(folder, { withFileTypes: true }).filter((entry) => entry.isDirectory());
  return sets.map(({ name }) => name).toSorted();
}

/**
 * @param {string} set
 * @param {string} [folder]
 * @returns {Labels[]}
 */
export function readSet(set, folder = LABELS) {
  const names = readdirSync(join(folder, set)).filter((name) => name.endsWith(".json"));
  return names.toSorted().map((name) => readLabels(join(folder, set, name)));
}

/** @param {string} file */
function readLabels(file) {
  try {
    /** @type {Labels} */
    const labels = { stale: [], tempting: [], judged: [], corrections: [], ...JSON.parse(readFileSync(file, "utf8")) };
    check(labels, basename(file, ".json"));
    return labels;
  } catch (error) {
    throw new SetupError(`${file}: ${error instanceof Error ? error.message : error}`);
  }
}

/**
 * A slip in a label would otherwise bend a figure without a word.
 * @param {Labels} labels
 * @param {string} stem
 */
function check({ repo, commit, stale, judged, corrections }, stem) {
  if (!/^[\w.-]+\/[\w.-]+$/.test(repo) || stemOf(repo) !== stem) {
    throw new Error("`repo` must be OWNER/NAME, in a file named OWNER+NAME.json");
  }
  if (
    ![commit, ...corrections.flatMap(({ at, brokenBy = at }) => [at, brokenBy])].every((id) =>
      /^[0-9a-f]{40}$/.test(id),
    )
  ) {
    throw new Error("`commit`, `at` and `brokenBy` must be full commit ids");
  }
  if (![...stale, ...corrections].every(({ kind, subject }) => kind && subject)) {
    throw new Error("each of `stale` and `corrections` needs a kind and a subject");
  }
  if (!judged.every(({ rule, verdict }) => /^AXC-[A-Z]/.test(rule) && ["true", "false", "unsure"].includes(verdict))) {
    throw new Error('each of `judged` needs a rule, and "true", "false" or "unsure" as its verdict');
  }
}
