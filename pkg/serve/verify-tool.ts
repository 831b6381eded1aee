import { formatVerification } from "../verify/format.ts";
import { isReport, SECTIONS } from "../verify/verification.ts";
import { verifyProject } from "../verify/verify.ts";
import { VERIFICATION_SCHEMA } from "./output-schemas.ts";
import { clipError, describeOmitted, fitted, reply } from "./reply.ts";
import { SINCE, type Tool } from "./tool.ts";

export const verifyTool: Tool<{ path?: string; since?: string }> = {
  name: "verify",
  title: "Verify a project",
  description:
    "Checks a whole project after you change its MCP tools, skills, instruction files or manifests. " +
    "Returns two sections: audit (descriptions, schemas, drift, design) and governance. " +
    "A finding about a tool lists the other places that name it. " +
    "A section that is null was skipped, which is not a pass. Changes nothing. " +
    "For chosen rules or unsaved text, use `audit` instead.",
  parameters: {
    path: {
      type: "string",
      default: ".",
      description: "The folder or file to check, relative to the working directory.",
    },
    since: SINCE,
  },
  outputSchema: VERIFICATION_SCHEMA,
  usesProject: true,
  nextStep: "Correct that and call `verify` again; without a path it checks the working directory.",

  async call({ path, since }, workspace, signal) {
    const paths = [workspace.confine(path || ".")];
    const { verification, project } = await verifyProject({
      ...workspace.options,
      paths,
      signal,
      since: since || undefined,
    });
    for (const name of SECTIONS) {
      const section = verification[name];
      if (isReport(section)) verification[name] = workspace.relocate(section, project);
    }
    return fitted((cut) => {
      const shown = { ...verification };
      const data: Record<string, object | null> = {};
      let notes = "";
      for (const name of SECTIONS) {
        const section = verification[name];
        if (isReport(section)) {
          const { report, omitted } = cut(section);
          shown[name] = report;
          data[name] = { ...report, ...(omitted && { omitted }) };
          if (omitted) notes += `\n${name}: ${describeOmitted(omitted)}\n`;
        } else {
          data[name] = shown[name] = section && { error: clipError(section.error) };
        }
      }
      return reply(formatVerification(shown) + notes, data);
    });
  },
};
