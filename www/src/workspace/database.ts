import { openDB, type IDBPDatabase } from "idb";
import { FORMAT_VERSION, parseWorkspace, type Workspace } from "./model.ts";

export interface SavedWorkspace {
  id: string;
  savedAt: number;
  workspace: Workspace;
}

const STORE = "workspaces";

let database: IDBPDatabase | undefined;

export async function openDatabase(): Promise<void> {
  database = await openDB("ax-check-playground", 1, {
    upgrade: (created) => void created.createObjectStore(STORE, { keyPath: "id" }),
  });
}

function opened(): IDBPDatabase {
  if (!database) throw new Error("this browser does not let the page store anything");
  return database;
}

/** A record of another version is left alone, for the playground that can read it. */
function parseRecord(record?: SavedWorkspace & { version: number }): SavedWorkspace | undefined {
  const workspace = record?.version === FORMAT_VERSION ? parseWorkspace(record.workspace) : undefined;
  return record && workspace && { id: record.id, savedAt: record.savedAt, workspace };
}

export async function readAll(): Promise<SavedWorkspace[]> {
  return (await opened().getAll(STORE)).flatMap((record) => parseRecord(record) ?? []);
}

export async function read(id: string): Promise<SavedWorkspace | undefined> {
  return parseRecord(await opened().get(STORE, id));
}

/** Commits before its first `await`, so that it also works from a page that is closing. */
export async function write(saved: SavedWorkspace): Promise<void> {
  const transaction = opened().transaction(STORE, "readwrite");
  const put = transaction.store.put({ ...saved, version: FORMAT_VERSION });
  transaction.commit();
  await Promise.all([put, transaction.done]);
}

export async function remove(id: string): Promise<void> {
  await opened().delete(STORE, id);
}
