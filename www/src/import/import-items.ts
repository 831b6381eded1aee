import { signal } from "@preact/signals";
import { call } from "../analysis/client.ts";
import { count, messageOf } from "../format.ts";
import { notify, notifyProblem } from "../notices.ts";
import { createWorkspace, fileAt, serverNameFor, type Pane, type WorkspaceFile } from "../workspace/model.ts";
import { openNew } from "../workspace/opening.ts";
import { current } from "../workspace/store.ts";
import { addOwnFiles } from "./add-files.ts";
import { isFolder, pickedItems, type Folder, type Item, type LazyFile } from "./dropped-items.ts";
import { readFolder } from "./read-folder.ts";
import { readText } from "./read-text.ts";

export const isImporting = signal(false);

const MOST_PROBLEMS_NAMED = 5;

function reportProblems(problems: readonly string[]): void {
  if (problems.length === 0) return;
  const more = problems.length - MOST_PROBLEMS_NAMED;
  notifyProblem(`Left out ${problems.slice(0, MOST_PROBLEMS_NAMED).join(", ")}${more > 0 ? ` and ${more} more` : ""}.`);
}

function asServed({ path, content }: WorkspaceFile): WorkspaceFile {
  return { path, content, server: { name: serverNameFor(path) } };
}

/** Keeps only what the core reads, so that a stray .env is never saved or shared. */
async function importFolder(folder: Folder): Promise<void> {
  const { tree, files, problems } = await readFolder(folder);
  const found = files.map((file): WorkspaceFile => ({ ...file, role: "found" }));
  // With a server, the core also reads the docs, which will be wanted as soon as there is a real one.
  const servers = [{ name: "server", tools: [] }];
  const inspection = await call("inspectSurface", found, { tree: { paths: tree }, servers });
  const read = new Set(inspection.files.map((file) => file.path));
  const kept = found
    .filter((file) => read.has(file.path))
    .toSorted((a, b) => a.path.split("/").length - b.path.split("/").length)
    .map((file) => (/^\.ax-check\/[^/]+\.tools\.json$/.test(file.path) ? asServed(file) : file));
  const others = tree.filter((path) => !read.has(path));
  openNew(createWorkspace(folder.name, kept, others));
  notify({ text: `Opened ${folder.name}: ax-check reads ${kept.length} of its ${count(tree.length, "file")}.` });
  reportProblems(problems);
}

async function importFiles(items: readonly LazyFile[], pane?: Pane): Promise<void> {
  const files: WorkspaceFile[] = [];
  const problems: string[] = [];
  for (const item of items) {
    const reading = await readText(item);
    if ("problem" in reading) problems.push(`${item.name} (${reading.problem})`);
    else if (files.some(({ path }) => path === item.name)) problems.push(`a second ${item.name}`);
    else files.push({ path: item.name, content: reading.text });
  }
  reportProblems(problems);
  if (!files[0]) return;

  const kinds = (await call("inspectSurface", files)).files;
  const isServed = ({ path }: WorkspaceFile): boolean => {
    if (pane) return pane === "served";
    const wasServed = !current.value.example && fileAt(current.value.workspace, path)?.server !== undefined;
    return wasServed || kinds.some((file) => file.path === path && file.kind === "catalogue");
  };
  addOwnFiles(
    files.map((file) => (isServed(file) ? asServed(file) : file)),
    files[0].path,
  );
}

/** A folder becomes a workspace, and files join the open one: in `pane`, or else where their content suggests. */
export async function importItems(items: readonly Item[], pane?: Pane): Promise<void> {
  const [first, ...others] = items;
  if (!first) return;
  isImporting.value = true;
  try {
    if (isFolder(first) && others.length === 0) await importFolder(first);
    else if (items.some(isFolder)) await importFolder({ name: "Dropped files", children: async () => [...items] });
    else await importFiles(items as LazyFile[], pane);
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
  input.addEventListener("change", () => void importItems(pickedItems([...(input.files ?? [])]), pane));
  input.click();
}
