import type { Inspection, Report, StartUp } from "../../../pkg/core/types.ts";
import { Session } from "../../../pkg/core/session.ts";
import { library } from "../../../pkg/project/host.ts";
import { snapshotHeader } from "../../../pkg/project/snapshots.ts";
import { startUpOf } from "../../../pkg/project/start-up.ts";
import type { Workspace } from "../workspace/model.ts";
import { foldersToEnter, openFolder, placesExtendedBy } from "./open-folder.ts";
import { type Patch, patchFor } from "./patch.ts";
import { engine } from "./platform.ts";
import { type Configured, type LoadedProject, loadWorkspace } from "./project.ts";
import { rules } from "./settings.ts";
import { toBytes, toTextFile } from "./text.ts";

const { formatReport, inspectSurface, lintSurface } = library;
/** It keeps the parse of every file that an edit leaves alone. */
const session = new Session(engine);
let turn: Promise<unknown> = Promise.resolve();

/** The session holds one workspace at a time. */
function withProject<T>(workspace: Workspace, work: (project: LoadedProject) => T): Promise<T> {
  const result = turn.then(async () => work(await loadWorkspace(workspace, session)));
  turn = result.catch(() => {});
  return result;
}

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

  exportPatch: (workspace: Workspace, unsafe: boolean): Promise<Patch> =>
    withProject(workspace, (project) => patchFor(workspace, project, session.check(), unsafe)),
};

export type Operations = typeof operations;

export interface Request {
  id: number;
  operation: keyof Operations;
  parameters: unknown[];
}

export type Reply = { id: number; result: unknown } | { id: number; error: string };
