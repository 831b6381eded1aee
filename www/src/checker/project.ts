import type { SurfaceFile } from "../../../pkg/core/engine.ts";
import { isHouseRule } from "../../../pkg/core/house-rule.ts";
import type { Answerer, Session } from "../../../pkg/core/session.ts";
import type { Options, RuleInfo } from "../../../pkg/core/types.ts";
import { DiskAnswerer, planFor } from "../../../pkg/project/answerer.ts";
import { Disk } from "../../../pkg/project/disk.ts";
import { FileSet } from "../../../pkg/project/file-set.ts";
import { host } from "../../../pkg/project/host.ts";
import { pathOf } from "../../../pkg/project/paths.ts";
import { listed, loadSettings } from "../../../pkg/project/settings.ts";
import { readSnapshots } from "../../../pkg/project/snapshots.ts";
import { Listing } from "../../../pkg/project/walk.ts";
import { isSnapshot, type Workspace } from "../workspace/model.ts";
import { MemoryFileSystem } from "./memory-file-system.ts";
import { rules, rulesOn, toOwnOptions, withSwitches } from "./settings.ts";

const ROOT = "/project";

/** What holds where the user has set nothing: the config file's settings, or the defaults. */
export interface Configured extends Pick<Options, "duplicateThreshold" | "minConfidence"> {
  rulesOn: string[];
  houseRules: RuleInfo[];
  /** Of the config file and the baseline. */
  paths: string[];
}

export interface LoadedProject {
  root: string;
  disk: Disk;
  files: SurfaceFile[];
  options: Options;
  configured: Configured;
}

const locationOf = (path: string): string => (path ? `${ROOT}/${path}` : ROOT);

function diskOf({ files }: Workspace): Disk {
  const system = new MemoryFileSystem();
  system.addFolder(ROOT);
  for (const { path, content } of files) {
    system.add(locationOf(path), { kind: "file", read: () => new TextEncoder().encode(content) });
  }
  return new Disk(system, host.about().maxFileBytes);
}

/** The walk that was made as the folder was opened, with the files as they are now. */
function listingOf({ files, tree = [], folder }: Workspace): Listing {
  const listing = new Listing();
  for (const path of tree) listing.entries.set(path, { location: locationOf(path), isLinked: false, isWithheld: true });
  for (const { path } of files) listing.entries.set(path, { location: locationOf(path), isLinked: false });
  for (const [path, target] of Object.entries(folder?.symlinks ?? {})) listing.symlinks.set(path, target);
  for (const path of folder?.opaque ?? []) listing.opaque.add(path);
  return listing;
}

/**
 * Loads a workspace with the command line's own steps. What came with a folder is read if a scan would read it, and what
 * the user added is always read.
 */
export async function loadWorkspace(workspace: Workspace, session: Session): Promise<LoadedProject> {
  const { folder, settings } = workspace;
  const disk = diskOf(workspace);
  const site = { disk, cwd: ROOT, root: ROOT };
  const loaded = loadSettings(site, toOwnOptions(settings));
  const { duplicateThreshold, minConfidence } = loaded.options;
  const paths = listed(loaded.locations).map((location) => pathOf(ROOT, location));
  const houseRules = rules(loaded.options).filter(({ id }) => isHouseRule(id));
  const configured = { rulesOn: rulesOn(loaded.options), houseRules, duplicateThreshold, minConfidence, paths };
  const options = withSwitches(loaded.options, settings.rules);

  const set = new FileSet(disk, ROOT);
  const ordinary = workspace.files.filter((file) => !isSnapshot(file) && !paths.includes(file.path));
  for (const { path, content, role } of ordinary) if (!role) set.addContent(locationOf(path), content);
  const servers = ordinary.flatMap(({ path, server }) => (server ? { ...server, path } : []));
  const listing = listingOf(workspace);
  const location = locationOf(folder?.path ?? "");
  const targets = [{ location, folder: location }];
  readSnapshots(site, set, targets, options);

  // As text, so that offsets are the editor's.
  const texts = new Map(workspace.files.map(({ path, content }) => [path, content]));
  const files = (): SurfaceFile[] =>
    set.files.map(({ path, role }) => ({ path, content: texts.get(path) ?? "", ...(role !== "named" && { role }) }));
  const unreadable = folder?.unreadable.filter(({ path }) => !texts.has(path)) ?? [];
  const fromDisk = new DiskAnswerer(disk, listing, set);
  const answerer: Answerer = {
    load: (wanted) => (fromDisk.load(wanted), { files: files(), unreadable }),
    answer: (question) => fromDisk.answer(question),
  };
  session.configure({ ...options, servers, unreadable, tree: listing.tree() });
  await session.scan(
    { ...planFor(ROOT, targets, listing), hasServers: servers.length > 0, notes: folder?.code },
    answerer,
  );
  if (folder) await session.inquire(answerer);
  if (!workspace.tree) session.configure({ ...session.learnt, tree: undefined });
  return { root: ROOT, disk, files: files(), options: session.learnt, configured };
}
