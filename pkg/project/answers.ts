import { createCodeSupport } from "../core/code-support.ts";
import type { Engine } from "../core/engine.ts";
import { fullEngine } from "../core/node-engine.ts";
import type { History, Options, Question } from "../core/types.ts";
import { searchCode } from "./code.ts";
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
  engine: Engine;
  files: FileSet;
  listing: Listing;
  timeoutMs: number;
}

type Answers = Pick<Options, "code" | "history" | "tree">;

const subjectsOf = (questions: readonly Question[]) => [...new Set(questions.map(({ subject }) => subject))];

/** Whether a run with these options has a rule that asks about the code or its past. */
export function asksQuestions({ only, disable }: Options): boolean {
  const disabled = disable?.length ? resolveRules(disable) : [];
  const wanted = only?.length ? resolveRules(only) : HISTORY_RULES;
  return HISTORY_RULES.some((rule) => wanted.includes(rule) && !disabled.includes(rule));
}

/** Asks the core what it wants to know, and finds that out from the code and from git. It may add to `files`. */
export async function answerQuestions(asking: Asking, options: Options): Promise<Answers> {
  const { site, repository, files, listing, timeoutMs } = asking;
  const core = createCodeSupport(asking.engine, fullEngine);
  const history: History | undefined = options.history ?? (repository ? {} : undefined);
  const questions = blamingUser(undefined, () => core.ask(files.files, { tree: options.tree, history }));
  for (const path of questions.files) {
    const entry = listing.entries.get(path);
    if (entry) files.add(path, entry, { role: "context" });
  }

  const unsaved = files.files.filter(({ path }) => !files.locations.has(path));
  // The caller's own facts about the code speak for all of it.
  const { code, searched } = options.code
    ? { code: options.code, searched: new Set(listing.entries.keys()) }
    : searchCode(core, { disk: site.disk, listing, unsaved }, subjectsOf(questions.names), subjectsOf(questions.tools));
  const absent = new Set(code.absent);
  const isAbsent = ({ subject }: Question) => absent.has(subject);
  // A retired tool often lives on as a helper, so its past is asked for though the code has its name.
  const marked = new Set(code.tools);
  const tools = files.hasSource ? questions.tools.filter((one) => !isAbsent(one) && !marked.has(one.subject)) : [];
  const open = { ...questions, names: [...questions.names, ...questions.tools].filter(isAbsent), tools };
  if (!repository || [open.paths, open.names, open.scripts, tools].every(({ length }) => length === 0)) {
    return { code, history };
  }

  const byPath = new Map(files.files.map((file) => [file.path, file]));
  const textOf = (path: string) => host.decodeText(byPath.get(path) ?? { path, content: "" });
  const realPathOf = (path: string) => {
    const location = files.locations.get(path);
    return location ? pathOf(site.root, location) : path;
  };
  const { readHistory } = await import("../history/read.ts");
  const inquiry = { ...open, site, top: repository, listing, core, timeoutMs, searched, textOf, realPathOf };
  const past = await readHistory(inquiry);
  return {
    code,
    history: past.history,
    tree: { ...options.tree, paths: [...(options.tree?.paths ?? []), ...past.leftOut] },
  };
}
