import { basename, dirname, join } from "node:path";
import type { Report } from "../../../pkg/core/types.ts";
import { planFixes } from "../../../pkg/project/fixes.ts";
import { exactPatch } from "../../../pkg/project/patch.ts";
import { prefixOf } from "../../../pkg/project/paths.ts";
import type { Original, Workspace } from "../workspace/model.ts";
import { changesIn, type FileChange, keepingOriginals } from "../workspace/originals.ts";
import { realPath } from "./git-links.ts";
import type { LoadedProject } from "./project.ts";

/** Which of the fixes that are still open go into a patch, beside the user's own changes. */
export type Fixes = "none" | "safe" | "all";

export interface Patch {
  text: string;
  files: number;
  /** The changed files that a patch cannot hold. */
  leftOut: { path: string; reason: string }[];
}

export function withFixes(workspace: Workspace, project: LoadedProject, report: Report, unsafe: boolean): Workspace {
  const { changes } = planFixes(project, report, { unsafe });
  const fixed = new Map(changes.map(({ after }) => [after.path, after.content as string]));
  const files = workspace.files.map((file) => {
    const content = fixed.get(file.path);
    return content === undefined ? file : { ...file, content };
  });
  return keepingOriginals(workspace, { ...workspace, files });
}

function obstacleTo({ path, before, after }: FileChange, { tree }: Workspace): string | undefined {
  if ([before, after].some((file) => file?.encoding && file.encoding !== "utf-8-bom")) return "not in UTF-8";
  if (before.content === undefined && tree?.includes(path)) return "the folder’s own file of that name was not read";
  return textOf(before) || textOf(after) ? undefined : "empty";
}

const textOf = (file: Original | undefined): string | undefined =>
  file?.content === undefined ? undefined : (file.encoding ? "\uFEFF" : "") + file.content;

/** An edit goes through a symlink, and a removal takes only the link. */
function placeOf({ path, after }: FileChange, links: ReadonlyMap<string, string>): string | undefined {
  if (after) return realPath(path, links);
  const folder = realPath(dirname(path), links);
  return folder && join(folder, basename(path));
}

/** For `git apply` in the folder, as that was when it was opened. */
export function patchFor(workspace: Workspace): Patch {
  const patch: Patch = { text: "", files: 0, leftOut: [] };
  const prefix = prefixOf(workspace.folder?.path ?? "");
  const links = new Map(Object.entries(workspace.folder?.symlinks ?? {}));
  for (const change of changesIn(workspace)) {
    const { path, before, after } = change;
    const reason = obstacleTo(change, workspace);
    const place = placeOf(change, links);
    if (reason || place === undefined) {
      patch.leftOut.push({ path, reason: reason ?? "a symlink leads out of the folder" });
      continue;
    }
    const name = place.startsWith(prefix) ? place.slice(prefix.length) : place;
    patch.text += exactPatch(name, links.get(place) ?? textOf(before), textOf(after));
    patch.files++;
  }
  return patch;
}
