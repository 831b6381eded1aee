import { lstatSync, realpathSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import type { Checkout } from "../checkout/checkout.ts";
import { jsonPiece, type Piece, type Question } from "../core/session.ts";
import type { RepositoryInfo } from "../core/types.ts";
import { DiskAnswerer } from "../project/answerer.ts";
import type { FileSet } from "../project/file-set.ts";
import { pathOf } from "../project/paths.ts";
import type { Site } from "../project/settings.ts";
import type { Listing } from "../project/walk.ts";
import type { Repository } from "./repository.ts";

/** Answers from this machine's disk, and from its git. */
export class MachineAnswerer extends DiskAnswerer {
  readonly #root: string;
  readonly #open: () => Promise<Repository>;
  readonly #checkout: Checkout | undefined;
  #repository: Repository | undefined;

  /** `open` throws a GitError that says why there is no history. */
  constructor(
    { disk, root }: Site,
    listing: Listing,
    files: FileSet,
    open: () => Promise<Repository>,
    checkout?: Checkout,
  ) {
    super(disk, listing, files);
    this.#root = root;
    this.#open = open;
    this.#checkout = checkout;
  }

  override answer(question: Question): AsyncIterable<Piece> {
    return question.kind === "read" ? super.answer(question) : this.#askGit(question);
  }

  protected override pause(): Promise<void> {
    return new Promise((resolve) => setImmediate(resolve));
  }

  async *#askGit(question: Exclude<Question, { kind: "read" }>): AsyncIterable<Piece> {
    if (question.kind === "exists") return yield jsonPiece(question.paths.filter((path) => this.#isThere(path)));
    const { GitError, GitLimitError } = await import("./git.ts");
    try {
      // A merge may have begun or ended since it was last opened.
      if (question.kind === "repository" || !this.#repository) this.#repository = await this.#open();
      const { git, prefix, isShallow, merged } = this.#repository;
      if (question.kind === "git") yield* git.stream(question.args, question.input);
      else if (question.kind === "repository")
        yield jsonPiece({ prefix, isShallow, merged: [...merged] } satisfies RepositoryInfo);
      else yield jsonPiece(await this.#edited(this.#repository));
    } catch (error) {
      if (!(error instanceof GitError)) throw error;
      yield { message: error.message, isLimit: error instanceof GitLimitError };
    }
  }

  async #edited(repository: Repository): Promise<string[] | null> {
    const edited = await (await import("../checkout/edited.ts")).editedSinceHead(repository, this.disk);
    const given = this.files.given.map(({ path }) => path);
    const unseen = [...this.disk.overlaid, ...(this.#checkout?.unwatched ?? [])];
    return edited ? [...edited, ...given, ...unseen.map((location) => pathOf(this.#root, location))] : null;
  }

  /** A path from history can lead through what is a symlink now. What lies outside the allowed folders is not there. */
  #isThere(path: string): boolean {
    if (this.listing.opaque.has("")) return true;
    try {
      const location = this.#checkout?.standIns?.onDisk(join(this.#root, path)) ?? join(this.#root, path);
      if (!lstatSync(location, { throwIfNoEntry: false })) return false;
      return (
        !this.disk.isConfined || this.disk.allows(join(realpathSync.native(dirname(location)), basename(location)))
      );
    } catch {
      return false;
    }
  }
}
