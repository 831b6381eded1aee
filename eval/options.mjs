// The flags of `npm run eval` and `npm run replay`.

import { existsSync } from "node:fs";
import { join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { root, SetupError } from "../scripts/setup/shell.mjs";
import { LABELS } from "./labels.mjs";

export const HELP = `Usage: npm run eval -- [OPTIONS]
       npm run replay -- [OPTIONS], without --record and --findings

  --set NAME          one set of labels (default: all)
  --only OWNER/NAME   one repository
  --clones FOLDER     holds OWNER+NAME or OWNER+NAME/repo (default: fetch from GitHub into the cache)
  --record            rewrite the record of findings
  --command FILE      the cli.cjs to measure (default: build the package)
  --labels FOLDER     holds the sets (default: eval/labels, or eval/replays)
  --findings FOLDER   holds the record (default: eval/findings)`;

function readFlags() {
  try {
    return parseArgs({
      options: {
        set: { type: "string" },
        only: { type: "string" },
        clones: { type: "string" },
        record: { type: "boolean" },
        command: { type: "string" },
        labels: { type: "string" },
        findings: { type: "string" },
        help: { type: "boolean" },
      },
    }).values;
  } catch (error) {
    throw new SetupError(`${error instanceof Error ? error.message : error}\n${HELP}`);
  }
}

/** @param {string} path relative to where the user ran npm */
const absolute = (path) => resolve(process.env.INIT_CWD ?? ".", path);

/** @param {string | undefined} path */
function existing(path) {
  if (path === undefined) return undefined;
  if (!existsSync(absolute(path))) throw new SetupError(`${path} is not there`);
  return absolute(path);
}

/** @param {string} [labels] the folder of sets, unless a flag names another */
export function readOptions(labels = LABELS) {
  const flags = readFlags();
  return {
    ...flags,
    clones: existing(flags.clones),
    command: existing(flags.command),
    labels: existing(flags.labels) ?? labels,
    findings: absolute(flags.findings ?? join(root, "eval", "findings")),
  };
}
