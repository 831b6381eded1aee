import type { Report, Skipped, Summary } from "../../core/types.ts";
import { count, counted, table } from "../table.ts";

export interface Totals {
  summary: Summary;
  byRule: Map<string, { name: string; findings: number }>;
  /** The rules that could not run, by id. */
  skipped: Map<string, Skipped>;
}

/** A baseline's entry that one batch does not match may belong to another. */
const ADDED_UP = ["files", "errors", "warnings", "infos", "suppressed", "lowConfidence"] as const;

export function emptyTotals(): Totals {
  const summary = { files: 0, errors: 0, warnings: 0, infos: 0, suppressed: 0, lowConfidence: 0 };
  return { summary, byRule: new Map(), skipped: new Map() };
}

function tally({ byRule }: Totals, rule: string, name: string, findings: number): void {
  byRule.set(rule, { name, findings: (byRule.get(rule)?.findings ?? 0) + findings });
}

export function totalsOf({ summary, findings, skipped }: Report): Totals {
  const rules = skipped.filter(({ path }) => !path);
  const totals: Totals = { summary, byRule: new Map(), skipped: new Map(rules.map((entry) => [entry.rule, entry])) };
  for (const { rule, name } of findings) tally(totals, rule, name, 1);
  return totals;
}

/** Adds to `sum`, and returns it. */
export function addTotals(sum: Totals, part: Totals): Totals {
  for (const key of ADDED_UP) sum.summary[key] += part.summary[key];
  for (const [rule, { name, findings }] of part.byRule) tally(sum, rule, name, findings);
  for (const [rule, entry] of part.skipped) sum.skipped.set(rule, entry);
  return sum;
}

export function totalsText({ summary, byRule, skipped }: Totals, lines: number): string {
  const rows = [...byRule]
    .toSorted(([a, first], [b, second]) => second.findings - first.findings || (a < b ? -1 : 1))
    .map(([rule, { name, findings }]) => [findings, rule, name]);
  const sentences = [
    `${counted(summary.errors, "error")}, ${counted(summary.warnings, "warning")}, ${count(summary.infos)} info in ${counted(lines, "line")}.`,
    summary.suppressed > 0 && `${count(summary.suppressed)} suppressed.`,
    summary.lowConfidence > 0 && `${count(summary.lowConfidence)} of low confidence.`,
    skipped.size > 0 && `Skipped: ${[...skipped.keys()].join(", ")}.`,
  ];
  return `${rows.length > 0 ? `\nTotals by rule:\n${table(rows, "  ")}\n` : ""}${sentences.filter(Boolean).join(" ")}\n`;
}
