import { engine } from "../../core/node-engine.ts";
import { createToolComparison } from "../../core/tool-changes.ts";
import { blamingUser, UserError } from "../../project/errors.ts";
import { loadProject } from "../../project/load.ts";
import type { LoadOptions } from "../../project/options.ts";
import { loadBeside } from "../../since/range.ts";
import { isCatalogueFlag } from "../catalogue-flags.ts";
import type { ExitCode } from "../exit-code.ts";
import type { Invocation } from "../invocation.ts";
import { loadOptions } from "../load-options.ts";
import { Output, sanitizedJsonText } from "../output.ts";
import { inputsOf } from "../render.ts";
import { note } from "../terminal.ts";
import { unreadableFiles } from "../unreadable.ts";

/** `tools --since REF`, or `--since REF..REF`. */
export async function run(invocation: Invocation, range: string): Promise<ExitCode> {
  const { compareTools, formatToolChanges } = createToolComparison(engine);
  const options: LoadOptions = { ...(await loadOptions(invocation)), baseline: false, toolsOnly: true };
  const [from = "", to, ...more] = range.split("..");
  if (to !== undefined && (!from || !to || to.startsWith(".") || more.length > 0)) {
    throw new UserError("--since takes one commit, or two as in v1.0.0..v1.1.0");
  }
  if (to && invocation.flags.some((flag) => isCatalogueFlag(flag) && flag.name !== "source" && flag.name !== "tools")) {
    throw new UserError("a running server is of no commit. Give --since one commit, or leave the server out.");
  }
  const project = to ? await loadBeside(from, options) : await loadProject(options);
  const until = to ? (await loadBeside(to, options)).options.change : undefined;
  const output = new Output(invocation);
  output.protect(inputsOf(project));
  for (const line of unreadableFiles(project)) note(line);

  const changes = blamingUser(undefined, () => compareTools(project.files, project.options, until));
  const { format } = invocation;
  output.end(
    format === "json"
      ? sanitizedJsonText(changes)
      : formatToolChanges(changes, format === "markdown" ? format : "text"),
  );
  return 0;
}
