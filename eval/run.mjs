// `npm run eval`: measures the command line's accuracy on whole, labelled repositories.

import { join } from "node:path";
import { buildPackage } from "../scripts/setup/package.mjs";
import { main, root } from "../scripts/setup/shell.mjs";
import { difference } from "./difference.mjs";
import { observe } from "./observe.mjs";
import { HELP, readOptions } from "./options.mjs";
import { readRecord, writeRecord } from "./record.mjs";
import { render } from "./report.mjs";
import { score } from "./score.mjs";
import { chooseSets, eachRepository } from "./sets.mjs";

await main(async () => {
  const options = readOptions();
  if (options.help) return console.log(HELP);
  const sets = chooseSets(options);
  if (!options.command) await buildPackage();
  const setting = { command: options.command ?? join(root, "dist", "cli.cjs"), clones: options.clones };

  for (const { name, repositories } of sets) {
    const records = join(options.findings, name);
    const results = [];
    for (const observation of await eachRepository(repositories, (labels) => observe(labels, setting))) {
      const { repo, commit } = observation.labels;
      const [before, after] = [readRecord(records, repo), observation.findings.get(commit)];
      results.push({ ...observation, ...score(observation), changes: before && after && difference(before, after) });
      if (options.record && after) writeRecord(records, repo, after);
      if (observation.failure) process.exitCode = 1;
    }
    console.log(`${render(name, results)}\n`);
  }
});
