import type { Report } from "../../core/types.ts";
import { UserError } from "../../project/errors.ts";
import { library } from "../../project/host.ts";
import { loadProject, type Project } from "../../project/load.ts";
import { heedSignals } from "../../project/temporary.ts";
import { type ExitCode, failOnFlag, hasFailed, judge } from "../exit-code.ts";
import type { Invocation } from "../invocation.ts";
import { loadOptions } from "../load-options.ts";
import { optimiseSparingly } from "../optimiser.ts";
import { Output } from "../output.ts";
import { pathsFrom, relocated } from "../relocate.ts";
import { inputsOf, renderReport } from "../render.ts";
import { shouldStream } from "../stream/choose.ts";
import { counted } from "../table.ts";
import { note } from "../terminal.ts";

/** In a folder of repositories, a run that says nothing of them would pass for a check of them all. */
function passedOver({ repository, options }: Project): string | undefined {
  const number = repository ? 0 : (options.tree?.submodules?.length ?? 0);
  const what = number === 1 ? "1 repository in this folder was" : `${number} repositories in this folder were`;
  return number > 0 ? `${what} passed over; to check each, run: ax-check overview` : undefined;
}

function assertSomethingRead(project: Project, { summary, observations, findings, skipped, failures }: Report): void {
  const hasBrokenCatalogue = failures?.some(({ path }) => path);
  if (hasBrokenCatalogue || summary.files + summary.suppressed + observations.length + findings.length > 0) return;
  const shown = pathsFrom(process.cwd(), project);
  const unread = skipped.flatMap(({ path, reason }) => (path ? `\n  ${shown(path)}: ${reason}` : []));
  const inner = project.options.tree?.submodules?.length ? " Name a submodule or nested repository to check it." : "";
  const nested = passedOver(project) ? `\nAlso, ${passedOver(project)}.` : inner;
  const advice = `Name a file, or a catalogue with --stdio, --mcp, --tools or --source.${nested}`;
  throw new UserError(
    `nothing to read: found no instruction file, skill, manifest or tool definition.${unread.join("")}\n${advice}`,
  );
}

function exitCodeOf(invocation: Invocation, project: Project, report: Report): ExitCode {
  const failures = relocated(report.failures ?? [], pathsFrom(process.cwd(), project));
  return judge(invocation, { ...report, failures }, project);
}

/** The default command, and lint, drift and audit, which differ only in their rules. */
export async function run(invocation: Invocation): Promise<ExitCode> {
  // A slip in these three should not surface only after a server has been started.
  const { format } = invocation;
  failOnFlag(invocation);
  if (invocation.has("print-config")) return (await import("../print-config.ts")).printConfig(invocation);
  const output = new Output(invocation);
  output.assertReplaceable();
  if (shouldStream(invocation)) return (await import("../stream/run.ts")).lintStream(invocation, output);

  const writesFixes = (invocation.has("fix") || invocation.has("unsafe-fixes")) && !invocation.has("diff");
  if (writesFixes && invocation.operands.includes("-")) {
    throw new UserError("standard input cannot be fixed in place; use --diff to see the fixes");
  }
  if (invocation.has("dry-run")) return (await import("../dry-run.ts")).dryRun(invocation);

  optimiseSparingly();
  let project = await loadProject(await loadOptions(invocation));
  output.protect(inputsOf(project));
  let report = project.check();
  assertSomethingRead(project, report);

  let couldWrite = true;
  if (writesFixes || invocation.has("diff")) {
    const { showFixes, writeFixes } = await import("../fix.ts");
    const options = { unsafe: invocation.has("unsafe-fixes") };
    if (!writesFixes) {
      await showFixes(project, report, options, output);
      output.end("", hasFailed(invocation, report, project));
      return exitCodeOf(invocation, project, report);
    }
    ({ project, report, couldWrite } = await writeFixes(project, report, options));
  }

  const baselineFile = invocation.value("write-baseline");
  // A baseline of a failed run would drop what the project had accepted.
  if (baselineFile && !report.failures) {
    const baseline = (await import("../write-baseline.ts")).writeBaseline(baselineFile, project, report);
    // Printing may block on a pager, and must stay open to an interrupt.
    await heedSignals();
    report = library.lintSurface(project.files, { ...project.options, baseline });
  }

  const passed = passedOver(project);
  if (passed) report = { ...report, notes: [...(report.notes ?? []), passed] };
  output.end(renderReport(invocation, project, report, output.color), hasFailed(invocation, report, project));
  if (output.isWritten) note(`Wrote ${counted(report.findings.length, "finding")} to ${output.file} as ${format}.`);
  return couldWrite ? exitCodeOf(invocation, project, report) : 2;
}
