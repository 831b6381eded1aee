import { batch, effect, untracked } from "@preact/signals";
import { currentAddress } from "../address.ts";
import { EXAMPLES, type Example } from "../examples/index.ts";
import { count, messageOf } from "../format.ts";
import { activePane, closeDialog, openPaths, view } from "../navigation.ts";
import { notify, notifyProblem } from "../notices.ts";
import { readPreference } from "../preferences.ts";
import { createWorkspace, paneOf, type Workspace } from "./model.ts";
import { deleted, saved, setDeleted } from "./saving.ts";
import { decodeFragment, isShareFragment } from "./share-link.ts";
import { current, newId, type OpenWorkspace } from "./store.ts";

// Whatever is opened gets a workspace of its own, so that it never replaces the user's work.

export function open({ id, workspace, bin, example }: OpenWorkspace): void {
  const { files } = workspace;
  batch(() => {
    current.value = { id, workspace, bin, example };
    // A dialog is about the workspace in which it was opened.
    closeDialog();
    openPaths.value = {};
    activePane.value = files.length > 0 && files.every((file) => paneOf(file) === "served") ? "served" : "files";
    if (view.value === "rules") view.value = "editor";
  });
}

export function openNew(workspace: Workspace = createWorkspace("Untitled", [])): void {
  open({ id: newId(), workspace, bin: [] });
}

export function openExample({ id, workspace }: Example): void {
  open({ id: newId(), workspace, bin: [], example: id });
}

export function openLast(): void {
  const last = readPreference("workspace");
  const example = EXAMPLES.find(({ id }) => id === last);
  const entry = saved.value.find(({ id }) => id === last) ?? saved.value[0];
  if (example || !entry) openExample(example ?? EXAMPLES[0]);
  else open(entry);
}

/** Nothing once it has been deleted. */
export function workspaceWith(id: string): OpenWorkspace | undefined {
  return current.value.id === id ? current.value : saved.value.find((entry) => entry.id === id);
}

/** Opens the workspace in which something began, if the user has left it. False if it is gone. */
export function returnTo(id: string): boolean {
  const entry = workspaceWith(id);
  if (entry && entry !== current.value) open(entry);
  return entry !== undefined;
}

export function restoreWorkspace(id: string): void {
  setDeleted(id, false);
  returnTo(id);
}

/** A deleted workspace is left, whichever tab deleted it. */
export function startLeavingDeleted(): void {
  effect(() => {
    const { id, workspace } = current.value;
    const isDeleted = () => deleted.value.some((entry) => entry.id === id);
    if (!isDeleted()) return;
    untracked(() => {
      openLast();
      notify({
        text: `Deleted “${workspace.name}”. It is in the bin.`,
        undo: () => restoreWorkspace(id),
        lastsWhile: isDeleted,
      });
    });
  });
}

export async function openLinkInAddress(): Promise<void> {
  const { hash } = location;
  if (!isShareFragment(hash)) return;
  try {
    const { sender, ...workspace } = await decodeFragment(hash);
    const hadWork = saved.value.length > 0;
    const isTaken = saved.value.some((entry) => entry.workspace.name === workspace.name);
    openNew(isTaken ? { ...workspace, name: `${workspace.name} (copy)` } : workspace);
    if (hadWork) notify({ text: "Opened the link as its own workspace. Your others are in the workspace menu." });
    if (sender) {
      const theirs = `${count(sender.tools, "tool")} and ${count(sender.findings, "finding")}`;
      notifyProblem(`The sender left some of the project out, so this report is not theirs. They had ${theirs}.`);
    }
  } catch (error) {
    notifyProblem(messageOf(error));
  }
  // Else a reload would bring back the link in place of the edits made since.
  history.replaceState(null, "", currentAddress());
}
