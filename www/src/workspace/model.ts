import * as v from "valibot";

/** The version of `Workspace` in links and saved work. A change that old data would fail needs a new one. */
export const FORMAT_VERSION = 1;
export const DEFAULT_THRESHOLD = 0.8;

const Name = v.pipe(v.string(), v.nonEmpty());

const FileSchema = v.object({
  path: Name,
  content: v.string(),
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

const WorkspaceSchema = v.object({
  name: Name,
  files: v.pipe(
    v.array(FileSchema),
    v.check((files) => new Set(files.map((file) => file.path)).size === files.length),
  ),
  /** The project's other paths. Without it, rules about paths are skipped. */
  tree: v.optional(v.array(Name)),
  settings: v.object({
    /** Switches that the user has set, by rule id. */
    rules: v.record(v.string(), v.boolean()),
    duplicateThreshold: v.pipe(v.number(), v.gtValue(0), v.maxValue(1)),
    lowConfidence: v.boolean(),
  }),
});

export type WorkspaceFile = v.InferOutput<typeof FileSchema>;
export type Workspace = v.InferOutput<typeof WorkspaceSchema>;
export type Settings = Workspace["settings"];
export type Pane = "files" | "served";

export const DEFAULT_SETTINGS: Settings = { rules: {}, duplicateThreshold: DEFAULT_THRESHOLD, lowConfidence: false };

/** Checks data from a link or from storage, and drops any key that it does not know. */
export function parseWorkspace(data: unknown): Workspace | undefined {
  const result = v.safeParse(WorkspaceSchema, data);
  return result.success ? result.output : undefined;
}

export function createWorkspace(name: string, files: WorkspaceFile[], tree?: string[]): Workspace {
  return { name, files, ...(tree && { tree }), settings: DEFAULT_SETTINGS };
}

export function paneOf(file: WorkspaceFile): Pane {
  return file.server ? "served" : "files";
}

export function fileAt({ files }: Workspace, path: string): WorkspaceFile | undefined {
  return files.find((file) => file.path === path);
}

/** `shop` for `.ax-check/shop.tools.json`. */
export function serverNameFor(path: string): string {
  return /([^/.]+)[^/]*$/.exec(path)?.[1] ?? "server";
}
