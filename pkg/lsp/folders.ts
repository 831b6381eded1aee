import { existsSync } from "node:fs";
import { dirname } from "node:path";
import { pathToFileURL } from "node:url";
import { host } from "../project/host.ts";
import { withSlashes } from "../project/paths.ts";
import { locationOf } from "./documents.ts";
import { Folder, type Session } from "./folder.ts";

/** Enough of a path to tell a file's kind, as in `.claude/agents/review/clerk.md`. */
const TELLING_PARTS = 4;

/** Whether its name alone says that an agent reads it. Source that the user only jumped to must not start a project. */
function isAgentFile(location: string): boolean {
  const parts = withSlashes(location).split("/");
  const tails = parts.slice(-TELLING_PARTS).map((_, index) => parts.slice(-index - 1).join("/"));
  return host.selectFiles(tails, {}).some(({ ifContains, context }) => ifContains.length === 0 && !context);
}

/** All that is being checked: the workspace's folders, and the open files that lie in none of them. */
export class Folders {
  readonly #session: Session;
  readonly #byUri = new Map<string, Folder>();
  readonly #loneFiles = new Map<string, Folder>();

  constructor(session: Session) {
    this.#session = session;
  }

  get all(): Folder[] {
    return [...this.#byUri.values(), ...this.#loneFiles.values()];
  }

  add(uri: string): void {
    if (locationOf(uri) !== undefined && !this.#byUri.has(uri)) this.#byUri.set(uri, new Folder(uri, this.#session));
  }

  remove(uri: string): void {
    this.#byUri.get(uri)?.checker.close();
    this.#byUri.delete(uri);
  }

  /** After a file is opened or closed, or the folders have changed. */
  adoptLoneFiles(): void {
    const folders = [...this.#byUri.values()];
    const lone = this.#session.documents.locations.filter((location) => !folders.some((one) => one.covers(location)));
    const dropped = [...this.#loneFiles].filter(([location]) => !lone.includes(location));
    for (const [location, folder] of dropped) {
      folder.checker.close();
      this.#loneFiles.delete(location);
    }
    for (const location of lone.filter((one) => !this.#loneFiles.has(one) && existsSync(one) && isAgentFile(one))) {
      this.#loneFiles.set(location, new Folder(pathToFileURL(dirname(location)).href, this.#session, location));
    }
  }

  /** The folder that reads a file as it is now, and its path there. Of two, the outer sees more of its mentions. */
  async holding(location: string): Promise<{ folder: Folder; path: string } | undefined> {
    for (const folder of this.all.toSorted((a, b) => a.location.length - b.location.length)) {
      const path =
        folder.checker.project.concerns(location) && (await folder.checker.catchUp()) && folder.pathAt(location);
      if (path) return { folder, path };
    }
    return undefined;
  }
}
