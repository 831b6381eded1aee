import { dirname, join } from "node:path";
import type { SurfaceFile } from "../../../pkg/core/engine.ts";
import { Session } from "../../../pkg/core/session.ts";
import type { CodeNotes, Options, Unreadable } from "../../../pkg/core/types.ts";
import { DiskAnswerer, planFor } from "../../../pkg/project/answerer.ts";
import { placesOf } from "../../../pkg/project/config-chain.ts";
import { Disk } from "../../../pkg/project/disk.ts";
import { UserError } from "../../../pkg/project/errors.ts";
import { FileSet } from "../../../pkg/project/file-set.ts";
import { host, library } from "../../../pkg/project/host.ts";
import { IgnoreRules } from "../../../pkg/project/ignore-rules.ts";
import { pathOf } from "../../../pkg/project/paths.ts";
import { CONFIG_FILE, findRoot } from "../../../pkg/project/root.ts";
import { listed, loadSettings, type Site } from "../../../pkg/project/settings.ts";
import { readSnapshots } from "../../../pkg/project/snapshots.ts";
import { Listing, walkProject } from "../../../pkg/project/walk.ts";
import type { FolderContents } from "../import/read-folder.ts";
import { createWorkspace, type Workspace, type WorkspaceFile } from "../workspace/model.ts";
import { diskOf } from "./folder-disk.ts";
import { engine } from "./platform.ts";
import { toTextFile } from "./text.ts";

/** Those of a folder's folders that a walk would enter. */
export function foldersToEnter(
  gitignores: readonly [folder: string, patterns: string][],
  location: string,
  names: string[],
): string[] {
  const rules = new IgnoreRules();
  for (const [folder, patterns] of gitignores) rules.add(folder, patterns);
  const children = names.map((name) => ({ name, isDirectory: () => true }));
  return rules.listed([{ location, children }]).flatMap((folder) => folder.children.map(({ name }) => name));
}

/** Nothing for a broken config, of which the check tells. */
export function placesExtendedBy(file: SurfaceFile): string[] {
  try {
    const names = [host.parseConfig(file).extends ?? []].flat();
    const places = names.flatMap((name) => placesOf(name, dirname(`/${file.path}`)));
    return places.flatMap((place) => [place, join(place, CONFIG_FILE)]).map((place) => place.slice(1));
  } catch (error) {
    if (error instanceof TypeError) return [];
    throw error;
  }
}

/** A broken config does not stop the opening. It is kept, and each check says what is wrong with it. */
function readSettings(site: Site): { options: Options; settingFiles: SurfaceFile[] } {
  let settings;
  try {
    settings = loadSettings(site, {});
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    settings = { ...loadSettings(site, { config: false }), locations: { config: join(site.root, CONFIG_FILE) } };
  }
  const settingFiles = listed(settings.locations).flatMap((location) => {
    const content = site.disk.readIfSmall(location);
    return content ? { path: pathOf(site.root, location), content } : [];
  });
  return { options: settings.options, settingFiles };
}

/** A scan picks up JSON on a hunch. What turns out to be none of ax-check's business is not kept. */
function sortOut(files: SurfaceFile[], options: Options, settingFiles: SurfaceFile[]) {
  const { files: inspected } = library.inspectSurface(files, { tree: options.tree });
  const read = new Set([...inspected, ...settingFiles].map(({ path }) => path));
  const [kept, unreadable] = [new Map<string, WorkspaceFile>(), [] as Unreadable[]];
  for (const { path, content, role } of [...files, ...settingFiles]) {
    // A house rule may read any file.
    if (!read.has(path) && path.endsWith(".json") && !options.houseRules?.length) continue;
    const file = toTextFile(path, content as Uint8Array);
    if (file) kept.set(path, { ...file, role: "found" });
    else if (read.has(path) && role !== "context") unreadable.push({ path, reason: "it is binary, not text" });
  }
  return { kept, unreadable };
}

/** Loads a folder as the command line would, and keeps what that reads. `unseen` is what the browser hid. */
export async function openFolder(contents: FolderContents): Promise<{ workspace: Workspace; unseen: string[] }> {
  const location = `/${contents.name}`;
  const { system, unseen } = await diskOf(contents, location);
  const disk = new Disk(system, host.about().maxFileBytes);
  const targets = [{ location, folder: location }];
  const root = findRoot(disk, location, targets);
  const site = { disk, cwd: location, root: root.location };
  const { options, settingFiles } = readSettings(site);

  const listing = walkProject(disk, root, targets);
  for (const path of unseen) listing.opaque.add(pathOf(site.root, join(location, path)));
  const files = new FileSet(disk, site.root);
  for (const { path, reason } of listing.unreadable) files.markUnreadable(path, reason);
  readSnapshots(site, files, targets, options);
  options.tree = listing.tree();
  const [session, answerer] = [new Session(engine, false), new DiskAnswerer(disk, listing, files)];
  // The folder cannot be read again when a rule is switched on, or when a server is connected and the manuals are wanted.
  session.configure({ ...options, only: undefined, disable: undefined });
  const plan = { ...planFor(site.root, targets, listing), wantsManuals: true };
  await session.scan(plan, answerer);
  await session.inquire(answerer);
  const { kept, unreadable } = sortOut(files.files, options, settingFiles);

  // Most of the code is not kept, so what it says of the names in the docs is noted now.
  const leftBehind = new Listing();
  for (const [path, entry] of listing.entries) {
    // A symlink may lead to a kept file, whose text must not be noted as it is today.
    if (!kept.has(path) && !entry.isLinked) leftBehind.entries.set(path, entry);
  }
  await session.scan({ ...plan, takesNotes: true }, answerer);
  const { notes } = await session.inquire(new DiskAnswerer(disk, leftBehind, files));

  const { paths, symlinks = {}, submodules = [] } = options.tree;
  const folder = {
    path: pathOf(site.root, location),
    symlinks: symlinks as Record<string, string>,
    opaque: submodules,
    unreadable: [...files.unreadable, ...unreadable],
    code: notes as CodeNotes,
  };
  const others = paths.filter((path) => !kept.has(path));
  return { workspace: { ...createWorkspace(contents.name, [...kept.values()], others), folder }, unseen };
}
