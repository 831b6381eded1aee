import type { Finding, Report, Skipped } from "../core/types.ts";
import { lint } from "./linter.ts";
import type { Request } from "./request.ts";

/** A report, and what of it concerns the reader. */
export interface Outcome {
  report: Report;
  findings: readonly Finding[];
  /** Findings of low confidence, which the report leaves out. */
  guesses: readonly Finding[];
  /** What the author asked for and could not run. With any, no findings is not a pass. */
  skipped: readonly Skipped[];
}

/** As `then`, but at once for a value that is there already: a page that is being printed does not wait. */
export function whenReady<Value extends object, Result>(
  value: Value | Promise<Value>,
  next: (value: Value) => Result | Promise<Result>,
): Result | Promise<Result> {
  return "then" in value ? Promise.resolve(value).then(next) : next(value);
}

export function check({ files, options, cataloguePath }: Request): Outcome | Promise<Outcome> {
  const visible = ({ findings }: Report) => findings.filter(({ path }) => path !== cataloguePath);

  return whenReady(lint(files, options), (report) => {
    const skipped = report.skipped.filter(({ rule }) => rule === "*" || options.only?.length);
    const outcome: Outcome = { report, findings: visible(report), guesses: [], skipped };
    if (options.minConfidence === "low" || report.summary.lowConfidence === 0) return outcome;
    return whenReady(lint(files, { ...options, minConfidence: "low" }), (wider) => ({
      ...outcome,
      guesses: visible(wider).filter(({ confidence }) => confidence === "low"),
    }));
  });
}
