// `npm run replay`: runs `--since HEAD~1` at the last commits of labelled repositories, as their CI would have.

import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { buildPackage } from "../scripts/setup/package.mjs";
import { main, root } from "../scripts/setup/shell.mjs";
import { layOut, moveTo } from "./checkout.mjs";
import { verdictOn } from "./match.mjs";
import { check } from "./observe.mjs";
import { HELP, readOptions } from "./options.mjs";
import { git } from "./process.mjs";
import { chooseSets, eachRepository } from "./sets.mjs";

/** Of the first-parent line, where a merge stands for its pull request. */
const COMMITS = 50;

/**
 * @typedef {import("./observe.mjs").Finding & { verdict?: string }} Judged
 * @typedef {{ repo: string, commit: string, findings: Judged[], failure?: string }} Replayed
 */

/**
 * A rule and a subject count once in a commit, at their first place.
 * @param {import("./observe.mjs").Finding[]} findings
 * @param {import("./labels.mjs").Labels} labels
 * @param {string} commit
 */
function judge(findings, labels, commit) {
  const own = { ...labels, judged: labels.judged.filter(({ at }) => at && commit.startsWith(at)) };
  const distinct = new Map(findings.toReversed().map((one) => [`${one.rule} ${one.subject || one.place}`, one]));
  return [...distinct.values()].toReversed().map((finding) => ({ ...finding, verdict: verdictOn(finding, own) }));
}

/**
 * @param {import("./labels.mjs").Labels} labels
 * @param {import("./observe.mjs").Setting} setting
 * @returns {Promise<Replayed[]>}
 */
async function replay(labels, { command, clones }) {
  const folder = await mkdtemp(join(tmpdir(), "ax-check-replay-"));
  /** @type {Replayed[]} */
  const replayed = [];
  const { repo } = labels;
  let { commit } = labels;
  try {
    await layOut(labels, folder, clones);
    const walk = ["rev-list", "--first-parent", "--min-parents=1", `--max-count=${COMMITS}`, "HEAD"];
    for (commit of (await git(walk, { cwd: folder })).split("\n").filter(Boolean)) {
      await moveTo(folder, commit);
      const findings = await check(folder, command, ["--since", "HEAD~1"]);
      replayed.push({ repo, commit, findings: judge(findings, labels, commit) });
    }
  } catch (error) {
    replayed.push({ repo, commit, findings: [], failure: error instanceof Error ? error.message : String(error) });
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
  return replayed;
}

/**
 * @param {string} name
 * @param {Replayed[]} replayed
 */
function render(name, replayed) {
  /** @param {string | undefined} wanted */
  const withVerdict = (wanted) =>
    replayed.flatMap(({ repo, commit, findings }) =>
      findings
        .filter(({ verdict }) => verdict === wanted)
        .map(({ rule, place, subject }) => `${repo} ${commit.slice(0, 9)} ${rule} ${place} ${subject}`),
    );
  const [right, wrong, unread] = [withVerdict("true").length, withVerdict("false"), withVerdict(undefined)];
  const failures = replayed.flatMap(({ repo, commit, failure }) => (failure ? `${repo} ${commit}: ${failure}` : []));
  const lists = { "False findings": wrong, "Findings without a label": unread, Failures: failures };

  const commits = replayed.filter(({ failure }) => !failure);
  const share = (/** @type {number} */ part, /** @type {number} */ whole) =>
    `${part}/${whole}${whole ? ` (${((100 * part) / whole).toFixed(1)}%)` : ""}`;
  const failing = (/** @type {(finding: Judged) => boolean} */ test) =>
    share(commits.filter(({ findings }) => findings.some(test)).length, commits.length);
  return [
    `# ${name}\n`,
    ...Object.entries(lists).flatMap(([title, items]) =>
      items.length > 0 ? `${title} (${items.length})\n${items.map((item) => `  ${item}\n`).join("")}` : [],
    ),
    `Figures for ${name} (${new Set(commits.map(({ repo }) => repo)).size} repositories)`,
    `  errors and warnings that are right    ${share(right, right + wrong.length)}`,
    `  commits that fail                     ${failing(() => true)}`,
    `  commits with a false finding          ${failing(({ verdict }) => verdict === "false")}`,
    `  findings without a label              ${unread.length}\n`,
  ].join("\n");
}

await main(async () => {
  const options = readOptions(join(root, "eval", "replays"));
  if (options.help) return console.log(HELP);
  const sets = chooseSets(options);
  if (!options.command) await buildPackage();
  const setting = { command: options.command ?? join(root, "dist", "cli.cjs"), clones: options.clones };
  for (const { name, repositories } of sets) {
    const replayed = (await eachRepository(repositories, (labels) => replay(labels, setting))).flat();
    console.log(render(name, replayed));
    if (replayed.some(({ failure }) => failure)) process.exitCode = 1;
  }
});
