import { batch, signal } from "@preact/signals";
import type { Range } from "ax-check";
import { fileAt, paneOf, type Pane } from "./workspace/model.ts";
import { workspace } from "./workspace/store.ts";

export const VIEWS = ["editor", "catalogue", "compare", "rules"] as const;
export type View = (typeof VIEWS)[number];

export type DialogRequest =
  | { kind: "connect" }
  | { kind: "share" }
  | { kind: "bin" }
  | { kind: "new-file"; pane: Pane }
  | { kind: "rename-file"; path: string }
  | { kind: "rename-workspace" };

export const view = signal<View>("editor");
export const dialog = signal<DialogRequest | undefined>(undefined);
/** A narrow screen shows only this pane. */
export const activePane = signal<Pane>("files");
/** A narrow screen shows the tree of files in place of that pane. */
export const isBrowsing = signal(false);
export const openPaths = signal<Partial<Record<Pane, string>>>({});
/** As the address has it: an id or a name, which may be of no rule. */
export const selectedRule = signal<string | undefined>(undefined);
/** A place for an editor to select. The editor that shows the file takes it, and clears it. */
export const pendingJump = signal<{ path: string; range: Range } | undefined>(undefined);

const ORIGIN = { line: 1, column: 1, offset: 0 };
export const START: Range = { start: ORIGIN, end: ORIGIN };

export function showFile(path: string, range?: Range): void {
  const file = fileAt(workspace.value, path);
  if (!file) return;
  batch(() => {
    view.value = "editor";
    activePane.value = paneOf(file);
    isBrowsing.value = false;
    openPaths.value = { ...openPaths.value, [paneOf(file)]: path };
    pendingJump.value = range && { path, range };
  });
}

export function showRule(id: string): void {
  batch(() => {
    selectedRule.value = id;
    view.value = "rules";
  });
}

export function closeDialog(): void {
  dialog.value = undefined;
}
