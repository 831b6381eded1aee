import type { SurfaceFile } from "../core/engine.ts";
import type { FormerName } from "../core/types.ts";
import type { CodeSupport } from "../core/code-support.ts";
import { BATCH_BYTES } from "../project/code.ts";
import { readBlobs, sizesOf } from "./blobs.ts";
import type { Change } from "./changes.ts";
import type { Repository } from "./repository.ts";

/** A larger file is generated. */
const MAX_BLOB_BYTES = 512 * 1024;
/** How much old code is read, from the latest back. */
const MAX_TOTAL_BYTES = 256 * 1024 * 1024;
/** The core picks among a name's definitions, and needs no more than these. */
const MAX_DEFINITIONS = 6;

export interface NameSearch {
  core: CodeSupport;
  names: string[];
  scripts: string[];
  /** The file's content now, if it is there. */
  read(path: string): Buffer | undefined;
}

type Found = FormerName & { change: Change };

/** The latest change that ended each blob, for as many blobs as will be read. */
async function chooseBlobs(repository: Repository, changes: readonly Change[]): Promise<Map<string, Change>> {
  const sizes = await sizesOf(repository, new Set(changes.map((change) => change.before)));
  const chosen = new Map<string, Change>();
  let total = 0;
  for (const change of changes) {
    const size = sizes.get(change.before);
    if (size === undefined || size > MAX_BLOB_BYTES || chosen.has(change.before)) continue;
    total += size;
    if (total > MAX_TOTAL_BYTES) {
      repository.gap ??= `names were looked for back to ${change.commit?.date.slice(0, 10) ?? "the last commit"} only`;
      break;
    }
    chosen.set(change.before, change);
  }
  return chosen;
}

async function findDefinitions(
  repository: Repository,
  changes: readonly Change[],
  search: NameSearch,
): Promise<Found[]> {
  const chosen = await chooseBlobs(repository, changes);
  const found = new Map<Change, Found[]>();
  let batch: (SurfaceFile & { change: Change })[] = [];
  let bytes = 0;
  const flush = () => {
    for (const { file, name, kind } of search.core.findDefinitions(batch, search.names, search.scripts)) {
      const { change } = batch[file] as (typeof batch)[number];
      found.set(change, [
        ...(found.get(change) ?? []),
        { name, kind, path: change.path, commit: change.commit, change },
      ]);
    }
    [batch, bytes] = [[], 0];
  };
  // The versions of one file are much alike, and both git and the core are quicker when they come together.
  const byPath = [...chosen.values()].toSorted((a, b) => Number(a.path > b.path) - Number(a.path < b.path));
  for await (const [id, content] of readBlobs(
    repository,
    byPath.map((change) => change.before),
  )) {
    const change = chosen.get(id) as Change;
    batch.push({ path: change.path, content, change });
    bytes += content.length;
    if (bytes > BATCH_BYTES) flush();
  }
  flush();
  return latestOf([...chosen.values()].flatMap((change) => found.get(change) ?? []));
}

/** For each name, its last definition in each of a few files. */
function latestOf(definitions: readonly Found[]): Found[] {
  const byName = new Map<string, Found[]>();
  for (const found of definitions) {
    const known = byName.get(found.name) ?? [];
    const isNew = !known.some(({ kind, path }) => kind === found.kind && path === found.path);
    if (isNew && known.length < MAX_DEFINITIONS) byName.set(found.name, [...known, found]);
  }
  return [...byName.values()].flat();
}

/** Asks, of each change that ended a definition, whether it gave the name a successor. */
async function addSuccessors(repository: Repository, found: readonly Found[], search: NameSearch): Promise<void> {
  const ids = new Set(found.flatMap(({ change: { before, after } }) => (after ? [before, after] : before)));
  const blobs = new Map<string, Buffer>();
  for await (const [id, content] of readBlobs(repository, [...ids])) blobs.set(id, content);
  for (const former of found) {
    const { path, before, after, commit } = former.change;
    const [old, next] = [blobs.get(before), commit ? blobs.get(after ?? "") : search.read(path)];
    const to = old && next && search.core.findSuccessor(former.name, { path, content: old }, { path, content: next });
    // The successor may have gone the same way since.
    if (to && search.read(path)?.includes(to.replace(/^-+/, ""))) former.to = to;
  }
}

/** Where the project defined the names, and the change that ended each definition. `changes` has the latest first. */
export async function formerNames(
  repository: Repository,
  changes: readonly Change[],
  search: NameSearch,
): Promise<FormerName[]> {
  const paths = [...new Set(changes.map((change) => change.path))];
  const wanted = new Set(search.core.selectCode(paths, search.names.length > 0 ? "names" : "scripts"));
  const found = await findDefinitions(
    repository,
    changes.filter((change) => wanted.has(change.path)),
    search,
  );
  await addSuccessors(repository, found, search);
  return found.map(({ name, kind, path, to, commit }) => ({ name, kind, path, to, commit }));
}
