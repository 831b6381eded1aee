import { createLibrary } from "../core/operations.ts";
import { UserError } from "../project/errors.ts";
import { loadProject } from "../project/load.ts";
import type { LoadOptions } from "../project/options.ts";
import { formatCompact } from "../verify/format.ts";
import { hadNothingToRead } from "../verify/verify.ts";
import { REPORT_SCHEMA } from "./output-schemas.ts";
import { describeOmitted, fitted, reply } from "./reply.ts";
import type { Tool } from "./tool.ts";
import type { Workspace } from "./workspace.ts";

interface Arguments {
  path?: string;
  text?: string;
  rules?: string[];
}

/** A file's kind comes from its name, so text without one gets the likeliest. */
function nameFor(text: string): string {
  return /^\s*(?:\{|\[\s*[{\]])/.test(text) ? "tools.json" : "AGENTS.md";
}

function whatToRead({ path, text }: Arguments, workspace: Workspace): LoadOptions {
  if (text === undefined) return { paths: [workspace.confine(path || ".")] };
  return { files: [{ path: workspace.confine(path && path !== "." ? path : nameFor(text)), content: text }] };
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
        "AXC-G tool design and AXC-V governance. Leave out for all but governance.",
    },
  },
  outputSchema: REPORT_SCHEMA,
  usesProject: true,
  nextStep: "Correct that and call `audit` again, with a path under the working directory or with the content as text.",

  async call(input, workspace) {
    const only = input.rules?.length ? input.rules : workspace.options.only;
    const project = await loadProject({ ...workspace.options, ...whatToRead(input, workspace), only });
    const whole = workspace.relocate(
      createLibrary(project.engine).lintSurface(project.files, project.options),
      project,
    );
    if (hadNothingToRead(whole)) {
      throw new UserError("Nothing was checked: there is no instruction file, skill, manifest or tool list to read.");
    }
    return fitted((cut) => {
      const { report, omitted } = cut(whole);
      if (!omitted) return reply(formatCompact(report), report);
      return reply(`${formatCompact(report)}\n\n${describeOmitted(omitted)}`, { ...report, omitted });
    });
  },
};
