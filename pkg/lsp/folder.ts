import { join, relative } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { type Connection, MessageType, ShowMessageNotification } from "vscode-languageserver/node";
import { failureText } from "../cli/failure.ts";
import { Checker } from "../live/checker.ts";
import type { LoadOptions } from "../project/options.ts";
import { isInside } from "../project/paths.ts";
import { CONFIG_FILE } from "../project/root.ts";
import { host } from "../project/host.ts";
import { realLocation } from "../project/targets.ts";
import type { Documents } from "./documents.ts";

export interface Session {
  connection: Connection;
  documents: Documents;
  /** From the command line. They hold for every folder. */
  settings: LoadOptions;
  reported(): void;
}

/** A folder of the editor's workspace, checked as `ax-check` would check it there; or one file that is in none. */
export class Folder {
  readonly checker: Checker;
  /** Real. */
  readonly location: string;
  /** As the editor spells it, perhaps through a symlink. */
  readonly #spelt: string;
  readonly #session: Session;
  #failure: string | undefined;
  readonly #told = new Set<string>();

  constructor(uri: string, session: Session, file?: string) {
    this.#spelt = fileURLToPath(uri);
    this.#session = session;
    this.location = realLocation(this.#spelt);
    const own = { ...session.settings, cwd: this.location, paths: [file ?? "."] };
    this.checker = new Checker(own, () => session.documents.unsaved, {
      reported: () => {
        for (const note of this.checker.report?.notes ?? [])
          this.#tellOnce(note, () => session.connection.console.info(note));
        session.reported();
      },
      failed: (error) => this.#noteFailure(error),
      warned: (message) => this.#tellOnce(message, () => this.#show(MessageType.Warning, message)),
    });
  }

  /** The project's path for a file that it reads. */
  pathAt(location: string): string | undefined {
    return this.checker.project.reading?.files.pathAt(location);
  }

  /** A repository inside the folder is a project of its own. */
  covers(location: string): boolean {
    const { listing, site } = this.checker.project.reading ?? {};
    const isNested = site && [...(listing?.opaque ?? [])].some((path) => isInside(join(site.root, path), location));
    return isInside(this.location, location) && !isNested;
  }

  /** Each address under which the editor shows a path of the project. There is at least one. */
  urisOf(path: string): [string, ...string[]] {
    const location = this.checker.project.locate(path);
    const [open, ...others] = this.#session.documents.at(location).map(({ uri }) => uri);
    const spelt = isInside(this.location, location) ? join(this.#spelt, relative(this.location, location)) : location;
    return [open ?? pathToFileURL(spelt).href, ...others];
  }

  /** A config that is being typed is broken most of the time, so that is said only once it is saved. */
  showFailure(): void {
    const failure = this.#failure;
    const root = this.checker.project.reading?.site.root;
    if (failure === undefined || (root && this.#session.documents.isEdited(join(root, CONFIG_FILE)))) return;
    const meanwhile = root
      ? "The last settings that could be read still apply."
      : "Nothing is checked there until it is mended.";
    this.#tellOnce(failure, () => this.#show(MessageType.Error, `${failure.replace(/(?<![.?])$/, ".")} ${meanwhile}`));
  }

  #noteFailure(error: unknown): void {
    if (this.#failure !== undefined && error === undefined) this.#told.delete(this.#failure);
    this.#failure = error === undefined ? undefined : failureText(error);
    this.showFailure();
  }

  #tellOnce(message: string, tell: () => void): void {
    if (!this.#told.has(message)) tell();
    this.#told.add(message);
  }

  /** As a notification: the library's own way is a request, which some editors turn into a prompt. */
  #show(type: MessageType, text: string): void {
    // VS Code makes a link of `[a](b)` in a message, even one that runs a command.
    const message = host.sanitize(`ax-check, in ${this.#spelt}: ${text}`).replaceAll("](", "] (");
    void this.#session.connection.sendNotification(ShowMessageNotification.type, { type, message });
  }
}
