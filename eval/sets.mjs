// Chooses the repositories that the flags ask for, and works through them.

import { SetupError } from "../scripts/setup/shell.mjs";
import { listSets, readSet } from "./labels.mjs";

const AT_A_TIME = 2;

/** @param {{ labels: string, set?: string, only?: string }} options */
export function chooseSets({ labels, set, only }) {
  const known = listSets(labels);
  if (set && !known.includes(set)) throw new SetupError(`no set is named "${set}"; choose from ${known.join(", ")}`);
  const sets = (set ? [set] : known)
    .map((name) => ({ name, repositories: readSet(name, labels).filter(({ repo }) => !only || repo === only) }))
    .filter(({ repositories }) => repositories.length > 0);
  if (sets.length === 0) throw new SetupError(`there are no labels${only ? ` for ${only}` : ""}`);
  return sets;
}

/**
 * @template T
 * @param {import("./labels.mjs").Labels[]} repositories
 * @param {(labels: import("./labels.mjs").Labels) => Promise<T>} measure
 */
export async function eachRepository(repositories, measure) {
  /** @type {T[]} */
  const results = [];
  const waiting = repositories.entries();
  const work = async () => {
    for (const [index, labels] of waiting) {
      if (process.stderr.isTTY) console.error(`${index + 1}/${repositories.length} ${labels.repo}`);
      results[index] = await measure(labels);
    }
  };
  await Promise.all(Array.from({ length: AT_A_TIME }, work));
  return results;
}
