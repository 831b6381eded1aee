import { signal } from "@preact/signals";
import { call } from "../analysis/client.ts";
import { count, messageOf, someOf } from "../format.ts";
import { openPaths } from "../navigation.ts";
import { notify, notifyProblem } from "../notices.ts";
import { fileAt, serverNameFor, type Pane, type WorkspaceFile } from "../workspace/model.ts";
import { openNew, returnTo } from "../workspace/opening.ts";
import { asOpened } from "../workspace/originals.ts";
import { current, update } from "../workspace/store.ts";
import { addOwnFiles } from "./add-files.ts";
import { isFolder, pickedItems, type Folder, type Item, type LazyFile } from "./dropped-items.ts";
import { pathFor } from "./placing.ts";
import { readFolder } from "./read-folder.ts";

export const isImporting = signal(false);

/** Where the user has said that files belong. A folder's path ends with a slash, and the top's is empty. */
export interface Destination {
  pane?: Pane;
  folder?: string;
}

const MAX_FILE_BYTES = 16 * 1024 * 1024;

/** A snapshot goes where it would be in a project, so that a connected server is compared with it. */
async function asServed(file: WorkspaceFile): Promise<WorkspaceFile> {
  const name = serverNameFor(file.path);
  const isSnapshot = (await call("snapshotHeader", file)) !== undefined;
  return isSnapshot ? { ...file, path: `.ax-check/${name}.tools.json` } : { ...file, server: { name } };
}

async function importFolder(folder: Folder): Promise<void> {
  const { workspace, unseen } = await call("openFolder", await readFolder(folder));
  const { files, tree = [] } = workspace;
  openNew(workspace);
  notify({
    text: `Opened ${folder.name}: ax-check reads ${files.length} of its ${count(files.length + tree.length, "file")}.`,
  });
  if (unseen.length > 0)
    notifyProblem(
      `The browser hides some symlinks and what they lead to, so these are not checked: ${someOf(unseen)}. A dropped folder may show more than a chosen one.`,
    );
}

/** Or why not. */
async function readFile(item: LazyFile, path: string): Promise<WorkspaceFile | string> {
  const file = await item.file();
  if (file.size > MAX_FILE_BYTES) return "larger than 16 MB";
  const bytes = await file.arrayBuffer().catch(() => undefined);
  return bytes ? ((await call("toTextFile", path, new Uint8Array(bytes))) ?? "not text") : "unreadable";
}

async function importFiles(items: readonly LazyFile[], { pane, folder }: Destination): Promise<void> {
  const { id, example, workspace } = current.value;
  const placed = (name: string): string => {
    if (example) return name;
    return folder === undefined ? pathFor(name, workspace, Object.values(openPaths.value)) : folder + name;
  };
  const files: WorkspaceFile[] = [];
  const problems: string[] = [];
  for (const item of items) {
    const file = await readFile(item, placed(item.name));
    if (typeof file === "string") problems.push(`${item.name} (${file})`);
    else if (files.some(({ path }) => path === file.path)) problems.push(`a second ${item.name}`);
    else files.push(file);
  }
  if (problems.length > 0) notifyProblem(`Left out ${someOf(problems)}.`);
  if (!files[0]) return;

  const kinds = (await call("inspectSurface", files)).files;
  const isServed = ({ path }: WorkspaceFile): boolean => {
    if (pane) return pane === "served";
    const wasServed = !example && fileAt(workspace, path)?.server !== undefined;
    return wasServed || kinds.some((file) => file.path === path && file.kind === "catalogue");
  };
  const sorted = await Promise.all(files.map(async (file) => (isServed(file) ? asServed(file) : file)));
  if (!returnTo(id)) openNew();
  addOwnFiles(sorted, files[0].path);
  // With no folder to be a change to, they are themselves what a patch is for.
  if (!current.value.workspace.tree) return update((old) => asOpened(old, sorted));
  const added = sorted.filter((file) => !file.server && !fileAt(workspace, file.path)).map(({ path }) => path);
  const advice = folder === undefined ? " Rename a file to move it, or drop it on a folder in the tree." : "";
  if (added.length > 0) notify({ text: `Added ${someOf(added)}.${advice}` });
}

/** A folder becomes a workspace, and files join the open one: at `destination`, or else where their names and content suggest. */
export async function importItems(items: readonly Item[], destination: Destination): Promise<void> {
  const [first, ...others] = items;
  if (!first) return;
  isImporting.value = true;
  try {
    if (isFolder(first) && others.length === 0) await importFolder(first);
    else if (items.some(isFolder)) await importFolder({ name: "Dropped files", children: async () => [...items] });
    else await importFiles(items as LazyFile[], destination);
  } catch (error) {
    notifyProblem(`Could not open ${first.name}: ${messageOf(error)}.`);
  } finally {
    isImporting.value = false;
  }
}

export function pickFiles(what: "files" | "folder", pane?: Pane): void {
  const input = document.createElement("input");
  input.type = "file";
  input.multiple = true;
  input.webkitdirectory = what === "folder";
  input.addEventListener("change", () => void importItems(pickedItems([...(input.files ?? [])]), { pane }));
  input.click();
}
