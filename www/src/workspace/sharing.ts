import type { Analysis } from "../analysis/results.ts";
import type { Workspace, WorkspaceFile } from "./model.ts";
import { changesIn } from "./originals.ts";

/** Why a file of a folder is left out of a link unless the user ticks it, by path. */
export function reasonsToLeaveOut(
  files: readonly WorkspaceFile[],
  analysis: Analysis | undefined,
): Map<string, string> {
  const { report, inspection, configured } = analysis ?? {};
  const kinds = new Map(inspection?.files.map(({ path, kind }) => [path, kind]));
  const telling = new Set([...(report?.findings ?? []), ...(inspection?.tools ?? [])].map(({ path }) => path));
  const found = files.filter(({ path, role }) => role && !telling.has(path) && !configured?.paths.includes(path));
  return new Map(
    found.flatMap(({ path }): [string, string][] => {
      if (!kinds.has(path)) return [[path, "not checked"]];
      return kinds.get(path) === "source" ? [[path, "code with no tools"]] : [];
    }),
  );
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
