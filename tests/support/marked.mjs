import assert from "node:assert/strict";
import { checkProject } from "ax-check/node";
import { Repo } from "./git.mjs";

const plain = (files) =>
  Object.fromEntries(
    Object.entries(files).map(([path, text]) => [path, typeof text === "string" ? text.replace(/[«»]/g, "") : text]),
  );

/** A fence of these lines. */
export const fence = (language, ...lines) => `\`\`\`${language}\n${lines.join("\n")}\n\`\`\`\n`;

/**
 * Commits each state of a project in turn, and asserts that the drift in the last is exactly what stands in `«…»`.
 * With `since`, only what the last commit broke is asked for. Gives the findings.
 */
export async function assertMarked(states, { since } = {}) {
  const [repo, all] = [new Repo(), [states].flat()];
  for (const files of all) repo.commit(plain(files));
  const report = await checkProject({ cwd: repo.root, ...(since && { since: "HEAD~1" }) });
  const findings = report.findings.filter(({ rule, severity }) => rule.startsWith("AXC-F") && severity !== "info");
  const places = findings.flatMap((one) => [one, ...(since ? (one.related ?? []) : [])]);
  const last = Object.assign({}, ...all);
  for (const [path, expected] of Object.entries(last)) {
    const isMarked = typeof expected === "string" && expected.includes("«");
    const own = (isMarked ? places : findings).filter((one) => one.path === path).map(({ range }) => range);
    if (typeof expected !== "string" && own.length === 0) continue;
    const marked = own
      .toSorted((a, b) => b.start.offset - a.start.offset)
      .reduce(
        (text, { start, end }) =>
          `${text.slice(0, start.offset)}«${text.slice(start.offset, end.offset)}»${text.slice(end.offset)}`,
        plain(last)[path],
      );
    assert.equal(marked, expected, JSON.stringify({ marked, said: findings.map(({ message }) => message) }, null, 1));
  }
  return findings;
}
