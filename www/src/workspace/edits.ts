import { showFile, START } from "../navigation.ts";
import { notify } from "../notices.ts";
import type { Binned } from "./change.ts";
import { byPath, DEFAULT_SETTINGS, fileAt, serverNameFor, type Settings, type WorkspaceFile } from "./model.ts";
import { returnTo, workspaceWith } from "./opening.ts";
import { current, newId, update, workspace, workspaceId } from "./store.ts";

function changeFile(path: string, change: (file: WorkspaceFile) => WorkspaceFile): void {
  update((old) => ({ ...old, files: old.files.map((file) => (file.path === path ? change(file) : file)) }));
}

export function setContent(path: string, content: string): void {
  changeFile(path, (file) => ({ ...file, content }));
}

/** From then on it is the user's own file, and is read wherever it lies. A pasted catalogue goes by its path. */
export function renameFile(from: string, to: string): void {
  changeFile(from, ({ content, encoding, server }) => ({
    path: to,
    content,
    encoding,
    server: server && (server.origin ? server : { ...server, name: serverNameFor(to) }),
  }));
}

export function setServed(path: string, served: boolean): void {
  changeFile(path, ({ content, encoding }) => ({
    path,
    content,
    encoding,
    ...(served && { server: { name: serverNameFor(path) } }),
  }));
}

export function changeSettings(change: Partial<Settings>): void {
  update((old) => ({ ...old, settings: { ...old.settings, ...change } }));
}

export function resetSettings(): void {
  update((old) => ({ ...old, settings: DEFAULT_SETTINGS }));
}

/** Sets the files, and puts those that this takes away in the bin. */
function replaceFiles(
  files: WorkspaceFile[],
  takenAway: readonly WorkspaceFile[],
  verb: string,
  bin = current.value.bin,
): void {
  const binned = takenAway.map((file): Binned => ({ id: newId(), removedAt: Date.now(), file }));
  update((old) => ({ ...old, files }), [...bin, ...binned]);
  if (binned.length === 0) return;
  const id = workspaceId.value;
  const isInBin = (item: Binned) => workspaceWith(id)?.bin.some((other) => other.id === item.id) ?? false;
  notify({
    text: `${verb} ${takenAway.map(({ path }) => path).join(", ")}.`,
    undo: () => returnTo(id) && restoreFiles(binned.filter(isInBin)),
    lastsWhile: () => binned.some(isInBin),
  });
}

export function putFiles(files: readonly WorkspaceFile[], bin?: readonly Binned[]): void {
  const replaced = files.flatMap((file) => {
    const old = fileAt(workspace.value, file.path);
    return old?.content && old.content !== file.content ? old : [];
  });
  const all = byPath([...workspace.value.files, ...files]);
  replaceFiles([...all.values()], replaced, "Replaced", bin);
}

export function removeFile(file: WorkspaceFile, verb = "Removed"): void {
  replaceFiles(
    workspace.value.files.filter(({ path }) => path !== file.path),
    [file],
    verb,
  );
}

const binWithout = (items: readonly Binned[]) =>
  current.value.bin.filter(({ id }) => !items.some((item) => item.id === id));

export function restoreFiles(items: readonly Binned[]): void {
  const files = items.map(({ file }) => file);
  putFiles(files, binWithout(items));
  if (files[0]) showFile(files[0].path, START);
}

export function discardFiles(items: readonly Binned[]): void {
  if (items.length > 0) update((old) => old, binWithout(items));
}
