import { effect, signal, untracked } from "@preact/signals";
import { messageOf } from "../format.ts";
import { notifyProblem } from "../notices.ts";
import { writePreference } from "../preferences.ts";
import * as database from "./database.ts";
import type { SavedWorkspace } from "./database.ts";
import { current } from "./store.ts";

const SAVE_WITHIN_MS = 250;

/** The user's workspaces, newest first. They stay here even if storage fails, so switching never loses one. */
export const saved = signal<readonly SavedWorkspace[]>([]);
export const saveFailed = signal(false);

const unwritten = new Map<string, SavedWorkspace>();
const otherTabs = new BroadcastChannel("ax-check-playground");
let timer: ReturnType<typeof setTimeout> | undefined;

function remember(id: string, entry: SavedWorkspace | undefined): void {
  const others = saved.value.filter((other) => other.id !== id);
  saved.value = entry ? [entry, ...others] : others;
}

function reportFailure(error: unknown): void {
  if (!saveFailed.value) notifyProblem(`Your work is not being saved (${messageOf(error)}). A share link can hold it.`);
  saveFailed.value = true;
}

function flush(): void {
  clearTimeout(timer);
  timer = undefined;
  for (const entry of unwritten.values()) {
    database.write(entry).then(() => {
      if (unwritten.get(entry.id) === entry) unwritten.delete(entry.id);
      if (unwritten.size === 0) saveFailed.value = false;
      // oxlint-disable-next-line unicorn/require-post-message-target-origin -- a channel has no target origin
      otherTabs.postMessage(entry.id);
    }, reportFailure);
  }
}

export async function forget(id: string): Promise<void> {
  unwritten.delete(id);
  remember(id, undefined);
  await database.remove(id).catch(reportFailure);
}

/** Two tabs on one workspace would overwrite each other, unless each takes up the other's edits. */
async function takeUp(id: string): Promise<void> {
  const entry = await database.read(id);
  if (!entry || unwritten.has(id)) return;
  remember(id, entry);
  if (current.value.id === id) current.value = { id, workspace: entry.workspace };
}

export async function loadSaved(): Promise<void> {
  try {
    await database.openDatabase();
    saved.value = (await database.readAll()).toSorted((a, b) => b.savedAt - a.savedAt);
  } catch (error) {
    reportFailure(error);
  }
}

export function startSaving(): void {
  effect(() => {
    const { id, workspace, example } = current.value;
    untracked(() => {
      writePreference("workspace", example ?? id);
      if (example || saved.value.some((entry) => entry.id === id && entry.workspace === workspace)) return;
      const entry = { id, workspace, savedAt: Date.now() };
      remember(id, entry);
      unwritten.set(id, entry);
      timer ??= setTimeout(flush, SAVE_WITHIN_MS);
    });
  });
  otherTabs.addEventListener("message", (event) => void takeUp(String(event.data)).catch(reportFailure));
  document.addEventListener("visibilitychange", flush);
  addEventListener("beforeunload", (event) => {
    flush();
    if (saveFailed.value && unwritten.size > 0) event.preventDefault();
  });
}
