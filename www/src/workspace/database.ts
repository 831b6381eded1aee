// A tab never overwrites a workspace. It adds its changes to a log, and whoever reads next folds them in.

import { openDB, type IDBPDatabase } from "idb";
import * as v from "valibot";
import { applyChange, type Change, type SavedWorkspace } from "./change.ts";
import { FileSchema, FORMAT_VERSION, fromVersion2, parseWorkspace } from "./model.ts";
import { newId } from "./store.ts";

const STORE = "workspaces";

/** Version 1 had no bin. */
const RecordSchema = v.object({
  id: v.string(),
  version: v.number(),
  savedAt: v.number(),
  workspace: v.unknown(),
  bin: v.optional(v.array(v.object({ id: v.string(), removedAt: v.number(), file: FileSchema })), []),
  isDeleted: v.optional(v.boolean(), false),
});

/** It shares the store with the workspaces, so that a tab of an earlier release holds up no upgrade. */
interface LogEntry {
  id: [workspace: string, time: number, tab: string, sequence: number];
  version: number;
  change: Change;
}

const tab = newId();
let sequence = 0;
let database: IDBPDatabase | undefined;

const logOf = (id: string): IDBKeyRange => IDBKeyRange.bound([id], [id, []]);

export async function openDatabase(): Promise<void> {
  database = await openDB("ax-check-playground", 1, {
    upgrade: (created) => void created.createObjectStore(STORE, { keyPath: "id" }),
  });
}

function opened(): IDBPDatabase {
  if (!database) throw new Error("this browser does not let the page store anything");
  return database;
}

function parseRecord(record: unknown): SavedWorkspace | undefined {
  const result = v.safeParse(RecordSchema, record);
  if (!result.success) return undefined;
  const { version, ...saved } = result.output;
  const workspace = parseWorkspace(saved.workspace, version);
  return workspace && { ...saved, workspace };
}

/** The log began with version 2. */
function fold(before: SavedWorkspace | undefined, { id: [id], version, change }: LogEntry): SavedWorkspace {
  const saved = applyChange(id, before, change);
  return version === 2 ? { ...saved, workspace: fromVersion2(saved.workspace) } : saved;
}

/** What a later version wrote is left alone, for the playground that can read it. */
export async function read(id: string): Promise<SavedWorkspace | undefined> {
  const { store, done } = opened().transaction(STORE, "readwrite");
  const [record, log]: [unknown, LogEntry[]] = await Promise.all([store.get(id), store.getAll(logOf(id))]);
  const folded = parseRecord(record);
  if ((record && !folded) || log.some(({ version }) => version > FORMAT_VERSION)) return undefined;
  if (log.length === 0) return folded;
  const saved = log.reduce(fold, folded);
  await Promise.all([store.put({ ...saved, version: FORMAT_VERSION }), store.delete(logOf(id)), done]);
  return saved;
}

export async function readAll(): Promise<SavedWorkspace[]> {
  const ids = new Set((await opened().getAllKeys(STORE)).map((key) => String([key].flat()[0])));
  return (await Promise.all([...ids].map(read))).flatMap((saved) => saved ?? []);
}

/** Commits before its first `await`, so that it also works from a page that is closing. */
export async function append(id: string, change: Change): Promise<void> {
  const transaction = opened().transaction(STORE, "readwrite");
  const time = performance.timeOrigin + performance.now();
  const entry: LogEntry = { id: [id, time, tab, sequence++], version: FORMAT_VERSION, change };
  const put = transaction.store.put(entry);
  transaction.commit();
  await Promise.all([put, transaction.done]);
}

export async function remove(id: string): Promise<void> {
  const { store, done } = opened().transaction(STORE, "readwrite");
  await Promise.all([store.delete(id), store.delete(logOf(id)), done]);
}
