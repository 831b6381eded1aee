import { hasSameContent, type SurfaceFile } from "../core/engine.ts";
import type { Commit, Question, Questions, WrittenLine } from "../core/types.ts";
import { type Learnt } from "../project/answers.ts";
import { soughtFor } from "../project/questions.ts";
import type { Sought } from "../project/code.ts";
import { host } from "../project/host.ts";

const KINDS = ["paths", "names", "scripts", "tools"] as const;

const allOf = (questions: Questions): Question[] => KINDS.flatMap((kind) => questions[kind]);

function linesOf(file: SurfaceFile | undefined): string[] {
  try {
    return file
      ? host
          .decodeText(file)
          .split(/\r\n?|\n/)
          .map((line) => line.trim())
      : [];
  } catch {
    // It is no text, and the check says so.
    return [];
  }
}

/** What the code and git answered for one state of the files, and how much of it still holds after edits. */
export class Facts {
  readonly sought: Sought;
  readonly #answers: Learnt;
  readonly #files: ReadonlyMap<string, SurfaceFile>;
  readonly #subjects: Record<(typeof KINDS)[number], Set<string>>;
  /** The subjects that share a line with something that is gone. Only their lines have a date. */
  readonly #datedSubjects: Set<string>;
  /** By path, and by the line's text, since git dates a line by that wherever it moves. */
  readonly #dates = new Map<string, Map<string, Commit | undefined>>();

  constructor(questions: Questions, answers: Learnt, files: readonly SurfaceFile[]) {
    const subjects = (kind: (typeof KINDS)[number]) => new Set(questions[kind].map(({ subject }) => subject));
    this.sought = soughtFor(questions);
    this.#answers = answers;
    this.#files = new Map(files.map((file) => [file.path, file]));
    this.#subjects = {
      paths: subjects("paths"),
      names: subjects("names"),
      scripts: subjects("scripts"),
      tools: subjects("tools"),
    };

    const written = answers.history?.lines ?? [];
    const places = new Set(written.map(({ path, line }) => `${line} ${path}`));
    const dated = allOf(questions).filter(({ path, line }) => places.has(`${line} ${path}`));
    this.#datedSubjects = new Set(dated.map(({ subject }) => subject));
    for (const path of new Set(written.map((one) => one.path))) {
      const lines = linesOf(this.#files.get(path));
      const own = written.filter((one) => one.path === path);
      this.#dates.set(path, new Map(own.map(({ line, commit }) => [lines[line - 1] ?? "", commit])));
    }
  }

  /** Whether history tells of work in this file that is not committed, which more typing may change. */
  restsOn(path: string): boolean {
    const { names = [], tools = [] } = this.#answers.history ?? {};
    return [...names, ...tools].some((former) => former.path === path && !former.commit);
  }

  /** Whether asking again would tell nothing new, as long as the code is as it was. */
  answer(questions: Questions, files: readonly SurfaceFile[]): boolean {
    if (!KINDS.every((kind) => questions[kind].every(({ subject }) => this.#subjects[kind].has(subject)))) return false;
    const edited = this.#edited(files);
    const isDated = ({ path, line }: Question) => this.#dates.get(path)?.has(edited.get(path)?.[line - 1] ?? "");
    return allOf(questions).every(
      (one) => !edited.has(one.path) || !this.#datedSubjects.has(one.subject) || isDated(one),
    );
  }

  /** For the files as they are now. A line that has no date yet is taken to be new. */
  learntFor(files: readonly SurfaceFile[]): Learnt {
    const { history } = this.#answers;
    if (!history?.lines?.length) return this.#answers;
    const edited = this.#edited(files);
    const moved = [...edited].flatMap(([path, lines]) =>
      lines.map((text, index): WrittenLine => ({ path, line: index + 1, commit: this.#dates.get(path)?.get(text) })),
    );
    return {
      ...this.#answers,
      history: { ...history, lines: [...history.lines.filter(({ path }) => !edited.has(path)), ...moved] },
    };
  }

  /** The lines of each file that has changed since the answers. */
  #edited(files: readonly SurfaceFile[]): Map<string, string[]> {
    const edited = files.filter((file) => {
      const before = this.#files.get(file.path);
      return !before || !hasSameContent(before, file);
    });
    return new Map(edited.map((file) => [file.path, linesOf(file)]));
  }
}
