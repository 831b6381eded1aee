import { existsSync, lstatSync, readdirSync, realpathSync } from "node:fs";
import { join, relative, resolve } from "node:path";
import type { Disk } from "../project/disk.ts";
import { prefixOf, withSlashes } from "../project/paths.ts";
import { UserPrograms } from "../project/programs.ts";
import { Git, GitError, GitLimitError } from "./git.ts";

/** A project's part of a repository, and what could not be learnt of it. */
export class Repository {
  readonly git: Git;
  /** The way from the top of the repository to the project's root, as it is spelt on disk, with its closing slash. */
  readonly prefix: string;
  readonly top: string;
  /** Where git keeps HEAD and the index. */
  readonly folder: string;
  readonly isShallow: boolean;
  /** The commits that are being merged into HEAD. */
  merged: readonly string[] = [];
  /** What git failed at. A limit counts before any other. */
  failure: GitError | undefined;

  constructor(git: Git, root: string, { top, folder, isShallow }: Pick<Repository, "top" | "folder" | "isShallow">) {
    this.git = git;
    this.prefix = prefixOf(withSlashes(relative(top, root)));
    this.top = top;
    this.folder = folder;
    this.isShallow = isShallow;
  }

  /** The arguments that keep a command to the project. */
  get scope(): string[] {
    return this.prefix ? ["--", this.prefix] : ["--"];
  }

  /** A path as git prints it, as a path of the project. */
  own(path: string): string {
    return path.normalize("NFC").slice(this.prefix.normalize("NFC").length);
  }

  /** The same repository, with failures of its own. */
  afresh(root: string): Repository {
    return new Repository(this.git, root, this);
  }

  noteFailure(error: GitError): void {
    if (!this.failure || error instanceof GitLimitError) this.failure = error;
  }

  /** What a command prints. If it fails, that is noted, and what it printed still counts. */
  async read(args: readonly string[], input?: string): Promise<string> {
    const { output, error } = await this.git.attempt(args, input);
    if (error) this.noteFailure(error);
    return output.toString();
  }
}

function holdsSymlink(folder: string): boolean {
  return readdirSync(folder, { withFileTypes: true }).some(
    (entry) => entry.isSymbolicLink() || (entry.isDirectory() && holdsSymlink(join(folder, entry.name))),
  );
}

/** A .git file, a symlink or a list of alternates can each lead to another repository's objects. */
function staysInside(disk: Disk, folder: string): boolean {
  // A name that is not UTF-8 has been decoded to some other folder's.
  if (folder.includes("\uFFFD")) return false;
  const objects = join(folder, "objects");
  try {
    if (!disk.allows(realpathSync.native(folder))) return false;
    // The folder of a linked worktree has none of its own.
    if (!lstatSync(objects, { throwIfNoEntry: false })) return true;
    return (
      disk.allows(realpathSync.native(objects)) &&
      !existsSync(join(objects, "info", "alternates")) &&
      !holdsSymlink(objects)
    );
  } catch {
    return false;
  }
}

/** Where git keeps the repository. Nothing if it does not open the one at `top`. */
async function locate(git: Git): Promise<{ isShallow: boolean; folders: string[] } | undefined> {
  // The first fails on a .git that is not one, which git would otherwise pass over for a repository further up.
  const asked = ["--resolve-git-dir", ".git", "--is-shallow-repository", "--git-dir", "--git-common-dir"];
  const { output, error } = await git.attempt(["rev-parse", ...asked]);
  if (error instanceof GitLimitError) throw error;
  // A folder's name may end in a space.
  const [, isShallow, ...folders] = output.toString().split("\n").slice(0, -1);
  return error ? undefined : { isShallow: isShallow === "true", folders };
}

/** A merge with no conflict has no MERGE_HEAD yet when it runs its hook, and names its commits in variables. */
async function mergeHeads(disk: Disk, { git, folder }: Repository): Promise<string[]> {
  const noted = disk.readOptionalText(join(folder, "MERGE_HEAD"))?.match(/^[0-9a-f]{40,}$/gm);
  const named = Object.keys(process.env).flatMap((name) => /^GITHEAD_([0-9a-f]{40,})$/.exec(name)?.[1] ?? []);
  if (noted || named.length === 0) return noted ?? [];
  // The variables may be another repository's.
  const { output } = await git.attempt(["cat-file", "--batch-check"], `${named.join("\n")}\n`);
  return output.toString().match(/^\w+(?= commit )/gm) ?? [];
}

/** The user's git, for the repository at `top`. Throws a GitError if there is none. */
export function findGit(top: string, timeoutMs: number): Git {
  const programs = new UserPrograms(top);
  const program = programs.findBinary("git");
  if (!program) throw new GitError(`${programs.find("git") ? "git.exe" : "git"} is not on PATH`);
  return new Git(program, top, programs.environment(), timeoutMs);
}

/** Throws a GitError that says why there is no history. */
export async function openRepository(disk: Disk, top: string, root: string, timeoutMs: number): Promise<Repository> {
  const git = findGit(top, timeoutMs);
  const found = await locate(git);
  const isInside = (folders: string[] = []) =>
    folders.length === 2 && folders.every((folder) => staysInside(disk, resolve(top, folder)));
  // One reason for both cases, or it would tell whether there is a repository at some place outside.
  if (disk.isConfined && !isInside(found?.folders)) {
    throw new GitError("git opens no repository that lies wholly inside the folders that may be read");
  }
  if (!found) throw new GitError("git does not open the repository; `git status` says why");
  const folder = resolve(top, found.folders[0] ?? "");
  const repository = new Repository(git, root, { top, folder, isShallow: found.isShallow });
  repository.merged = await mergeHeads(disk, repository);
  return repository;
}
