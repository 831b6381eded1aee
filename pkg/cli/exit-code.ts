import type { FailOn, Failure, Report, Skipped, Summary } from "../core/types.ts";
import { resolveRules, type RuleBook } from "../project/rule-selection.ts";
import { isReport, SECTIONS, type Verification } from "../verify/verification.ts";
import type { Invocation } from "./invocation.ts";
import { oneLine, printError } from "./terminal.ts";

export type ExitCode = 0 | 1 | 2;

/** The settings of the run. */
export interface Judged {
  options: RuleBook;
  failOn?: FailOn | undefined;
}

export function failOnFlag(invocation: Invocation): FailOn | undefined {
  return invocation.choice("fail-on", ["error", "warning", "info", "never"]);
}

export function countFailing({ errors, warnings, infos }: Summary, failOn: FailOn): number {
  return { never: 0, error: errors, warning: errors + warnings, info: errors + warnings + infos }[failOn];
}

const UNPUBLISHED_PACKAGE = "AXC-F004";

/** What --only asked for and did not get. A family counts as run if any of its rules did. */
function unmetRequests(invocation: Invocation, skipped: readonly Skipped[], book: RuleBook): string[] {
  const reasons = new Map(skipped.filter(({ path }) => !path).map(({ rule, reason }) => [rule, reason]));
  return (invocation.list("only") ?? []).flatMap((selector) => {
    const ids = resolveRules([selector], book);
    if (ids.length === 0) return `${selector} is named in --only, but the config has no house rule`;
    const couldNotRun = ids.every((id) => reasons.has(id));
    const cure = ids.includes(UNPUBLISHED_PACKAGE) ? "; add --online" : "";
    return couldNotRun
      ? `${selector} is named in --only but could not run: ${reasons.get(ids[0] as string)}${cure}`
      : [];
  });
}

/** Prints them, since the report alone would not explain the exit code. Tells whether there were any. */
function reportUnmetRequests(invocation: Invocation, skipped: readonly Skipped[], book: RuleBook): boolean {
  const unmet = unmetRequests(invocation, skipped, book);
  for (const message of unmet) printError(message);
  return unmet.length > 0;
}

export function failureLine({ path, range, reason }: Failure): string {
  const place = [path, range?.start.line, range?.start.column].filter(Boolean).join(":");
  return oneLine(place ? `${place}: ${reason}` : reason);
}

function reportFailures(failures: readonly Failure[] = []): boolean {
  for (const failure of failures) printError(failureLine(failure));
  return failures.length > 0;
}

/** Whether `judge` will give 2. */
export function hasFailed(
  invocation: Invocation,
  { skipped, failures = [] }: Pick<Report, "skipped" | "failures">,
  { options }: Judged,
): boolean {
  return failures.length + unmetRequests(invocation, skipped, options).length > 0;
}

export function judge(
  invocation: Invocation,
  { summary, skipped, verdict, failures }: Pick<Report, "summary" | "skipped" | "verdict" | "failures">,
  { options, failOn: configured }: Judged,
): ExitCode {
  if (reportFailures(failures) || reportUnmetRequests(invocation, skipped, options)) return 2;
  const isChange = invocation.has("since") || invocation.has("staged");
  const failOn = failOnFlag(invocation) ?? configured ?? (isChange ? "warning" : "error");
  return countFailing(summary, failOn) > 0 || (verdict === "NOT READY" && failOn !== "never") ? 1 : 0;
}

/** 2 if a section failed or nothing was checked; else as for one report. */
export function judgeVerification(invocation: Invocation, verification: Verification, settings: Judged): ExitCode {
  const sections = SECTIONS.map((name) => verification[name]).filter((section) => section !== null);
  if (sections.length === 0 || !sections.every(isReport)) return 2;
  const skipped = sections.flatMap((report) => report.skipped);
  if (reportFailures(sections[0]?.failures) || reportUnmetRequests(invocation, skipped, settings.options)) return 2;
  return sections.some(({ summary }) => judge(invocation, { summary, skipped: [] }, settings) === 1) ? 1 : 0;
}
