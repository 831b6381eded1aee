import { existsSync, lstatSync, readdirSync, readlinkSync, realpathSync, type Stats } from "node:fs";
import { dirname, join, resolve, sep } from "node:path";
import type { Repository } from "../history/repository.ts";
import type { Disk } from "../project/disk.ts";
import { UserError } from "../project/errors.ts";
import { asBuffer } from "../project/node-file-system.ts";
import { isInside, withSlashes } from "../project/paths.ts";
import { realLocation } from "../project/targets.ts";

export interface IndexEntry {
  path: string;
  location: string;
  mode: string;
  blob: string;
  /** Git does not look for it on disk, as in a sparse checkout. */
  isLeftOut: boolean;
  /** A merge left it in conflict. It stands for all its stages. */
  isUnmerged: boolean;
  /** Git has been told to take it for unchanged. */
  isAssumed: boolean;
}

export const SUBMODULE = "160000";
export const SYMLINK = "120000";

export const LIST_INDEX = ["ls-files", "-z", "--stage", "-v", "--full-name"];
/** With these it lists the untracked files first. */
export const WITH_UNTRACKED = ["--others", "--exclude-standard"];

const UNTRACKED = /\? ([^\0]+)\0/gy;
const ENTRY = /(\S) (\d+) (\w+) (\d)\t([^\0]+)\0/g;

/** The index that git has named to its hook, as `git commit -a` does, unless that is another repository's. */
function namedIndex({ top, folder }: Repository): string | undefined {
  const named = process.env.GIT_INDEX_FILE;
  if (!named) return undefined;
  // Git starts a hook at the top, and spells the path as the user's shell did, symlinks and all.
  const location = resolve(top, named);
  const holder = realLocation(dirname(location));
  const isOwn = existsSync(join(holder, "HEAD")) ? holder === realLocation(folder) : isInside(top, process.cwd());
  return isOwn && existsSync(location) ? location : undefined;
}

export function indexLocation(disk: Disk, repository: Repository): string {
  const location = namedIndex(repository) ?? join(repository.folder, "index");
  if (existsSync(location) && !disk.allows(realpathSync.native(location))) {
    throw new UserError("git's index is outside the folders that may be read");
  }
  return location;
}

/** Git updates the date of a split index whenever it reads it. */
export function isSplit({ folder }: Repository): boolean {
  return readdirSync(folder).some((name) => name.startsWith("sharedindex."));
}

export function parseListing(text: string, repository: Repository) {
  const others = [...text.matchAll(UNTRACKED)];
  // A repository inside this one is listed as a folder.
  const untracked = others.flatMap(([, name = ""]) => (name.endsWith("/") ? [] : repository.own(name)));
  const rest = text.slice(others.reduce((length, [whole]) => length + whole.length, 0));
  return { untracked, index: parseIndex(rest, repository) };
}

function parseIndex(text: string, repository: Repository): IndexEntry[] {
  const top = join(repository.top, sep);
  const entries = Array.from(text.matchAll(ENTRY), ([, tag = "", mode = "", blob = "", stage, stored = ""]) => ({
    path: repository.own(stored),
    location: top + (sep === "/" ? stored : stored.replaceAll("/", sep)),
    mode,
    blob,
    isLeftOut: tag === "S" || tag === "s",
    isUnmerged: stage !== "0",
    isAssumed: tag >= "a",
  }));
  return entries.filter(({ isUnmerged, location }, at) => !isUnmerged || location !== entries[at - 1]?.location);
}

export function hasId(content: Uint8Array, id: string): boolean {
  // Loaded on use, to keep the start short.
  const { createHash } = require("node:crypto") as typeof import("node:crypto");
  const hash = createHash(id.length > 40 ? "sha256" : "sha1");
  return hash.update(`blob ${content.length}\0`).update(content).digest("hex") === id;
}

export function statOrNothing(location: string): Stats | undefined {
  try {
    return lstatSync(location, { throwIfNoEntry: false });
  } catch {
    return undefined;
  }
}

export function isAbsent({ location }: IndexEntry): boolean {
  return !statOrNothing(location);
}

/** As git stores it. Windows gives it with backslashes. */
function targetOf(link: string): Buffer {
  return sep === "/" ? readlinkSync(link, "buffer") : Buffer.from(withSlashes(readlinkSync(link)));
}

/** How the work tree has an entry of the index. */
export function stateOf(disk: Disk, entry: IndexEntry): "same" | "edited" | "missing" {
  if (entry.mode === SUBMODULE) return "same";
  const stats = statOrNothing(entry.location);
  if (!stats && entry.isLeftOut) return "same";
  if (!stats || stats.isDirectory()) return "missing";
  if (entry.isUnmerged) return "edited";
  const content = stats.isSymbolicLink() ? targetOf(entry.location) : disk.readIfSmall(entry.location);
  if (!content) return "edited";
  const asStored = () => Buffer.from(asBuffer(content).toString("latin1").replaceAll("\r\n", "\n"), "latin1");
  return hasId(content, entry.blob) || (asBuffer(content).includes("\r\n") && hasId(asStored(), entry.blob))
    ? "same"
    : "edited";
}
