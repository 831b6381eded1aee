import { UserError } from "../../project/errors.ts";
import { formatVerification } from "../../verify/format.ts";
import { type Section, verifyProject } from "../../verify/verify.ts";
import { type ExitCode, failOnFlag, judgeVerification } from "../exit-code.ts";
import type { Invocation } from "../invocation.ts";
import { loadOptions } from "../load-options.ts";
import { jsonText, Output } from "../output.ts";
import { pathsFrom, relocateReport } from "../relocate.ts";
import { inputsOf } from "../render.ts";

export async function run(invocation: Invocation): Promise<ExitCode> {
  const { format } = invocation;
  if (invocation.operands.includes("-")) throw new UserError("verify checks a project on disk, not standard input");
  // A slip in it should not surface only after a server has been started.
  failOnFlag(invocation);
  const { verification, project } = await verifyProject(await loadOptions(invocation));
  const output = new Output(invocation);
  output.protect(inputsOf(project));

  const { audit, governance } = verification;
  const map = pathsFrom(process.cwd(), project);
  const relocate = (section: Section) => (section && "findings" in section ? relocateReport(section, map) : section);
  const shown = { audit: relocate(audit), governance: relocate(governance) };
  output.end(format === "json" ? jsonText(shown, 2) : formatVerification(shown, { color: output.color }));
  return judgeVerification(invocation, shown, project);
}
