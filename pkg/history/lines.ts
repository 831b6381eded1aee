import { availableParallelism } from "node:os";
import type { Commit, Question, WrittenLine } from "../core/types.ts";
import { commitAt } from "./changes.ts";
import type { Repository } from "./repository.ts";

/** A header, the commit's fields the first time that it comes, and the line. */
const BLAMED_LINE = /^([0-9a-f]{40,}) \d+ \d+.*\n((?:[^\t].*\n)*)\t([^\n]*)\n/gm;

/** The commit that wrote each line of a file in HEAD, by the line's text. The work tree is not shown to git. */
async function blame(repository: Repository, path: string): Promise<Map<string, Commit>> {
  const options = ["--porcelain", "-w", "--no-textconv", "--no-ignore-revs-file", "--encoding=none"];
  const text = await repository.read(["blame", ...options, "HEAD", "--", repository.prefix + path]);
  const [commits, byText] = [new Map<string, Commit>(), new Map<string, Commit>()];
  for (const [, id = "", fields = "", line = ""] of text.matchAll(BLAMED_LINE)) {
    const commit = commits.get(id) ?? commitAt(id, /^committer-time (\d+)/m.exec(fields)?.[1] ?? "");
    commits.set(id, commit);
    const other = byText.get(line.trim());
    if (!other || commit.date < other.date) byText.set(line.trim(), commit);
  }
  return byText;
}

/** When the lines of some questions were last changed. `textOf` gives a file's text as it was checked. */
export async function writtenLines(
  repository: Repository,
  questions: readonly Question[],
  { isCommitted, textOf }: { isCommitted(path: string): boolean; textOf(path: string): string },
): Promise<WrittenLine[]> {
  const byFile = new Map<string, Set<number>>();
  for (const { path, line } of questions) byFile.set(path, (byFile.get(path) ?? new Set<number>()).add(line));
  const written: WrittenLine[] = [];
  const queue = byFile.entries();
  const work = async () => {
    for (const [path, numbers] of queue) {
      const commits = isCommitted(path) ? await blame(repository, path) : undefined;
      const lines = textOf(path).split(/\r\n?|\n/);
      for (const line of numbers) written.push({ path, line, commit: commits?.get(lines[line - 1]?.trim() ?? "") });
    }
  };
  await Promise.all(Array.from({ length: Math.min(availableParallelism(), byFile.size) }, work));
  return written;
}
