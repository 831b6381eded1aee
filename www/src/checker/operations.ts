import type { Inspection, Report, StartUp } from "../../../pkg/core/types.ts";
import { library } from "../../../pkg/project/host.ts";
import { snapshotHeader } from "../../../pkg/project/snapshots.ts";
import { startUpOf } from "../../../pkg/project/start-up.ts";
import type { Workspace } from "../workspace/model.ts";
import { foldersToEnter, openFolder, placesExtendedBy } from "./open-folder.ts";
import { type Fixes, type Patch, patchFor, withFixes } from "./patch.ts";
import type { Configured } from "./project.ts";
import { session, withProject } from "./session.ts";
import { rules } from "./settings.ts";
import { toBytes, toTextFile } from "./text.ts";

const { formatReport, inspectSurface, lintSurface } = library;

/** What the worker does. Arguments and results are plain data. */
export const operations = {
  rules,
  lintSurface,
  inspectSurface,
  foldersToEnter,
  openFolder,
  placesExtendedBy,
  snapshotHeader,
  toBytes,
  toTextFile,

  analyse: (workspace: Workspace): Promise<{ report: Report; inspection: Inspection; configured: Configured }> =>
    withProject(workspace, ({ configured }) => {
      return { report: session.check(), inspection: JSON.parse(session.use((core) => core.inspect())), configured };
    }),

  startUp: (workspace: Workspace): Promise<StartUp> =>
    withProject(workspace, (project) => startUpOf(project, project.disk)),

  exportReport: (workspace: Workspace, format: "json" | "sarif"): Promise<string> =>
    withProject(workspace, ({ files }) => {
      const report = session.check();
      return format === "json" ? `${JSON.stringify(report, null, 2)}\n` : formatReport(report, files, { format });
    }),

  exportPatch: async (workspace: Workspace, fixes: Fixes): Promise<Patch> =>
    fixes === "none"
      ? patchFor(workspace)
      : withProject(workspace, (project) => patchFor(withFixes(workspace, project, session.check(), fixes === "all"))),
};
