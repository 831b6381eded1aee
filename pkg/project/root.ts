import { basename, dirname, join } from "node:path";
import type { Disk } from "./disk.ts";
import { UserError } from "./errors.ts";
import { isInside, upwards } from "./paths.ts";
import type { Target } from "./targets.ts";

export const CONFIG_FILE = "ax-check.config.json";

/** A file's kind depends on these names in its path, so the root has to be above them. */
export const AGENT_FOLDERS = new Set([".agents", ".claude", ".codex", ".cursor", ".gemini", ".github", ".vscode"]);

/** Deep enough for .claude/skills/NAME/references. */
const AGENT_FOLDER_DEPTH = 4;

export interface Root {
  location: string;
  /** False without .git or a config file. Such a folder may be someone's whole home. */
  isMarked: boolean;
  /** The Git repository that holds it. */
  repository: string | undefined;
}

function nearestHolding(disk: Disk, start: string, names: readonly string[]): string | undefined {
  for (const folder of upwards(start)) {
    if (!disk.allows(folder)) return undefined;
    if (names.some((name) => disk.has(join(folder, name)))) return folder;
  }
  return undefined;
}

function commonFolder(folders: readonly string[]): string {
  const first = folders[0] as string;
  return [...upwards(first)].find((above) => folders.every((folder) => isInside(above, folder))) ?? first;
}

function folderOf(target: Target): string {
  return target.folder ?? dirname(target.location);
}

function markedRoot(disk: Disk, cwd: string, targets: readonly Target[]): string | undefined {
  const projectOf = (folder: string) => nearestHolding(disk, folder, [".git", CONFIG_FILE]);
  const folders = targets.length > 0 ? [...new Set(targets.map(folderOf))] : [cwd];
  const shared = projectOf(commonFolder(folders));
  if (shared || folders.length === 1) return shared;

  // Stray paths join the one project. Two projects cannot share a root, a config or a baseline.
  const projects = folders.flatMap((folder) => projectOf(folder) ?? []).toSorted();
  const other = projects.find((project) => !isInside(projects[0] as string, project));
  if (other) throw new UserError(`${projects[0]} and ${other} are separate projects; run ax-check once for each`);
  return projects[0];
}

function unmarkedRoot(disk: Disk, cwd: string, targets: readonly Target[]): string {
  const starts = targets.map((target) => target.folder ?? (isInside(cwd, target.location) ? cwd : folderOf(target)));
  const start = starts.length > 0 ? commonFolder(starts) : cwd;
  const nearby = [...upwards(start)].slice(0, AGENT_FOLDER_DEPTH);
  // A skill's name is compared with its folder's, so that name has to be in the path too.
  const inner =
    nearby.find((folder) => AGENT_FOLDERS.has(basename(folder))) ?? (disk.has(join(start, "SKILL.md")) && start);
  return inner && disk.allows(dirname(inner)) ? dirname(inner) : start;
}

/** The nearest folder with .git or a config file at or above the targets, else the named folder or `cwd`. */
export function findRoot(disk: Disk, cwd: string, targets: readonly Target[]): Root {
  const marked = markedRoot(disk, cwd, targets);
  const location = marked ?? unmarkedRoot(disk, cwd, targets);
  return { location, isMarked: marked !== undefined, repository: nearestHolding(disk, location, [".git"]) };
}
