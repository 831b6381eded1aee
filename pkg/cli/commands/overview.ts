import { mkdtempSync, readFileSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { toJson } from "../../core/arguments.ts";
import { engine } from "../../core/node-engine.ts";
import type { OverviewFormat, OverviewFrame, OverviewRow } from "../../core/types.ts";
import { claimTemporary } from "../../project/temporary.ts";
import { countFailing, type ExitCode, failOnFlag } from "../exit-code.ts";
import type { Invocation } from "../invocation.ts";
import { flagOptions } from "../load-options.ts";
import { optimiseSparingly } from "../optimiser.ts";
import { Output } from "../output.ts";
import { findInputs } from "../overview/inputs.ts";
import { checkAll } from "../overview/lanes.ts";
import { type Part, partsOf } from "../overview/parts.ts";
import { note } from "../terminal.ts";

export async function run(invocation: Invocation): Promise<ExitCode> {
  const [format, failOn] = [invocation.format as OverviewFormat, failOnFlag(invocation)];
  const { only, disable, minConfidence, history, timeoutMs } = flagOptions(invocation);
  const options = { only, disable, minConfidence, history, timeoutMs };
  const inputs = findInputs(invocation.operands.length > 0 ? invocation.operands : ["."]);
  const [repositories = [], reports = []] = ["repository", "report"].map((kind) =>
    inputs.filter((one) => one.kind === kind),
  );
  const output = new Output(invocation);
  output.protect(reports.map(({ location }) => location));
  output.assertReplaceable();
  optimiseSparingly();

  // The totals come first in the output, so the parts wait on the disk, and memory holds only their rows.
  const spool = mkdtempSync(join(tmpdir(), "ax-check-overview-"));
  const removeSpool = claimTemporary(spool);
  const rows: OverviewRow[] = [];
  let isFailing = false;
  const take = (parts: Part[]): void => {
    for (const { row, text, failOn: configured } of parts) {
      writeFileSync(join(spool, String(row.index)), text);
      rows.push(row);
      isFailing ||= countFailing(row.summary, failOn ?? configured ?? "error") > 0;
    }
  };
  await checkAll(
    repositories.map((input, index) => ({ input, options, format, index })),
    take,
  );
  for (const input of reports) take(await partsOf({ input, options, format, index: rows.length }));

  const frame: OverviewFrame = JSON.parse(engine.call((glue) => glue.overviewFrame(toJson(rows), format)));
  output.write(frame.head);
  for (const [nth, index] of frame.order.entries()) {
    output.write((nth > 0 ? frame.separator : "") + readFileSync(join(spool, String(index)), "utf8"));
  }
  output.end(frame.tail);
  removeSpool();

  const failed = rows.filter(({ error }) => error !== undefined);
  if (format !== "text" || output.file)
    for (const { name, error } of failed) note(`${name} could not be checked: ${error}`);
  if (output.isWritten) note(`Wrote the overview to ${output.file} as ${format}.`);
  return failed.length > 0 ? 2 : isFailing ? 1 : 0;
}
