// Which files go into a link. The report is tried without them, since nothing else tells all that it depends on.

import { call } from "../analysis/client.ts";
import type { Analysis } from "../analysis/results.ts";
import { messageOf } from "../format.ts";
import type { Workspace } from "./model.ts";
import { changesIn } from "./originals.ts";
import { differences } from "./report-difference.ts";
import { encodeFragment } from "./share-link.ts";

export interface Choice {
  /** Unless the user ticks them. */
  leftOut: ReadonlySet<string>;
  /** Why a file is in or out, where that is not plain. */
  reasons: ReadonlyMap<string, string>;
}

/**
 * A file that is left out stays in the project by name, so that no mention of it looks stale. The originals stay
 * behind, since they hold what the user took out.
 */
export function toShared(workspace: Workspace, leftOut: ReadonlySet<string>, withNames: boolean): Workspace {
  const { name, files, tree, folder, settings, hasUnknownEdits } = workspace;
  return {
    name,
    files: files.filter(({ path }) => !leftOut.has(path)),
    ...(tree && withNames && { tree: [...tree, ...leftOut], folder }),
    ...((hasUnknownEdits || changesIn(workspace).length > 0) && { hasUnknownEdits: true }),
    settings,
  };
}

async function differencesOf(own: Analysis, shared: Workspace): Promise<string[]> {
  try {
    return differences(own, await call("analyse", shared));
  } catch (error) {
    return [`The link’s files cannot be checked: ${messageOf(error)}`];
  }
}

/** Of a folder's files, those that show nothing in the report, and why. */
function silentFiles({ workspace, report, inspection, configured }: Analysis): Map<string, string> {
  const kinds = new Map(inspection.files.map(({ path, kind }) => [path, kind]));
  const telling = new Set([...report.findings, ...inspection.tools].map(({ path }) => path));
  const found = workspace.files.filter(
    ({ path, role }) => role && !telling.has(path) && !configured.paths.includes(path),
  );
  return new Map(
    found.flatMap(({ path }): [string, string][] => {
      if (!kinds.has(path)) return [[path, "not checked"]];
      return kinds.get(path) === "source" ? [[path, "code with no tools"]] : [];
    }),
  );
}

/** Leaves out each silent file that the report is the same without. Few are needed, so they are found by halving. */
export async function chooseFiles(own: Analysis, signal: AbortSignal): Promise<Choice> {
  const reasons = silentFiles(own);
  let leftOut = new Set<string>();

  async function spare(paths: readonly string[]): Promise<void> {
    if (paths[0] === undefined || signal.aborted) return;
    const without = new Set([...leftOut, ...paths]);
    if ((await differencesOf(own, toShared(own.workspace, without, true))).length === 0) {
      leftOut = without;
    } else if (paths.length === 1) {
      reasons.set(paths[0], "the report needs it");
    } else {
      const half = paths.length >> 1;
      await spare(paths.slice(0, half));
      await spare(paths.slice(half));
    }
  }

  await spare([...reasons.keys()]);
  return { leftOut, reasons };
}

/** With no report to go by, only the user's own files go in. */
export function chooseOwnFiles({ files }: Workspace): Choice {
  return { leftOut: new Set(files.filter(({ role }) => role).map(({ path }) => path)), reasons: new Map() };
}

/** `differing` says how the link's report is not `own`. If it is not, the link tells whoever opens it. */
export async function makeLink(
  shared: Workspace,
  own: Analysis | undefined,
): Promise<{ link: string; differing: string[] }> {
  const differing = own ? await differencesOf(own, shared) : [];
  const sender = own &&
    differing.length > 0 && { tools: own.inspection.tools.length, findings: own.report.findings.length };
  const fragment = await encodeFragment({ ...shared, ...(sender && { sender }) });
  return { link: location.origin + location.pathname + fragment, differing };
}
