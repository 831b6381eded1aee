import { failureLine } from "../cli/exit-code.ts";
import { UserError } from "../project/errors.ts";
import { loadProject } from "../project/load.ts";
import type { LoadOptions } from "../project/options.ts";
import { sniff } from "../project/unnamed.ts";
import { formatCompact } from "../verify/format.ts";
import { hadNothingToRead } from "../verify/verify.ts";
import { REPORT_SCHEMA } from "./output-schemas.ts";
import { describeOmitted, fitted, reply } from "./reply.ts";
import { SINCE, type Tool } from "./tool.ts";
import type { Workspace } from "./workspace.ts";

interface Arguments {
  path?: string;
  text?: string;
  rules?: string[];
  since?: string;
}

const UNNAMED_NOTE =
  "The text had no path, so it was read as AGENTS.md. " +
  "If it is a skill or source, call again with a path such as skills/deploy/SKILL.md or src/server.py.";

/** A file's kind comes from its name, so text without one gets the likeliest, and a note if that is a guess. */
function whatToRead({ path, text }: Arguments, workspace: Workspace): { input: LoadOptions; note?: string } {
  if (text === undefined) return { input: { paths: [workspace.confine(path || ".")] } };
  const savedAs = (name: string) => ({ files: [{ path: workspace.confine(name), content: text }] });
  if (path && path !== ".") return { input: savedAs(path) };
  return sniff(text) === "json"
    ? { input: savedAs("tools.json") }
    : { input: savedAs("AGENTS.md"), note: UNNAMED_NOTE };
}

export const auditTool: Tool<Arguments> = {
  name: "audit",
  title: "Audit a file or a draft",
  description:
    "Runs chosen lint rules on one file, one folder, or text that is not saved yet, such as a draft tool list or skill. " +
    "Returns each finding with its position and how to fix it, and names the rules that could not run. " +
    "Use it while editing; before finishing, use `verify`, which adds governance and impact.",
  parameters: {
    path: {
      type: "string",
      description:
        "The folder or file to check, relative to the working directory, which is checked if this is left out. " +
        "With text, the name that it would be saved under, such as skills/deploy/SKILL.md or src/server.ts.",
    },
    text: { type: "string", description: "Content to check in place of what is on disk." },
    rules: {
      type: "array",
      items: { type: "string" },
      description:
        "Rule ids, rule names or families. AXC-D covers descriptions, AXC-S schemas and structure, AXC-F drift, " +
        "AXC-G tool design, AXC-H house rules and AXC-V governance. Leave out for all but governance.",
    },
    since: SINCE,
  },
  outputSchema: REPORT_SCHEMA,
  usesProject: true,
  nextStep: "Correct that and call `audit` again, with a path under the working directory or with the content as text.",

  async call(args, workspace, signal) {
    const only = args.rules?.length ? args.rules : workspace.options.only;
    const { input, note } = whatToRead(args, workspace);
    const project = await loadProject({ ...workspace.options, ...input, only, signal, since: args.since || undefined });
    const whole = workspace.relocate(project.check(), project);
    if (whole.failures) throw new UserError(whole.failures.map(failureLine).join("\n"));
    if (hadNothingToRead(whole)) {
      throw new UserError("Nothing was checked: there is no instruction file, skill, manifest or tool list to read.");
    }
    return fitted((cut) => {
      const { report, omitted } = cut(whole);
      const parts = [formatCompact(report), note, omitted && describeOmitted(omitted)];
      return reply(parts.filter(Boolean).join("\n\n"), { ...report, ...(omitted && { omitted }) });
    });
  },
};
