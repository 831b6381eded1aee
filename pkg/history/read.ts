import { lstatSync } from "node:fs";
import { join } from "node:path";
import type { CodeSupport } from "../core/code-support.ts";
import type { History, Question } from "../core/types.ts";
import type { Site } from "../project/settings.ts";
import { type Change, readChanges, readHead } from "./changes.ts";
import { GitError } from "./git.ts";
import { writtenLines } from "./lines.ts";
import { formerNames } from "./names.ts";
import { formerPaths, tailsOf } from "./paths.ts";
import { openRepository, type Repository } from "./repository.ts";

export interface Inquiry {
  site: Site;
  /** The top of the repository. */
  top: string;
  core: CodeSupport;
  timeoutMs: number;
  paths: Question[];
  /** Only those that the code lacks. */
  names: Question[];
  scripts: Question[];
  /** The files in which those names were not found. */
  searched: ReadonlySet<string>;
  textOf(path: string): string;
}

const subjectsOf = (questions: readonly Question[]) => new Set(questions.map((question) => question.subject));

function isOnDisk({ root }: Site, path: string): boolean {
  try {
    return lstatSync(join(root, path), { throwIfNoEntry: false }) !== undefined;
  } catch {
    return false;
  }
}

/** A sparse checkout lacks files that the project still has. */
async function isSparse({ git }: Repository): Promise<boolean> {
  return (await git.attempt(["config", "--type=bool", "--get", "core.sparseCheckout"])).text.trim() === "true";
}

async function answer(repository: Repository, inquiry: Inquiry): Promise<History> {
  const { site, core, searched } = inquiry;
  const [changes, head] = await Promise.all([readChanges(repository), readHead(repository)]);
  const committed = new Set(head.map((file) => file.path));
  const lacking = head.filter(({ path }) => !searched.has(path) && !isOnDisk(site, path));
  const deleted = lacking.length > 0 && !(await isSparse(repository)) ? lacking : [];
  const deletedPaths = new Set(deleted.map((file) => file.path));
  const exists = (path: string) => (committed.has(path) ? !deletedPaths.has(path) : isOnDisk(site, path));

  const deletions: Change[] = [...deleted, ...changes.filter((change) => !change.after)];
  const tails = subjectsOf(inquiry.paths);
  const search = {
    core,
    names: [...subjectsOf(inquiry.names)],
    scripts: [...subjectsOf(inquiry.scripts)],
    read: (path: string) => site.disk.readIfSmall(join(site.root, path)),
  };
  const [paths, definitions] = await Promise.all([
    formerPaths(repository, deletions, tails, exists),
    search.names.length + search.scripts.length > 0 ? formerNames(repository, [...head, ...changes], search) : [],
  ]);
  // A file that is there but was not searched, as an ignored or a huge one, may define the name still.
  const isUnseen = (path: string) => exists(path) && !searched.has(path);
  const doubted = new Set(
    definitions.filter(({ kind, path }) => kind !== "script" && isUnseen(path)).map(({ name }) => name),
  );
  // Another package's script is still in HEAD, and was not removed.
  const isKept = ({ kind, commit, name, path }: (typeof definitions)[number]) =>
    kind === "script" &&
    !commit &&
    core.findDefinitions([{ path, content: search.read(path) ?? "" }], [], [name]).length > 0;
  const kept = new Set(definitions.filter(isKept).map(({ name, path }) => `${name} ${path}`));
  const names = definitions.filter(({ name, path }) => !doubted.has(name) && !kept.has(`${name} ${path}`));

  const answered = new Set([...paths.flatMap(({ path }) => tailsOf(path, tails)), ...names.map(({ name }) => name)]);
  const asked = [...inquiry.paths, ...inquiry.names, ...inquiry.scripts].filter(({ subject }) => answered.has(subject));
  const lines = await writtenLines(repository, asked, {
    isCommitted: (path) => committed.has(path),
    textOf: inquiry.textOf,
  });
  return { paths, names, lines, gap: repository.gap && `git history was read in part: ${repository.gap}` };
}

/** Asks git about the mentions that do not resolve. Whatever git cannot tell is a gap, and never an error. */
export async function readHistory(inquiry: Inquiry): Promise<History> {
  const { site, top, timeoutMs } = inquiry;
  try {
    return await answer(await openRepository(site.disk, top, site.root, timeoutMs), inquiry);
  } catch (error) {
    if (!(error instanceof GitError)) throw error;
    return { gap: `git history was not read: ${error.message}` };
  }
}
