import { call } from "../analysis/client.ts";
import { isFolder, type Folder, type Item } from "./dropped-items.ts";

const MAX_PATHS = 100_000;

/** Handles, by path. Nothing is read until the worker asks for it. */
export interface FolderContents {
  name: string;
  /** Without a handle if the browser refuses one. */
  files: Map<string, File | undefined>;
  folders: string[];
}

/** Of git's own folder, these say what is ignored and which paths are symlinks. */
const IN_GIT = /^\.git(\/(index|info|info\/exclude))?$/;

const handleOf = (item: Item | undefined) => (item && !isFolder(item) ? item.file().catch(() => undefined) : undefined);

async function itemAt(folder: Folder, [name, ...rest]: string[]): Promise<Item | undefined> {
  const child = (await folder.children()).find((one) => one.name === name);
  return child && isFolder(child) && rest.length > 0 ? itemAt(child, rest) : rest.length > 0 ? undefined : child;
}

/** The walk passes over node_modules, where a shared config lies. */
async function addExtended(
  root: Folder,
  files: FolderContents["files"],
  path: string,
  seen: Set<string>,
): Promise<void> {
  const file = seen.has(path) ? undefined : (files.get(path) ?? (await handleOf(await itemAt(root, path.split("/")))));
  seen.add(path);
  if (!file) return;
  files.set(path, file);
  const content = new Uint8Array(await file.arrayBuffer());
  for (const place of await call("placesExtendedBy", { path, content })) await addExtended(root, files, place, seen);
}

/** Lists all that loading the project could look at. It only spares itself the folders that will not be entered. */
export async function readFolder(root: Folder): Promise<FolderContents> {
  const contents: FolderContents = { name: root.name, files: new Map(), folders: [] };

  async function walk(
    folder: Folder,
    prefix: string,
    outer: readonly [folder: string, patterns: string][],
  ): Promise<void> {
    const children = await folder.children();
    const gitignore = await handleOf(children.find(({ name }) => name === ".gitignore"));
    const rules: typeof outer = gitignore ? [...outer, [`/${prefix}`, await gitignore.text()]] : outer;
    const inner = children.filter(isFolder).map(({ name }) => name);
    const entered = inner.length > 0 ? await call("foldersToEnter", rules, `/${prefix}`, inner) : [];
    await Promise.all(
      children.map(async (child) => {
        const path = prefix + child.name;
        if (prefix.startsWith(".git/") && !IN_GIT.test(path)) return;
        if (isFolder(child)) contents.folders.push(path);
        else contents.files.set(path, await handleOf(child));
        if (contents.files.size > MAX_PATHS) {
          throw new Error("it has more than 100,000 files. Open a part of it, or run `ax-check` in it");
        }
        const isWanted = IN_GIT.test(path) || path === ".ax-check" || entered.includes(child.name);
        if (isFolder(child) && isWanted) await walk(child, `${path}/`, rules);
      }),
    );
  }

  await walk(root, "", []);
  await addExtended(root, contents.files, "ax-check.config.json", new Set());
  return contents;
}
