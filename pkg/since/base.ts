import type { Repository } from "../history/repository.ts";
import { UserError } from "../project/errors.ts";

/** What a change is measured from. */
export interface Base {
  /** As the user named it. */
  name: string;
  /** None before the first commit. */
  commit: string | undefined;
}

const SHALLOW_CURE = "The clone is shallow: run `git fetch --unshallow`, or give actions/checkout `fetch-depth: 0`.";

async function firstId({ git }: Repository, args: readonly string[]): Promise<string | undefined> {
  const { output, error } = await git.attempt(args);
  return error ? undefined : /^[0-9a-f]{40,}$/m.exec(output.toString())?.[0];
}

function commitOf(repository: Repository, ref: string): Promise<string | undefined> {
  return firstId(repository, ["rev-parse", "--verify", "--quiet", "--end-of-options", `${ref}^{commit}`]);
}

async function whyNoBase(repository: Repository, ref: string): Promise<string> {
  if (await commitOf(repository, ref)) {
    return `${ref} and HEAD have no commit in common${repository.isShallow ? ` here. ${SHALLOW_CURE}` : ""}`;
  }
  const remote = `origin/${ref}`;
  if (await commitOf(repository, remote)) return `this clone has no ${ref}. Did you mean ${remote}?`;
  const cure = repository.isShallow ? `${SHALLOW_CURE} Another branch` : "A branch of a remote";
  return `this clone has no commit ${ref}. ${cure} needs fetching: \`git fetch origin BRANCH:refs/remotes/origin/BRANCH\`.`;
}

/** Where HEAD and `ref` parted. Throws a UserError with the cure if git cannot tell. */
export async function mergeBase(repository: Repository, ref: string): Promise<Base> {
  // Git is given it as an argument, and none of these is in a name that git knows.
  if (/^-|\0/.test(ref)) throw new UserError("the base must be a branch, a tag or a commit");
  const commit = await firstId(repository, ["merge-base", "--end-of-options", ref, "HEAD"]);
  if (!commit) throw new UserError(`cannot tell what changed: ${await whyNoBase(repository, ref)}`);
  return { name: ref, commit };
}

export async function lastCommit(repository: Repository): Promise<Base> {
  return { name: "HEAD", commit: await commitOf(repository, "HEAD") };
}

/** The latest commit of HEAD that a remote has. With no such commit, all but the uncommitted work counts as old. */
export async function lastPushed(repository: Repository): Promise<Base> {
  const hasRemote = repository.read(["for-each-ref", "--count=1", "--format=x", "refs/remotes/"]);
  const [head, isPushable] = await Promise.all([lastCommit(repository), hasRemote]);
  if (!head.commit || !isPushable) return head;
  const walk = await repository.read(["rev-list", "--boundary", "HEAD", "--not", "--remotes", "--"]);
  const pushed = [...walk.matchAll(/^-(\w+)$/gm)].map(([, id = ""]) => id);
  // A merge from the remote leaves two, and the earlier one would make others' commits the agent's.
  const commit = pushed.length > 1 ? await firstId(repository, ["merge-base", "--independent", ...pushed]) : pushed[0];
  return commit ? { name: commit.slice(0, 7), commit } : head;
}
