import type { RuleInfo } from "ax-check";
import * as v from "valibot";

/** The version of `Workspace` in links and saved work. A change to its schema needs a new one, and a migration. */
export const FORMAT_VERSION = 3;
export const DEFAULT_THRESHOLD = 0.8;

const Name = v.pipe(v.string(), v.nonEmpty());

const Names = v.array(v.string());

export const FileSchema = v.object({
  path: Name,
  content: v.string(),
  /** How it was saved, if not as plain UTF-8. */
  encoding: v.optional(v.string()),
  /** Came with a folder, and was not picked by the user. */
  role: v.optional(v.literal("found")),
  /** The file holds what this server serves. */
  server: v.optional(
    v.object({
      name: Name,
      origin: v.optional(v.string()),
      observedAt: v.optional(v.string()),
      complete: v.optional(v.boolean()),
    }),
  ),
});

/** What the opening of a folder learnt, beyond its files and paths. */
const FolderSchema = v.object({
  /** Of the folder itself. It is empty, unless the folder's own name matters, as a skill's does. */
  path: v.string(),
  symlinks: v.record(v.string(), v.string()),
  /** Folders whose contents are unknown, such as submodules. */
  opaque: Names,
  unreadable: v.array(v.object({ path: Name, reason: v.string() })),
  /** What the code that was not kept says of the names in the docs. */
  code: v.object({ present: Names, respelt: Names, variables: Names, tools: Names, quoted: Names }),
});

/** What was at a path when the workspace was opened. Without `content`, nothing was. */
const OriginalSchema = v.object({ path: Name, content: v.optional(v.string()), encoding: v.optional(v.string()) });

const WorkspaceSchema = v.object({
  name: Name,
  files: v.pipe(
    v.array(FileSchema),
    v.check((files) => new Set(files.map((file) => file.path)).size === files.length),
  ),
  /** The project's other paths. Without it, rules about paths are skipped. */
  tree: v.optional(v.array(Name)),
  folder: v.optional(FolderSchema),
  /** One for each path that has been changed in the page. Every other file is as it was opened. */
  originals: v.optional(v.array(OriginalSchema)),
  /** It may have been changed before `originals` began: by an earlier version, or by the sender of a link. */
  hasUnknownEdits: v.optional(v.literal(true)),
  /** Only in a link, and only if its report is not the one that its sender had. */
  sender: v.optional(v.object({ tools: v.number(), findings: v.number() })),
  /** What the user has set. It wins over the config file. */
  settings: v.object({
    /** Switches that the user has set, by rule id. */
    rules: v.record(v.string(), v.boolean()),
    duplicateThreshold: v.optional(v.pipe(v.number(), v.gtValue(0), v.maxValue(1))),
    lowConfidence: v.optional(v.boolean()),
    knownTools: v.optional(Names),
  }),
});

export type WorkspaceFile = v.InferOutput<typeof FileSchema>;
export type Workspace = v.InferOutput<typeof WorkspaceSchema>;
export type Original = v.InferOutput<typeof OriginalSchema>;
export type Settings = Workspace["settings"];
export type CodeNotes = v.InferOutput<typeof FolderSchema>["code"];
export type Pane = "files" | "served";

export const DEFAULT_SETTINGS: Settings = { rules: {} };

/** Version 1 wrote its defaults out, which would now overrule a config file. */
function fromVersion1(workspace: Workspace): Workspace {
  const { rules, duplicateThreshold, lowConfidence } = workspace.settings;
  const threshold = duplicateThreshold !== DEFAULT_THRESHOLD && { duplicateThreshold };
  return { ...workspace, settings: { rules, ...threshold, ...(lowConfidence && { lowConfidence }) } };
}

/** Version 2 kept no originals. */
export function fromVersion2(workspace: Workspace): Workspace {
  return { ...workspace, hasUnknownEdits: true };
}

/** Checks data from a link or from storage, drops any key that it does not know, and brings it to this version. */
export function parseWorkspace(data: unknown, version: number): Workspace | undefined {
  const result = v.safeParse(WorkspaceSchema, data);
  if (!result.success || version < 1 || version > FORMAT_VERSION) return undefined;
  return [fromVersion1, fromVersion2].slice(version - 1).reduce((old, migrate) => migrate(old), result.output);
}

/** The core runs governance rules only when they are named. */
export function isOnByDefault(rule: RuleInfo): boolean {
  return rule.family !== "AXC-V";
}

export function createWorkspace(name: string, files: WorkspaceFile[], tree?: string[]): Workspace {
  return { name, files, ...(tree && { tree }), settings: DEFAULT_SETTINGS };
}

/** Of two with one path, the later counts. */
export function byPath<T extends { path: string }>(items: readonly T[] = []): Map<string, T> {
  return new Map(items.map((one) => [one.path, one]));
}

/** It says what was served, until a server of its name is connected. */
export function isSnapshot({ path }: Pick<WorkspaceFile, "path">): boolean {
  return /^\.ax-check\/[^/]+\.tools\.json$/.test(path);
}

export function paneOf(file: WorkspaceFile): Pane {
  return file.server || isSnapshot(file) ? "served" : "files";
}

export function fileAt({ files }: Workspace, path: string): WorkspaceFile | undefined {
  return files.find((file) => file.path === path);
}

/** `shop` for `.ax-check/shop.tools.json`. */
export function serverNameFor(path: string): string {
  return /([^/.]+)[^/]*$/.exec(path)?.[1] ?? "server";
}
