import type { SurfaceFile } from "../core/engine.ts";
import type { FormerName } from "../core/types.ts";
import type { CodeSupport } from "../core/code-support.ts";
import { BATCH_BYTES } from "../project/code.ts";
import { asBuffer } from "../project/node-file-system.ts";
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
  /** Names of which only the definitions as a tool are wanted. */
  tools: string[];
  /** The file's content now, if it is there. */
  read(path: string): Uint8Array | undefined;
}

type Defined = Pick<FormerName, "name" | "kind">;
type Found = FormerName & { change: Change };

/** The changes that will be looked at, from the latest back, and a path for each of their blobs that will be read. */
interface Choice {
  changes: Change[];
  blobs: Map<string, string>;
}

const blobsOf = ({ before, after }: Change) => (after ? [before, after] : [before]);

async function chooseBlobs(repository: Repository, changes: readonly Change[]): Promise<Choice> {
  const sizes = await sizesOf(repository, new Set(changes.flatMap(blobsOf)));
  const isSmall = (id: string) => (sizes.get(id) ?? Infinity) <= MAX_BLOB_BYTES;
  const chosen: Choice = { changes: [], blobs: new Map() };
  let total = 0;
  for (const change of changes.filter(({ before }) => isSmall(before))) {
    const added = blobsOf(change).filter((id) => isSmall(id) && !chosen.blobs.has(id));
    for (const id of added) total += sizes.get(id) ?? 0;
    if (total > MAX_TOTAL_BYTES) {
      repository.gap ??= `names were looked for back to ${change.commit?.date.slice(0, 10) ?? "the last commit"} only`;
      break;
    }
    for (const id of added) chosen.blobs.set(id, change.path);
    chosen.changes.push(change);
  }
  return chosen;
}

/** Those of the names that each blob defines. */
async function findDefinitions(
  repository: Repository,
  blobs: Choice["blobs"],
  search: NameSearch,
): Promise<Map<string, Defined[]>> {
  const defined = new Map<string, Defined[]>();
  let batch: (SurfaceFile & { id: string })[] = [];
  let bytes = 0;
  const flush = () => {
    for (const { file, name, kind } of search.core.findDefinitions(batch, search)) {
      const { id } = batch[file] as (typeof batch)[number];
      defined.set(id, [...(defined.get(id) ?? []), { name, kind }]);
    }
    [batch, bytes] = [[], 0];
  };
  // The versions of one file are much alike, and both git and the core are quicker when they come together.
  const ids = [...blobs].toSorted(([, a], [, b]) => Number(a > b) - Number(a < b)).map(([id]) => id);
  for await (const [id, content] of readBlobs(repository, ids)) {
    batch.push({ id, path: blobs.get(id) as string, content });
    bytes += content.length;
    if (bytes > BATCH_BYTES) flush();
  }
  flush();
  return defined;
}

/** The last change to a file that had a name need not be the one that took it away: that may be on another branch. */
function endedBy(change: Change, defined: ReadonlyMap<string, Defined[]>): Found[] {
  const { path, before, after = "", commit } = change;
  const stays = ({ name, kind }: Defined) => defined.get(after)?.some((one) => one.name === name && one.kind === kind);
  return (defined.get(before) ?? []).flatMap((one) => (stays(one) ? [] : { ...one, path, commit, change }));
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
async function addSuccessors(
  repository: Repository,
  found: readonly Found[],
  chosen: Choice,
  search: NameSearch,
): Promise<void> {
  const ids = new Set(found.flatMap(({ change }) => blobsOf(change)).filter((id) => chosen.blobs.has(id)));
  const blobs = new Map<string, Buffer>();
  for await (const [id, content] of readBlobs(repository, [...ids])) blobs.set(id, content);
  for (const former of found) {
    const { path, before, after, commit } = former.change;
    const [old, next] = [blobs.get(before), commit ? blobs.get(after ?? "") : search.read(path)];
    const to = old && next && search.core.findSuccessor(former.name, { path, content: old }, { path, content: next });
    // The successor may have gone the same way since.
    const today = to && search.read(path);
    if (today && asBuffer(today).includes(to.replace(/^-+/, ""))) former.to = to;
  }
}

/** Where the project defined the names, and the change that ended each definition. `changes` has the latest first. */
export async function formerNames(
  repository: Repository,
  changes: readonly Change[],
  search: NameSearch,
): Promise<FormerName[]> {
  const paths = [...new Set(changes.map((change) => change.path))];
  const wanted = new Set(
    search.core.selectCode(paths, search.names.length + search.tools.length > 0 ? "names" : "scripts"),
  );
  const inCode = changes.filter((change) => wanted.has(change.path));
  const chosen = await chooseBlobs(repository, inCode);
  const defined = await findDefinitions(repository, chosen.blobs, search);
  const found = latestOf(chosen.changes.flatMap((change) => endedBy(change, defined)));
  await addSuccessors(repository, found, chosen, search);
  return found.map(({ name, kind, path, to, commit }) => ({ name, kind, path, to, commit }));
}
