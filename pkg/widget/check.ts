import type { Finding, Options, Report, Skipped } from "../core/types.ts";
import { lint } from "./linter.ts";
import type { Request } from "./request.ts";

/** A report, and what of it concerns the reader. */
export interface Outcome {
  report: Report;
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

/** The reader cannot see the catalogue. The core leaves its findings out, so that the report's counts agree. */
function ignoringCatalogue({ options, cataloguePath }: Request): Options {
  const { ignore = [] } = options;
  // What is no list is the core's to refuse.
  if (!cataloguePath || !Array.isArray(ignore)) return options;
  return { ...options, ignore: [...ignore, cataloguePath.replace(/[*?[{]/g, "[$&]")] };
}

export function check(request: Request): Outcome | Promise<Outcome> {
  const { files } = request;
  const options = ignoringCatalogue(request);
  return whenReady(lint(files, options), (report) => {
    const skipped = report.skipped.filter(({ rule }) => rule === "*" || options.only?.length);
    const outcome: Outcome = { report, guesses: [], skipped };
    if (options.minConfidence === "low" || report.summary.lowConfidence === 0) return outcome;
    return whenReady(lint(files, { ...options, minConfidence: "low" }), (wider) => ({
      ...outcome,
      guesses: wider.findings.filter(({ confidence }) => confidence === "low"),
    }));
  });
}
