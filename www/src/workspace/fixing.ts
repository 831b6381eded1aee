// Applies a fix, and offers to undo it: a phone has no Ctrl+Z, and a click takes the keyboard from the editor.

import type { Edit } from "ax-check";
import { showFile } from "../navigation.ts";
import { dismiss, type Notice, notify } from "../notices.ts";
import { setContent } from "./edits.ts";
import { fileAt, type WorkspaceFile } from "./model.ts";
import { update, workspace, workspaceId } from "./store.ts";

/** So that an editor which has not shown the file yet can begin its undo history there. */
export const textBeforeFix = new WeakMap<WorkspaceFile, string>();

let lastFix: Notice | undefined;

function withEdits(file: WorkspaceFile, edits: readonly Edit[]): WorkspaceFile {
  const content = edits
    .filter(({ path }) => path === file.path)
    .toSorted((a, b) => b.range.start.offset - a.range.start.offset)
    .reduce(
      (old, { range, text }) => old.slice(0, range.start.offset) + text + old.slice(range.end.offset),
      file.content,
    );
  const fixed = { ...file, content };
  textBeforeFix.set(fixed, file.content);
  return fixed;
}

export function applyEdits(edits: readonly Edit[]): void {
  const id = workspaceId.value;
  const before = workspace.value.files.filter((file) => edits.some(({ path }) => path === file.path));
  const after = before.map((file) => withEdits(file, edits));
  const earlier = lastFix?.lastsWhile?.() ? lastFix : undefined;
  if (earlier) dismiss(earlier);
  update((old) => ({ ...old, files: old.files.map((file) => after.find(({ path }) => path === file.path) ?? file) }));
  lastFix = {
    text: `Fixed ${after.map(({ path }) => path).join(", ")}.`,
    undo() {
      for (const { path, content } of before) setContent(path, content);
      if (before[0]) showFile(before[0].path);
      lastFix = earlier;
      if (earlier) notify(earlier);
    },
    // After that, it would undo the user's typing too.
    lastsWhile: () =>
      workspaceId.value === id &&
      after.every(({ path, content }) => fileAt(workspace.value, path)?.content === content),
  };
  notify(lastFix);
}

export function undoLastFix(): void {
  if (lastFix?.lastsWhile?.()) lastFix.undo?.();
}
