import { type FSWatcher, statSync, watch } from "node:fs";
import { join } from "node:path";
import { errorCode } from "../project/errors.ts";
import { isInside } from "../project/paths.ts";

/** Elsewhere Node would list and watch every folder below, the ignored ones too. */
const WATCHES_TREES = process.platform === "darwin" || process.platform === "win32";

function isChangedSince(folder: string, time: number): boolean {
  return (statSync(folder, { throwIfNoEntry: false })?.mtimeMs ?? Infinity) >= time;
}

/**
 * Tells of what changes directly in some folders. Several editors do not watch files for a server, so this does. It is
 * given the folders of a walk that was made anyway, where a library would make its own.
 */
export class FolderWatcher {
  readonly #watchers = new Map<string, FSWatcher>();
  readonly #onChange: (location: string) => void;

  constructor(onChange: (location: string) => void) {
    this.#onChange = onChange;
  }

  /**
   * Watches these folders and no others. `isBehind` says that a newly watched one has changed since it was listed, and
   * `failure` why some are not watched.
   */
  watch(root: string, folders: Iterable<string>, listedAt: number): { isBehind: boolean; failure?: string } {
    const wanted = new Set([...folders].map((folder) => (WATCHES_TREES && isInside(root, folder) ? root : folder)));
    for (const folder of this.#watchers.keys()) if (!wanted.has(folder)) this.#stop(folder);
    let isBehind = false;
    for (const folder of wanted) {
      if (this.#watchers.has(folder)) continue;
      try {
        this.#start(folder, WATCHES_TREES && folder === root);
        isBehind ||= isChangedSince(folder, listedAt);
      } catch (error) {
        const code = errorCode(error);
        // The rest would fail too. A folder that is gone or closed to us is the walk's to report.
        if (code === "ENOSPC" || code === "EMFILE")
          return { isBehind, failure: "the system allows no more file watchers" };
      }
    }
    return { isBehind };
  }

  close(): void {
    for (const folder of this.#watchers.keys()) this.#stop(folder);
  }

  /** Whether a watched folder has been removed or replaced since `watch`. */
  lacks(folder: string): boolean {
    return !WATCHES_TREES && !this.#watchers.has(folder);
  }

  #start(folder: string, recursive: boolean): void {
    const watcher = watch(folder, { recursive, persistent: false }, (event, name) => {
      const location = join(folder, name ?? "");
      // A watcher stays with a folder that is moved or deleted, and would miss a new one in its place.
      if (event === "rename" && this.#watchers.has(location)) {
        for (const inner of this.#watchers.keys()) if (isInside(location, inner)) this.#stop(inner);
      }
      this.#onChange(location);
    });
    this.#watchers.set(
      folder,
      watcher.on("error", () => this.#stop(folder)),
    );
  }

  #stop(folder: string): void {
    this.#watchers.get(folder)?.close();
    this.#watchers.delete(folder);
  }
}
