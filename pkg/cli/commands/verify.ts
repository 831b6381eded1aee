import { UserError } from "../../project/errors.ts";
import { locateProject } from "../../project/load.ts";
import { loadSettings } from "../../project/settings.ts";
import { verificationExitCode } from "../../verify/exit-code.ts";
import { formatVerification } from "../../verify/format.ts";
import { type Section, verify } from "../../verify/verify.ts";
import { type ExitCode, failOnFlag, reportUnmetRequests } from "../exit-code.ts";
import type { Invocation } from "../invocation.ts";
import { loadOptions } from "../load-options.ts";
import { jsonText, Output } from "../output.ts";
import { pathsFrom, relocateReport } from "../relocate.ts";

export async function run(invocation: Invocation): Promise<ExitCode> {
  const { format } = invocation;
  if (invocation.operands.includes("-")) throw new UserError("verify checks a project on disk, not standard input");
  const options = await loadOptions(invocation);
  const { site, targets } = locateProject(options);
  const failOn = failOnFlag(invocation) ?? loadSettings(site, options).failOn;
  const output = new Output(invocation);
  output.protect(targets.map(({ location }) => location));

  const { audit, governance } = await verify(options);
  const map = pathsFrom(site.cwd, site);
  const relocate = (section: Section) => (section && "findings" in section ? relocateReport(section, map) : section);
  const shown = { audit: relocate(audit), governance: relocate(governance) };
  output.end(format === "json" ? jsonText(shown, 2) : formatVerification(shown, { color: output.color }));

  const skipped = [audit, governance].flatMap((section) => (section && "skipped" in section ? section.skipped : []));
  return reportUnmetRequests(invocation, skipped) ? 2 : verificationExitCode(shown, failOn);
}
