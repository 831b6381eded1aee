import { GitLimitError } from "../history/git.ts";
import type { Repository } from "../history/repository.ts";
import { UserError } from "../project/errors.ts";

/** What a change is measured from. */
export interface Base {
  /** As the user named it. */
  name: string;
  /** None before the first commit. */
  commit: string | undefined;
  /** The commits of a merge that is under way, if their faults are not this change's. */
  merged?: readonly string[];
}

/** So many commits that no remote has are a history of their own, and no piece of work. */
const MAX_UNPUSHED = 500;

const SHALLOW_CURE = "The clone is shallow: run `git fetch --unshallow`, or give actions/checkout `fetch-depth: 0`.";

/** Nothing if git answers that there is none, which it does with exit code 1. Any other failure is thrown. */
async function firstId({ git }: Repository, args: readonly string[]): Promise<string | undefined> {
  const { output, error } = await git.attempt(args);
  if (error && error.status !== 1) throw error;
  return error ? undefined : /^[0-9a-f]{40,}$/m.exec(output.toString())?.[0];
}

function commitOf(repository: Repository, ref: string): Promise<string | undefined> {
  return firstId(repository, ["rev-parse", "--verify", "--quiet", "--end-of-options", `${ref}^{commit}`]);
}

async function commonCommit(repository: Repository, ref: string, heads: string[]): Promise<string | undefined> {
  return firstId(repository, ["merge-base", "--end-of-options", ref, ...heads]).catch(async (error: unknown) => {
    // To `merge-base`, a name that it does not know is a failure like any other.
    if (error instanceof GitLimitError || (await commitOf(repository, ref))) throw error;
    return undefined;
  });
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

/** Where HEAD and `ref` parted, as it will be once a merge that is under way is committed. Throws a UserError with the cure if git cannot tell. */
export async function mergeBase(repository: Repository, ref: string): Promise<Base> {
  // Git is given it as an argument, and none of these is in a name that git knows.
  if (/^-|\0/.test(ref)) throw new UserError("the base must be a branch, a tag or a commit");
  const commit = await commonCommit(repository, ref, ["HEAD", ...repository.merged]);
  if (!commit) throw new UserError(`cannot tell what changed: ${await whyNoBase(repository, ref)}`);
  return { name: ref, commit, merged: ref === "HEAD" ? repository.merged : [] };
}

export async function exactly(repository: Repository, ref: string): Promise<Base> {
  const commit = await commitOf(repository, ref);
  if (!commit) throw new UserError(`cannot tell what changed: ${await whyNoBase(repository, ref)}`);
  return { name: ref, commit };
}

export async function lastCommit(repository: Repository): Promise<Base> {
  // Without `^{commit}`, so that a commit that is lost is not taken for a branch that has none yet.
  return {
    name: "HEAD",
    commit: await firstId(repository, ["rev-parse", "--verify", "--quiet", "HEAD"]),
    merged: repository.merged,
  };
}

/** With nothing pushed, a branch's own commits are the new ones; on the main branch, those made since `startedMs`. */
async function lastSettled(repository: Repository, head: string, startedMs?: number): Promise<string | undefined> {
  const forks = ["main", "master"].map((name) => commonCommit(repository, `refs/heads/${name}`, [head]));
  const fork = (await Promise.all(forks)).find(Boolean);
  if ((fork && fork !== head) || !startedMs) return fork;
  return firstId(repository, [
    "rev-list",
    "-1",
    "--first-parent",
    `--before=${new Date(startedMs).toISOString()}`,
    head,
  ]);
}

/** The latest commit of HEAD that a remote has. `startedMs` is when the work began, for a project with no remote. */
export async function lastPushed(repository: Repository, startedMs?: number): Promise<Base> {
  const unpushed = ["rev-list", "--boundary", `--max-count=${MAX_UNPUSHED}`, "HEAD", "--not", "--remotes", "--"];
  const { output, error } = await repository.git.attempt(unpushed);
  const listed = output.toString();
  if (error) {
    const last = await lastCommit(repository);
    if (last.commit) throw error;
    return last;
  }
  const head = /^\w+/.exec(listed)?.[0];
  if (!head) return { name: "HEAD", commit: "HEAD" };
  const isWhole = (listed.match(/^\w/gm)?.length ?? 0) < MAX_UNPUSHED;
  const pushed = [...listed.matchAll(/^-(\w+)$/gm)].flatMap(([, id = ""]) => (isWhole ? id : []));
  // A merge from the remote leaves two, and the earlier one would make others' commits the agent's.
  const latest = pushed.length > 1 ? await firstId(repository, ["merge-base", "--independent", ...pushed]) : pushed[0];
  const commit = latest ?? (await lastSettled(repository, head, startedMs));
  return commit && commit !== head ? { name: commit.slice(0, 7), commit } : { name: "HEAD", commit: head };
}
