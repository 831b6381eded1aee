import { batch } from "@preact/signals";
import { EXAMPLES, type Example } from "../examples/index.ts";
import { messageOf } from "../format.ts";
import { activePane, openPaths, view } from "../navigation.ts";
import { notify, notifyProblem } from "../notices.ts";
import { readPreference } from "../preferences.ts";
import { createWorkspace, type Workspace } from "./model.ts";
import { forget, saved } from "./saving.ts";
import { decodeFragment, isShareFragment } from "./share-link.ts";
import { current, newId, type OpenWorkspace } from "./store.ts";

// Whatever is opened gets a workspace of its own, so that it never replaces the user's work.

export function open(next: OpenWorkspace): void {
  const { files } = next.workspace;
  batch(() => {
    current.value = next;
    openPaths.value = {};
    activePane.value = files.length > 0 && files.every((file) => file.server) ? "served" : "files";
    if (view.value === "rules") view.value = "editor";
  });
}

export function openNew(workspace: Workspace = createWorkspace("Untitled", [])): void {
  open({ id: newId(), workspace });
}

export function openExample({ id, workspace }: Example): void {
  open({ id: newId(), workspace, example: id });
}

export function openLast(): void {
  const last = readPreference("workspace");
  const example = EXAMPLES.find(({ id }) => id === last);
  const entry = saved.value.find(({ id }) => id === last) ?? saved.value[0];
  if (example || !entry) openExample(example ?? EXAMPLES[0]);
  else open(entry);
}

export function deleteCurrent(): void {
  const deleted = current.value;
  void forget(deleted.id);
  openLast();
  notify({ text: `Deleted “${deleted.workspace.name}”.`, undo: () => open(deleted) });
}

export async function openLinkInAddress(): Promise<void> {
  const { hash } = location;
  if (!isShareFragment(hash)) return;
  try {
    const workspace = await decodeFragment(hash);
    const json = JSON.stringify(workspace);
    const hadWork = saved.value.length > 0;
    open(saved.value.find((entry) => JSON.stringify(entry.workspace) === json) ?? { id: newId(), workspace });
    if (hadWork) notify({ text: "Opened the link as its own workspace. Your others are in the workspace menu." });
  } catch (error) {
    notifyProblem(messageOf(error));
  }
  // Else a reload would bring back the link in place of the edits made since.
  history.replaceState(null, "", location.pathname + location.search);
}
