// `npm run eval`: measures the command line's accuracy on whole, labelled repositories.

import { join } from "node:path";
import { buildPackage } from "../scripts/setup/package.mjs";
import { main, root, SetupError } from "../scripts/setup/shell.mjs";
import { difference } from "./difference.mjs";
import { listSets, readSet } from "./labels.mjs";
import { observe } from "./observe.mjs";
import { HELP, readOptions } from "./options.mjs";
import { readRecord, writeRecord } from "./record.mjs";
import { render } from "./report.mjs";
import { score } from "./score.mjs";

const AT_A_TIME = 2;

/** @param {ReturnType<typeof readOptions>} options */
function chooseSets({ labels, set, only }) {
  const known = listSets(labels);
  if (set && !known.includes(set)) throw new SetupError(`no set is named "${set}"; choose from ${known.join(", ")}`);
  const sets = (set ? [set] : known)
    .map((name) => ({ name, repositories: readSet(name, labels).filter(({ repo }) => !only || repo === only) }))
    .filter(({ repositories }) => repositories.length > 0);
  if (sets.length === 0) throw new SetupError(`there are no labels${only ? ` for ${only}` : ""}`);
  return sets;
}

/**
 * @param {import("./labels.mjs").Labels[]} repositories
 * @param {import("./observe.mjs").Setting} setting
 */
async function observeAll(repositories, setting) {
  /** @type {import("./observe.mjs").Observation[]} */
  const observations = [];
  const waiting = repositories.entries();
  const work = async () => {
    for (const [index, labels] of waiting) {
      if (process.stderr.isTTY) console.error(`${index + 1}/${repositories.length} ${labels.repo}`);
      observations[index] = await observe(labels, setting);
    }
  };
  await Promise.all(Array.from({ length: AT_A_TIME }, work));
  return observations;
}

await main(async () => {
  const options = readOptions();
  if (options.help) return console.log(HELP);
  const sets = chooseSets(options);
  if (!options.command) await buildPackage();
  const setting = { command: options.command ?? join(root, "dist", "cli.cjs"), clones: options.clones };

  for (const { name, repositories } of sets) {
    const records = join(options.findings, name);
    const results = [];
    for (const observation of await observeAll(repositories, setting)) {
      const { repo, commit } = observation.labels;
      const [before, after] = [readRecord(records, repo), observation.findings.get(commit)];
      results.push({ ...observation, ...score(observation), changes: before && after && difference(before, after) });
      if (options.record && after) writeRecord(records, repo, after);
      if (observation.failure) process.exitCode = 1;
    }
    console.log(`${render(name, results)}\n`);
  }
});
