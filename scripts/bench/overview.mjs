// `overview` against a loop of plain runs, and whether its memory grows with the number of repositories.

import { readdirSync } from "node:fs";
import { join } from "node:path";
import { execute, interleaved, peakIn, timed, WATCHED_NODE } from "./measure.mjs";
import { CLI, mb, ratioRow } from "./rows.mjs";

/**
 * @param {import("./rows.mjs").Setting} setting
 * @param {string} folder holds the repositories
 * @returns {import("./rows.mjs").Row[]}
 */
export function overviewRows({ runs }, folder) {
  const all = readdirSync(folder).map((name) => join(folder, name));
  /** @param {string[]} repositories */
  const peakOf = (repositories) => {
    const { stderr } = execute([...WATCHED_NODE, CLI, "overview", ...repositories, "--format", "html"], {
      cwd: folder,
    });
    return peakIn(stderr);
  };
  const loop = () => all.forEach((cwd) => execute([process.execPath, CLI], { cwd, mayBeEmpty: true }));
  const work = `overview of ${all.length} repositories, as HTML`;
  const times = interleaved(
    runs,
    () => timed(() => peakOf(all)),
    () => timed(loop),
  );
  const half = all.filter((_, index) => index % 2 === 0);
  return [
    ratioRow({ work, peer: "A plain run in each", limit: 0.6 }, times),
    ratioRow({ work: "The same, peak memory", peer: "Half of them", limit: 1.25, unit: mb }, [
      [peakOf(all)],
      [peakOf(half)],
    ]),
  ];
}
