import { createWorkspace, formatReport, inspectSurface, lintSurface, rules, type RuleInfo } from "ax-check";
import type { Workspace } from "../workspace/model.ts";
import { toFiles, toOptions } from "./options.ts";

let knownRules: RuleInfo[] | undefined;
/** It keeps the parse of every file that an edit leaves alone. */
const kept = createWorkspace();

/** What the worker does. Arguments and results are plain data. */
export const operations = {
  rules: () => (knownRules ??= rules()),
  lintSurface,
  inspectSurface,

  analyse(workspace: Workspace) {
    kept.setFiles(toFiles(workspace));
    const options = toOptions(workspace, (knownRules ??= rules()));
    return { report: kept.check(options), inspection: kept.inspect(options) };
  },

  exportReport(workspace: Workspace, format: "json" | "sarif"): string {
    const files = toFiles(workspace);
    const report = lintSurface(files, toOptions(workspace, (knownRules ??= rules())));
    return format === "json" ? `${JSON.stringify(report, null, 2)}\n` : formatReport(report, files, { format });
  },
};

export type Operations = typeof operations;

export interface Request {
  id: number;
  operation: keyof Operations;
  parameters: unknown[];
}

export type Reply = { id: number; result: unknown } | { id: number; error: string };
