// How the report that a link gives differs from its sender's.

import type { Inspection, Report } from "ax-check";
import { count, someOf } from "../format.ts";

interface Checked {
  report: Report;
  inspection: Inspection;
}

interface Item {
  /** All that the page shows of it. */
  key: string;
  label: string;
}

const PARTS: Record<string, (checked: Checked) => Item[]> = {
  tool: ({ inspection }) => inspection.tools.map((tool) => ({ key: JSON.stringify(tool), label: tool.name })),
  finding: ({ report }) =>
    report.findings.map((finding) => ({ key: JSON.stringify(finding), label: `${finding.rule} in ${finding.path}` })),
  "skipped rule": ({ report }) => report.skipped.map(({ rule, path }) => ({ key: `${rule} ${path}`, label: rule })),
};

function labelsLacking(items: readonly Item[], others: readonly Item[]): Set<string> {
  const keys = new Set(others.map(({ key }) => key));
  return new Set(items.filter(({ key }) => !keys.has(key)).map(({ label }) => label));
}

/** A sentence for each part that differs, so none if the two agree. */
export function differences(own: Checked, linked: Checked): string[] {
  return Object.entries(PARTS).flatMap(([noun, itemsOf]) => {
    const [mine, theirs] = [itemsOf(own), itemsOf(linked)];
    const [lost, gained] = [labelsLacking(mine, theirs), labelsLacking(theirs, mine)];
    const lists = {
      Missing: [...lost].filter((label) => !gained.has(label)),
      New: [...gained].filter((label) => !lost.has(label)),
      Different: [...lost].filter((label) => gained.has(label)),
    };
    const details = Object.entries(lists).flatMap(([how, labels]) =>
      labels.length > 0 ? `${how}: ${someOf(labels)}.` : [],
    );
    if (details.length === 0) return [];
    return [`The link has ${count(theirs.length, noun)}, and you have ${mine.length}.`, ...details].join(" ");
  });
}
