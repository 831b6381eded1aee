// Holds one repository's findings against its labels.

import { isDrift, placeOf, reports, verdictOn } from "./match.mjs";
import { changeOf } from "./observe.mjs";

/**
 * @typedef {import("./observe.mjs").Finding} Finding
 * @typedef {"right" | "clean" | "stale" | "quiet" | "kept" | "foreseen" | "caught"} Figure
 * @typedef {{ figure: Figure, isMet: boolean, about: string, group?: string }} Trial one unit of a figure
 */

/**
 * A repository that failed has no findings, so it meets nothing, and a crash cannot raise these shares.
 * @param {import("./observe.mjs").Observation} observation
 * @returns {{ trials: Trial[], unlabelled: string[] }}
 */
export function score({ labels, findings, failure }) {
  /** @param {string} commit */
  const sureAt = (commit) => (findings.get(commit) ?? []).filter(({ confidence }) => confidence === "high");
  const sure = sureAt(labels.commit);

  /** @type {Trial[]} */
  const trials = [];
  const unlabelled = [];
  for (const finding of distinct(sure)) {
    const verdict = verdictOn(finding, labels);
    const about = `${finding.rule} ${finding.place} ${finding.subject}`.trimEnd();
    if (verdict === undefined) unlabelled.push(about);
    else if (verdict !== "unsure")
      trials.push({ figure: "right", isMet: verdict === "true", about, group: finding.rule });
  }

  const falseErrors = sure.filter((finding) => finding.severity === "error" && verdictOn(finding, labels) === "false");
  const rules = new Set(falseErrors.map(({ rule }) => rule));
  trials.push({ figure: "clean", isMet: !failure && rules.size === 0, about: [...rules].join(" ") });

  for (const label of labels.stale) trials.push(seek("stale", label, sure));
  for (const label of labels.tempting) {
    const { isMet: isReported, about } = seek("quiet", label, sure);
    trials.push({ figure: "quiet", isMet: !failure && !isReported, about });
  }
  for (const label of labels.judged) {
    if (label.verdict === "true" && isDrift(label)) trials.push(seek("kept", label, sure));
  }
  for (const label of labels.corrections) {
    const trial = seek("foreseen", label, sureAt(label.at));
    trials.push({ ...trial, about: `${trial.about} at ${label.at.slice(0, 9)}` });
    const { brokenBy, lineWhenBroken: line = label.line } = label;
    if (brokenBy) trials.push(seek("caught", { ...label, line }, sureAt(changeOf(brokenBy))));
  }
  return { trials, unlabelled };
}

/**
 * One finding for each rule and subject, since a name that is repeated in ten files is one fault.
 * @param {Finding[]} findings
 */
function distinct(findings) {
  /** @type {Map<string, Finding>} */
  const firsts = new Map();
  for (const finding of findings) {
    const key = JSON.stringify([finding.rule, finding.subject || finding.place]);
    if (!firsts.has(key)) firsts.set(key, finding);
  }
  return firsts.values();
}

/**
 * @param {Figure} figure
 * @param {{ kind?: string, subject?: string | null, path: string, line: number, isValue?: boolean }} label
 * @param {Finding[]} findings
 * @returns {Trial}
 */
function seek(figure, label, findings) {
  const about = [label.kind, placeOf(label), label.subject].filter(Boolean).join(" ");
  return { figure, isMet: findings.some((finding) => reports(finding, label)), about, group: label.kind };
}
