import type { FailOn, Report } from "../core/types.ts";
import { isReport, SECTIONS, type Verification } from "./verification.ts";

function failingCount({ summary: { errors, warnings, infos } }: Report, failOn: FailOn): number {
  return { never: 0, error: errors, warning: errors + warnings, info: errors + warnings + infos }[failOn];
}

/** 2 if a section failed or nothing was checked; else 1 for findings at or above `failOn`; else 0. */
export function verificationExitCode(verification: Verification, failOn: FailOn = "error"): 0 | 1 | 2 {
  const sections = SECTIONS.map((name) => verification[name]).filter((section) => section !== null);
  if (sections.length === 0 || !sections.every(isReport)) return 2;
  return sections.some((report) => failingCount(report, failOn) > 0) ? 1 : 0;
}
