// The findings of an earlier run: a file a repository, a finding a line, with tabs between its fields.

import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { stemOf } from "./labels.mjs";

/** @typedef {import("./observe.mjs").Finding} Finding */

/**
 * @param {string} folder
 * @param {string} repo
 */
const fileOf = (folder, repo) => join(folder, `${stemOf(repo)}.tsv`);

/** @param {string} field escaped as in a JSON string, so that it holds no tab or line end */
const encode = (field) => JSON.stringify(field).slice(1, -1);

/**
 * @param {string} folder
 * @param {string} repo
 * @param {Finding[]} findings
 */
export function writeRecord(folder, repo, findings) {
  const lines = findings.map(({ place, rule, severity, confidence, subject }) => {
    return `${[place, rule, severity, confidence, subject].filter(Boolean).map(encode).join("\t")}\n`;
  });
  /** @param {string} line padded, so that line 9 comes before line 10 in every locale */
  const keyOf = (line) => line.replace(/\d+(?=\t)/, (number) => number.padStart(9, "0"));
  lines.sort((a, b) => Number(keyOf(a) > keyOf(b)) - Number(keyOf(a) < keyOf(b)));
  mkdirSync(folder, { recursive: true });
  writeFileSync(fileOf(folder, repo), lines.join(""));
}

/**
 * @param {string} folder
 * @param {string} repo
 * @returns {Finding[] | undefined} nothing if the repository was never recorded
 */
export function readRecord(folder, repo) {
  const file = fileOf(folder, repo);
  if (!existsSync(file)) return undefined;
  const lines = readFileSync(file, "utf8").split(/\r?\n/).filter(Boolean);
  return lines.map((line) => {
    const [place, rule, severity, confidence, subject = ""] = line.split("\t").map((field) => JSON.parse(`"${field}"`));
    return { rule, severity, confidence, place, subject };
  });
}
