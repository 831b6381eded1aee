import { createReadStream, statSync } from "node:fs";
import { resolve } from "node:path";
import { causeOf, errorCode, UserError } from "../../project/errors.ts";
import { host } from "../../project/host.ts";
import { locateProject } from "../../project/load.ts";
import { pathOf } from "../../project/paths.ts";
import { loadSettings } from "../../project/settings.ts";
import { realLocation } from "../../project/targets.ts";
import { type ExitCode, hasFailed, judge } from "../exit-code.ts";
import type { Invocation } from "../invocation.ts";
import { flagOptions } from "../load-options.ts";
import type { Output } from "../output.ts";
import { pathsFrom } from "../relocate.ts";
import { baseFolder } from "../render.ts";
import { stderr, stdout } from "../terminal.ts";
import { batchesOf } from "./batches.ts";
import type { BatchResult, Job } from "./lint-batch.ts";
import { Pool } from "./pool.ts";
import { Progress } from "./progress.ts";
import { addTotals, emptyTotals, type Totals, totalsText } from "./totals.ts";

/** Large enough that passing a batch costs little beside linting it, small enough to keep the threads even. */
const BATCH_BYTES = 512 * 1024;

/** Reading waits while this much is with the threads, however few batches that is. */
const MAX_PENDING_BYTES = 32 * 1024 * 1024;

/** Gives the number of lines read. `location` is undefined for standard input. */
async function lintFile(location: string | undefined, job: Job, output: Output, totals: Totals): Promise<number> {
  const input = location ? createReadStream(location, { highWaterMark: BATCH_BYTES }) : process.stdin;
  const progress = new Progress(location ? statSync(location).size : undefined);
  const pool = new Pool(job);
  const pending: { result: Promise<BatchResult>; bytes: number; lines: number }[] = [];
  let [sentBytes, doneBytes, lines] = [0, 0, 0];
  const isFull = () => pending.length > 2 * pool.size || sentBytes - doneBytes > MAX_PENDING_BYTES;

  const writeOldest = async (): Promise<void> => {
    const oldest = pending.shift();
    if (!oldest) return;
    const result = await oldest.result;
    if (result.text && !output.file && stdout.isTerminal) progress.clear();
    output.write(result.text);
    addTotals(totals, result.totals);
    doneBytes += oldest.bytes;
    lines += oldest.lines;
    progress.show(location && "bytesRead" in input ? input.bytesRead - (sentBytes - doneBytes) : doneBytes, lines);
  };

  try {
    for await (const batch of batchesOf(input, host.about().maxFileBytes)) {
      const result = pool.lint(batch);
      // It is awaited in its turn. Until then, a failure must not count as unhandled.
      result.catch(() => undefined);
      const bytes = batch.bytes?.length ?? 0;
      pending.push({ result, bytes, lines: batch.lines });
      sentBytes += bytes;
      while (isFull()) await writeOldest();
      if (output.isClosed) return lines;
    }
    while (pending.length > 0) await writeOldest();
    return lines;
  } catch (error) {
    if (!(error instanceof Error && "syscall" in error && errorCode(error))) throw error;
    throw new UserError(`cannot read ${job.shownPath}: ${causeOf(error)}`, { cause: error });
  } finally {
    progress.clear();
    await pool.close();
  }
}

/** Lints JSON Lines, a catalogue a line, in memory that does not grow with the file. */
export async function lintStream(invocation: Invocation, output: Output): Promise<ExitCode> {
  const { format, operands } = invocation;
  const own = { ...flagOptions(invocation), paths: operands.filter((operand) => operand !== "-") };
  const { site, root, targets } = locateProject(own);
  const { options, failOn } = loadSettings(site, own);
  const locations = [...new Set(targets.map(({ location }) => realLocation(location)))];
  output.protect(locations);

  const base = baseFolder(format, { root: site.root, repository: root.repository });
  const totals = emptyTotals();
  let lines = 0;
  for (const location of operands.includes("-") ? [...locations, undefined] : locations) {
    const place = location ?? resolve(site.cwd, invocation.value("stdin-path") ?? "");
    const path = pathOf(site.root, place);
    const shownPath = pathsFrom(base, { root: site.root, locations: new Map([[path, place]]) })(path);
    const job = { path, shownPath, options, format, color: output.color, verbose: invocation.has("verbose") };
    lines += await lintFile(location, job, output, totals);
  }
  const { files, errors } = totals.summary;
  if (files + errors === 0 && !output.isClosed)
    throw new UserError("nothing to read: the input has no lines with text");

  // Whatever parses JSON Lines expects nothing else among them.
  const summary = totalsText(totals, lines);
  const outcome = { summary: totals.summary, skipped: [...totals.skipped.values()] };
  output.end(format === "jsonl" ? "" : summary, hasFailed(invocation, outcome, { options }));
  if ((format === "jsonl" || output.file) && !output.isClosed) stderr.write(summary);
  return judge(invocation, outcome, { options, failOn });
}
