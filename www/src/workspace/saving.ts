import { batch, computed, effect, signal, untracked } from "@preact/signals";
import { messageOf } from "../format.ts";
import { notifyProblem } from "../notices.ts";
import { writePreference } from "../preferences.ts";
import { applyChange, changeBetween, isConflictCopy, type SavedWorkspace } from "./change.ts";
import * as database from "./database.ts";
import { fileAt, type WorkspaceFile } from "./model.ts";
import { current } from "./store.ts";

const SAVE_WITHIN_MS = 250;
/** Folding the log rewrites the whole workspace, so it waits for a pause. */
const FOLD_AFTER_MS = 3000;

/** Newest first. They stay here even if storage fails, so switching never loses one. */
const all = signal<readonly SavedWorkspace[]>([]);
export const saved = computed(() => all.value.filter(({ isDeleted }) => !isDeleted));
export const deleted = computed(() => all.value.filter(({ isDeleted }) => isDeleted));
export const saveFailed = signal(false);
/** Their text is another tab's typing, which is not this one's to undo. */
export const fromOtherTabs = new WeakSet<WorkspaceFile>();

/** Each workspace as storage has it, or will once the writes that are under way have ended. */
const stored = new Map<string, SavedWorkspace | undefined>();
const unwritten = new Set<string>();
const otherTabs = new BroadcastChannel("ax-check-playground");
let saveTimer: ReturnType<typeof setTimeout> | undefined;
let foldTimer: ReturnType<typeof setTimeout> | undefined;

const entryOf = (id: string) => all.value.find((entry) => entry.id === id);
// oxlint-disable-next-line unicorn/require-post-message-target-origin -- a channel has no target origin
const tellOtherTabs = (id: string) => otherTabs.postMessage(id);

function remember(id: string, entry: SavedWorkspace | undefined): void {
  const others = all.value.filter((other) => other.id !== id);
  all.value = entry ? [entry, ...others] : others;
}

function reportFailure(error: unknown): void {
  if (!saveFailed.value) notifyProblem(`Your work is not being saved (${messageOf(error)}). A share link can hold it.`);
  saveFailed.value = true;
}

async function write(id: string): Promise<void> {
  const [before, entry] = [stored.get(id), entryOf(id)];
  const change = entry && changeBetween(before, entry);
  unwritten.delete(id);
  if (!change) return;
  stored.set(id, entry);
  try {
    await database.append(id, change);
  } catch (error) {
    stored.set(id, before);
    unwritten.add(id);
    return reportFailure(error);
  }
  if (unwritten.size === 0) saveFailed.value = false;
  tellOtherTabs(id);
  clearTimeout(foldTimer);
  foldTimer = setTimeout(() => void takeUp(id).catch(reportFailure), FOLD_AFTER_MS);
}

function flush(): void {
  clearTimeout(saveTimer);
  saveTimer = undefined;
  for (const id of Array.from(unwritten)) void write(id);
}

function save(entry: Omit<SavedWorkspace, "savedAt">): void {
  remember(entry.id, { ...entry, savedAt: Date.now() });
  unwritten.add(entry.id);
  saveTimer ??= setTimeout(flush, SAVE_WITHIN_MS);
}

/** Moves a workspace to the bin, or out of it. */
export function setDeleted(id: string, isDeleted: boolean): void {
  const entry = entryOf(id);
  if (entry) save({ ...entry, isDeleted });
  flush();
}

export async function deleteForGood(id: string): Promise<void> {
  remember(id, undefined);
  stored.delete(id);
  await database.remove(id).then(() => tellOtherTabs(id), reportFailure);
}

/** Reads what other tabs have written, and puts this tab's unwritten changes on top. */
async function takeUp(id: string): Promise<void> {
  const known = stored.get(id);
  const latest = await database.read(id);
  // This tab has written meanwhile, and what was read lacks that.
  if (stored.get(id) !== known) return takeUp(id);
  if (latest && !changeBetween(known, latest)) return;
  const own = entryOf(id);
  const pending = own && changeBetween(known, own);
  stored.set(id, latest);
  const merged = pending ? (latest ? applyChange(id, latest, pending) : own) : latest;
  for (const file of latest?.workspace.files ?? []) fromOtherTabs.add(file);
  batch(() => {
    remember(id, merged);
    if (!merged || current.value.id !== id) return;
    const { workspace, bin } = merged;
    for (const { path } of workspace.files.filter((file) => isConflictCopy(file.path))) {
      if (!fileAt(current.value.workspace, path))
        notifyProblem(`Two tabs changed one file. The earlier text is in ${path}.`);
    }
    current.value = { id, workspace, bin };
  });
}

export async function loadSaved(): Promise<void> {
  try {
    await database.openDatabase();
    // Before the reading, so that no write falls between the two.
    otherTabs.addEventListener("message", (event) => void takeUp(String(event.data)).catch(reportFailure));
    all.value = (await database.readAll()).toSorted((a, b) => b.savedAt - a.savedAt);
    for (const entry of all.value) stored.set(entry.id, entry);
  } catch (error) {
    reportFailure(error);
  }
}

export function startSaving(): void {
  effect(() => {
    const { id, workspace, bin, example } = current.value;
    untracked(() => {
      writePreference("workspace", example ?? id);
      const entry = entryOf(id);
      if (!example && (entry?.workspace !== workspace || entry.bin !== bin))
        save({ id, workspace, bin, isDeleted: false });
    });
  });
  document.addEventListener("visibilitychange", flush);
  addEventListener("pagehide", flush);
  addEventListener("beforeunload", (event) => {
    if (saveFailed.value && unwritten.size > 0) event.preventDefault();
    flush();
  });
}
