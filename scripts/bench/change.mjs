// What it costs to check a change, and to find that there is none, in real repositories.

import { appendFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { layOut } from "../../eval/checkout.mjs";
import { git } from "../../eval/process.mjs";
import { execute, interleaved, median, timed } from "./measure.mjs";
import { CLI, ratioRow } from "./rows.mjs";

/**
 * The one-file change adds a line to the file that the last commit edited.
 * @param {import("./rows.mjs").Setting} setting
 * @param {{ repo: string, commit: string }} pin
 * @param {string} [clones]
 */
async function timeChange({ scratch, runs }, pin, clones) {
  const cwd = join(scratch, "change");
  /** @param {string[]} args */
  const time = (args, input = "") =>
    timed(() => execute([process.execPath, ...args], { cwd, input, mayBeEmpty: true }));
  try {
    if ((await layOut(pin, cwd, clones)).length > 0) return undefined;
    await git(["update-ref", "refs/remotes/origin/main", "HEAD"], { cwd });
    const event = JSON.stringify({ hook_event_name: "Stop", cwd });
    const [hook, node] = interleaved(
      runs,
      () => time([CLI, "hook"], event),
      () => time(["-e", "0"]),
    );

    const lastEdit = ["log", "-1", "--no-merges", "--no-renames", "--diff-filter=M", "--format=", "--name-only", "-z"];
    const [edited] = (await git(lastEdit, { cwd })).split("\0");
    appendFileSync(join(cwd, edited || "README.md"), "\n");
    const [since, plain] = interleaved(
      runs,
      () => time([CLI, "--since", "HEAD"]),
      () => time([CLI]),
    );
    return { hook: median(hook), node: median(node), since: median(since), plain: median(plain) };
  } finally {
    rmSync(cwd, { recursive: true, force: true });
  }
}

/**
 * A repository whose clone lacks a large file is never clean, and is left out.
 * @param {import("./rows.mjs").Setting} setting
 * @param {{ repo: string, commit: string }[]} pins
 * @param {string} [clones]
 * @returns {Promise<import("./rows.mjs").Row[]>}
 */
export async function changeRows(setting, pins, clones) {
  /** @type {Record<"hook" | "node" | "since" | "plain", number>[]} */
  const timings = [];
  for (const pin of pins) timings.push(...[(await timeChange(setting, pin, clones)) ?? []].flat());
  /** @param {keyof (typeof timings)[number]} key */
  const all = (key) => timings.map((timing) => timing[key]);
  const quicker = timings.filter(({ since, plain }) => since <= plain).length;
  const of = `median of ${timings.length} repositories`;
  const since = { work: `--since, one file changed, ${of} (no slower in ${quicker})`, peer: "a plain run", limit: 1 };
  return [
    ratioRow(since, [all("since"), all("plain")]),
    ratioRow({ work: `The hook on a clean tree, ${of}`, peer: "node -e 0", limit: 3 }, [all("hook"), all("node")]),
  ];
}
