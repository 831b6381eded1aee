import { existsSync, readdirSync, realpathSync } from "node:fs";
import { join, resolve } from "node:path";
import type { Disk } from "../project/disk.ts";
import { pathOf, prefixOf } from "../project/paths.ts";
import { UserPrograms } from "../project/programs.ts";
import { Git, GitError } from "./git.ts";

/** A project's part of a repository, and what could not be learnt of it. */
export class Repository {
  readonly git: Git;
  /** The way from the top of the repository to the project's root, with its closing slash. */
  readonly prefix: string;
  /** The first reason why the past is known only in part. */
  gap: string | undefined;

  constructor(git: Git, prefix: string) {
    this.git = git;
    this.prefix = prefix;
  }

  /** The arguments that keep a command to the project. */
  get scope(): string[] {
    return this.prefix ? ["--", this.prefix] : ["--"];
  }

  /** A path as git prints it, as a path of the project. */
  own(path: string): string {
    return path.slice(this.prefix.length).normalize("NFC");
  }

  /** What a command prints. If it fails, that is a gap, and what it printed still counts. */
  async read(args: readonly string[], input?: string): Promise<string> {
    const { text, error } = await this.git.attempt(args, input);
    if (error) this.gap ??= `${error.message}; objects may be missing`;
    return text;
  }
}

/** A .git file, a symlink or a list of alternates can each lead to another repository's objects. */
function staysInside(disk: Disk, folder: string): boolean {
  const objects = join(folder, "objects");
  if (!disk.allows(realpathSync.native(folder))) return false;
  if (!existsSync(objects)) return true;
  return (
    disk.allows(realpathSync.native(objects)) &&
    !existsSync(join(objects, "info", "alternates")) &&
    !readdirSync(objects, { recursive: true, withFileTypes: true }).some((entry) => entry.isSymbolicLink())
  );
}

/** Throws a GitError that says why there is no history. */
export async function openRepository(disk: Disk, top: string, root: string, timeoutMs: number): Promise<Repository> {
  const programs = new UserPrograms(top);
  const program = programs.find("git");
  if (!program) throw new GitError("git is not on PATH");
  const git = new Git(program, top, programs.environment(), timeoutMs);
  const { text, error } = await git.attempt(["rev-parse", "--is-shallow-repository", "--git-dir", "--git-common-dir"]);
  if (error) throw new GitError("git does not open the repository; `git status` says why");
  const [isShallow, ...folders] = text.trimEnd().split("\n");
  if (
    disk.isConfined &&
    !(folders.length === 2 && folders.every((folder) => staysInside(disk, resolve(top, folder))))
  ) {
    throw new GitError("the repository keeps its history outside the folders that may be read");
  }
  const repository = new Repository(git, prefixOf(pathOf(top, root)));
  if (isShallow === "true") repository.gap = "the clone is shallow; `git fetch --unshallow` gets the rest";
  return repository;
}
