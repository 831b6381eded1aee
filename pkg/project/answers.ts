import { type CodeSupport, createCodeSupport } from "../core/code-support.ts";
import type { Engine } from "../core/engine.ts";
import { fullEngine } from "../core/node-engine.ts";
import type { Options, Question, Questions } from "../core/types.ts";
import { type Search, searchCode, type Sought } from "./code.ts";
import { blamingUser } from "./errors.ts";
import type { FileSet } from "./file-set.ts";
import { host } from "./host.ts";
import { pathOf } from "./paths.ts";
import { resolveRules } from "./rule-selection.ts";
import type { Site } from "./settings.ts";
import type { Listing } from "./walk.ts";

/** The rules that history can tell something, and the one that has to know what they found. */
const HISTORY_RULES = ["AXC-F001", "AXC-F002", "AXC-F003", "AXC-F005", "AXC-F006", "AXC-F011", "AXC-F013", "AXC-V006"];

export interface Asking {
  site: Site;
  /** The top of the repository, if git is to be asked. */
  repository: string | undefined;
  wantsHistory: boolean;
  engine: Engine;
  files: FileSet;
  listing: Listing;
  /** Whether a path lies under the folders that the user named. */
  isNamed(path: string): boolean;
  timeoutMs: number;
  /** Lets other work in between two batches of code. It throws to give the search up. */
  pause?: () => Promise<void>;
}

export interface Answers extends Pick<Options, "code" | "history" | "tree"> {
  /** Some of the code was looked at. Only the full build judges what that showed. */
  isSearched?: boolean;
}

export const subjectsOf = (questions: readonly Question[]) => [...new Set(questions.map(({ subject }) => subject))];

/** Whether a run with these options has a rule that asks about the code or its past. */
export function asksQuestions({ only, disable }: Options): boolean {
  const disabled = disable?.length ? resolveRules(disable) : [];
  const wanted = only?.length ? resolveRules(only) : HISTORY_RULES;
  return HISTORY_RULES.some((rule) => wanted.includes(rule) && !disabled.includes(rule));
}

/** What the core wants to know. The scripts that it asks for are added to the files. */
export function ask({ files, listing }: Asking, core: CodeSupport, options: Options): Questions {
  const questions = blamingUser(undefined, () => core.ask(files.files, options));
  for (const path of questions.files) {
    const entry = listing.entries.get(path);
    if (entry) files.add(path, entry, { role: "context" });
  }
  return questions;
}

/** The caller's own facts about the code speak for all of it. */
export async function search(
  { site, files, listing, pause }: Asking,
  core: CodeSupport,
  given: Options,
  sought: Sought,
): Promise<Search> {
  if (given.code) return { code: given.code, searched: new Set(listing.entries.keys()) };
  const unsaved = files.files.filter(({ path }) => !files.locations.has(path));
  return searchCode(core, { disk: site.disk, listing, unsaved, pause }, sought);
}

/** The questions that the code leaves to history. */
export function leftOpen({ files }: Asking, questions: Questions, { code }: Search): Questions {
  const [absent, marked] = [new Set(code.absent), new Set(code.tools)];
  const isAbsent = ({ subject }: Question) => absent.has(subject);
  // A retired tool often lives on as a helper, so its past is asked for though the code has its name.
  const tools = files.hasSource ? questions.tools.filter((one) => !isAbsent(one) && !marked.has(one.subject)) : [];
  return { ...questions, names: [...questions.names, ...questions.tools].filter(isAbsent), tools };
}

/** Nothing if there is no repository to ask, or no question. */
export async function askGit(asking: Asking, core: CodeSupport, open: Questions, { searched }: Search) {
  const { site, repository, files, listing, timeoutMs } = asking;
  if (!repository || [open.paths, open.names, open.scripts, open.tools].every(({ length }) => length === 0)) {
    return undefined;
  }
  const byPath = new Map(files.files.map((file) => [file.path, file]));
  const textOf = (path: string) => host.decodeText(byPath.get(path) ?? { path, content: "" });
  const realPathOf = (path: string) => {
    const location = files.locations.get(path);
    return location ? pathOf(site.root, location) : path;
  };
  const { readHistory } = await import("../history/read.ts");
  return readHistory({ ...open, site, top: repository, listing, core, timeoutMs, searched, textOf, realPathOf });
}

export function withPaths(tree: Options["tree"], more: readonly string[]): Options["tree"] {
  return { ...tree, paths: [...(tree?.paths ?? []), ...more] };
}

/** The options that the questions are asked with. A history, even an empty one, says that git can be asked. */
export function askedWith({ repository }: Asking, { tree, history }: Options): Options {
  return { tree, history: history ?? (repository ? {} : undefined) };
}

export function soughtFor(questions: Questions): Sought {
  return { names: subjectsOf(questions.names), tools: subjectsOf(questions.tools) };
}

export interface Learnt extends Pick<Options, "code" | "history"> {
  /** The paths that the project has, though a sparse checkout lacks them. */
  leftOut: string[];
}

/** Finds the answers in the code and in git. */
export async function answer(
  asking: Asking,
  core: CodeSupport,
  options: Options,
  questions: Questions,
): Promise<Learnt> {
  const found = await search(asking, core, options, soughtFor(questions));
  const past = await askGit(asking, core, leftOpen(asking, questions, found), found);
  const unread = asking.wantsHistory ? { gap: "git history was not read: this is no git repository" } : undefined;
  return { code: found.code, history: askedWith(asking, options).history ?? unread, leftOut: [], ...past };
}

/** Asks the core what it wants to know, and finds that out. It may add to `files`. */
export async function answerQuestions(asking: Asking, options: Options): Promise<Answers> {
  const core = createCodeSupport(asking.engine, fullEngine);
  const questions = ask(asking, core, askedWith(asking, options));
  const { leftOut, ...facts } = await answer(asking, core, options, questions);
  const isSearched = questions.names.length + questions.tools.length > 0;
  return { ...facts, isSearched, tree: withPaths(options.tree, leftOut) };
}
