import { join } from "node:path";
import type { SurfaceFile } from "../core/engine.ts";
import type { Options, Override, Server } from "../core/types.ts";
import { textOf } from "../mcp/json.ts";
import { causeOf } from "./errors.ts";
import type { FileSet } from "./file-set.ts";
import { host } from "./host.ts";
import { isInside } from "./paths.ts";
import { resolveRules } from "./rule-selection.ts";
import type { Site } from "./settings.ts";
import type { Target } from "./targets.ts";

export const SNAPSHOT_FOLDER = ".ax-check";
const SNAPSHOT_SUFFIX = ".tools.json";

/** In characters, which take up to four of a file name's 255 bytes. */
const MAX_STEM_LENGTH = 60;

/** A server chooses its own name, so it may hold slashes, or be one that Windows reserves. */
export function snapshotFileName(serverName: string): string {
  const plain = serverName
    .normalize("NFC")
    .replace(/[^\p{L}\p{N}_-]+/gu, "-")
    .replace(/^-+/, "");
  const stem = [...plain].slice(0, MAX_STEM_LENGTH).join("").replace(/-+$/, "") || "server";
  return `${stem}${/^(con|prn|aux|nul|com\d|lpt\d)$/i.test(stem) ? "-server" : ""}${SNAPSHOT_SUFFIX}`;
}

/** Whose snapshot a file is, which its own name may only resemble. Undefined if it is damaged, or no snapshot. */
export function snapshotHeader(file: SurfaceFile): { name: string; origin?: string; observedAt?: string } | undefined {
  try {
    const { axCheckSnapshot, name, origin, observedAt } = host.parseJson(file) as Record<string, unknown>;
    if (axCheckSnapshot === undefined || typeof name !== "string") return undefined;
    return { name, origin: textOf(origin), observedAt: textOf(observedAt) };
  } catch {
    // Linting it says what is wrong, and where.
    return undefined;
  }
}

/** Listed apart from the walk, since snapshots count even where Git ignores them. */
function readAll({ disk, root }: Site, files: FileSet): Server[] {
  const folder = join(root, SNAPSHOT_FOLDER);
  if (!disk.has(folder)) return [];
  let names: string[];
  try {
    names = disk.allowsTargetOf(folder) ? disk.system.children(folder).map(({ name }) => name) : [];
  } catch (error) {
    files.markUnreadable(SNAPSHOT_FOLDER, causeOf(error));
    return [];
  }
  return names
    .filter((name) => name.endsWith(SNAPSHOT_SUFFIX))
    .toSorted()
    .flatMap((name) => {
      const entry = { location: join(folder, name), isLinked: true };
      const path = files.add(`${SNAPSHOT_FOLDER}/${name.normalize("NFC")}`, entry, { role: "found" });
      const file = files.files.find((candidate) => candidate.path === path);
      return file
        ? { name: snapshotHeader(file)?.name ?? name.slice(0, -SNAPSHOT_SUFFIX.length), path: file.path }
        : [];
    });
}

function areSnapshotsNamed({ root }: Site, files: FileSet, targets: readonly Target[]): boolean {
  return (
    targets.some(({ folder }) => folder && isInside(folder, join(root, SNAPSHOT_FOLDER))) ||
    files.files.some(({ path, role }) => role === "named" && path.startsWith(`${SNAPSHOT_FOLDER}/`))
  );
}

/** For a run on other paths, which are only compared with the snapshots. A broken one is still reported. */
function snapshotsUnlinted(): Override {
  const disable = resolveRules(["AXC-D", "AXC-S"])
    .filter((id) => id !== "AXC-S001")
    .concat("AXC-H");
  return { files: [`${SNAPSHOT_FOLDER}/**`], disable };
}

/** Completes `options` for them. False if they lie outside the named paths, and are read only to be compared with. */
export function readSnapshots(site: Site, files: FileSet, targets: readonly Target[], options: Options): boolean {
  const snapshots = readAll(site, files);
  const areLinted = snapshots.length === 0 || areSnapshotsNamed(site, files, targets);
  if (!areLinted) options.overrides?.push(snapshotsUnlinted());
  options.snapshots = [...(options.snapshots ?? []), ...snapshots];
  return areLinted;
}
