import type { Edit } from "ax-check";
import { notify } from "../notices.ts";
import { fileAt, serverNameFor, type Settings, type WorkspaceFile } from "./model.ts";
import { update, workspace, workspaceId } from "./store.ts";

function changeFile(path: string, change: (file: WorkspaceFile) => WorkspaceFile): void {
  update((old) => ({ ...old, files: old.files.map((file) => (file.path === path ? change(file) : file)) }));
}

export function setContent(path: string, content: string): void {
  changeFile(path, (file) => ({ ...file, content }));
}

export function renameFile(from: string, to: string): void {
  changeFile(from, (file) => ({ ...file, path: to }));
}

export function setServed(path: string, served: boolean): void {
  changeFile(path, ({ content }) => ({ path, content, ...(served && { server: { name: serverNameFor(path) } }) }));
}

export function changeSettings(change: Partial<Settings>): void {
  update((old) => ({ ...old, settings: { ...old.settings, ...change } }));
}

/** Adds files, and offers to undo where that replaces other text. */
export function putFiles(files: readonly WorkspaceFile[]): void {
  const replaced = files.flatMap((file) => {
    const old = fileAt(workspace.value, file.path);
    return old?.content && old.content !== file.content ? old : [];
  });
  update((old) => {
    const byPath = new Map([...old.files, ...files].map((file) => [file.path, file]));
    return { ...old, files: [...byPath.values()] };
  });
  if (replaced.length > 0) offerUndo(`Replaced ${replaced.map((file) => file.path).join(", ")}.`, replaced);
}

export function removeFile(file: WorkspaceFile): void {
  update((old) => ({ ...old, files: old.files.filter(({ path }) => path !== file.path) }));
  offerUndo(`Removed ${file.path}.`, [file]);
}

function offerUndo(text: string, files: readonly WorkspaceFile[]): void {
  const id = workspaceId.value;
  const { name } = workspace.value;
  const undo = (): void => {
    if (workspaceId.value === id) putFiles(files);
    else notify({ text: `${text} Open “${name}” again to undo that.`, undo });
  };
  notify({ text, undo });
}

export function applyEdits(edits: readonly Edit[]): void {
  const lastFirst = edits.toSorted((a, b) => b.range.start.offset - a.range.start.offset);
  const apply = (file: WorkspaceFile): WorkspaceFile => ({
    ...file,
    content: lastFirst
      .filter((edit) => edit.path === file.path)
      .reduce(
        (content, { range, text }) => content.slice(0, range.start.offset) + text + content.slice(range.end.offset),
        file.content,
      ),
  });
  update((old) => ({ ...old, files: old.files.map(apply) }));
}
