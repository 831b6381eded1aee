import { computed, signal } from "@preact/signals";
import type { Binned } from "./change.ts";
import { createWorkspace, type Workspace } from "./model.ts";
import { keepingOriginals } from "./originals.ts";

export interface OpenWorkspace {
  id: string;
  workspace: Workspace;
  bin: readonly Binned[];
  /** Set while this is an example that nobody has edited, which is not worth saving. */
  example?: string;
}

/** `randomUUID` exists only on secure origins. */
export function newId(): string {
  return crypto.getRandomValues(new Uint32Array(3)).join("-");
}

export const current = signal<OpenWorkspace>({ id: newId(), workspace: createWorkspace("Untitled", []), bin: [] });
export const workspace = computed(() => current.value.workspace);
export const workspaceId = computed(() => current.value.id);

/** Workspaces are immutable, so an answer is stale exactly when it is for another object. */
export function update(change: (workspace: Workspace) => Workspace, bin = current.value.bin): void {
  const { id, workspace: before, example } = current.value;
  const after = keepingOriginals(before, change(before));
  current.value = { id, bin, workspace: example ? { ...after, name: editedName(before, after) } : after };
}

function editedName(before: Workspace, after: Workspace): string {
  return after.name === before.name ? `${before.name} (edited)` : after.name;
}
