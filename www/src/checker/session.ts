import { Session } from "../../../pkg/core/session.ts";
import type { Workspace } from "../workspace/model.ts";
import { engine } from "./platform.ts";
import { type LoadedProject, loadWorkspace } from "./project.ts";

/** It keeps the parse of every file that an edit leaves alone. */
export const session = new Session(engine);
let turn: Promise<unknown> = Promise.resolve();

/** The session holds one workspace at a time. */
export function withProject<T>(workspace: Workspace, work: (project: LoadedProject) => T): Promise<T> {
  const result = turn.then(async () => work(await loadWorkspace(workspace, session)));
  turn = result.catch(() => {});
  return result;
}
