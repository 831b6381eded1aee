// Each interface in a repository with thousands of commits, against an earlier build.

import { appendFileSync, existsSync, readFileSync, rmSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { layOut } from "../../eval/checkout.mjs";
import { findClone } from "../../eval/clones.mjs";
import { git } from "../../eval/process.mjs";
import { timeEdits } from "./editor.mjs";
import { execute, interleaved, median, peakIn, timed, WATCHED_NODE } from "./measure.mjs";
import { times } from "./random.mjs";
import { CLI, mb, ms, ratioRow } from "./rows.mjs";

const PAGE = "AGENTS.md";
const KEYSTROKES = 20;

/**
 * @param {string} cli
 * @param {string} cwd
 * @returns {{ cpu: number, wall: number, bytes: number }} the time of CPU is git's too
 */
function plainRun(cli, cwd) {
  const command = [...WATCHED_NODE, cli];
  let stderr = "";
  const wall = timed(() => ({ stderr } = execute(["bash", "-c", '"$@"; times >&2', "-", ...command], { cwd })));
  const spent = [...stderr.matchAll(/(\d+)m([\d.]+)s/g)].map(
    ([, minutes, seconds]) => Number(minutes) * 60 + Number(seconds),
  );
  return { cpu: 1000 * spent.reduce((a, b) => a + b), wall, bytes: peakIn(stderr) };
}

/**
 * Types prose, and then lines that each name a file that was deleted, a function and a variable.
 * @param {string} cwd
 * @param {number} runs
 */
async function typing(cwd, runs) {
  const log = await git(["log", "-2000", "--no-renames", "--diff-filter=D", "--format=", "--name-only"], { cwd });
  const isGone = (/** @type {string} */ path) =>
    /^[\w/-]+\/src\/[\w/-]+\.(ts|rs|kt)$/.test(path) &&
    existsSync(join(cwd, dirname(path))) &&
    !existsSync(join(cwd, path));
  const gone = [...new Set(log.split("\n"))].filter(isGone).slice(0, runs);
  const text = `${readFileSync(join(cwd, PAGE), "utf8")}\n## Layout\n\n`;
  const prose = times(KEYSTROKES + 1, (length) => ({
    text: `${text}See \`${gone[0]}\`. ${"Keep it short and plain.".slice(0, length)}\n`,
  }));
  const keystrokes = await timeEdits({ cli: CLI, cwd, path: PAGE, restMs: 120 }, prose);
  const named = gone.map((path, index) => ({
    text: `${text}\`${path}\` has \`quoteRate${index}()\`, which reads \`DEPOT_URL_${index}\`.\n`,
    isWhole: (/** @type {string[]} */ messages) => messages.some((message) => message.includes(`${path}\` was`)),
  }));
  return {
    keystrokes: keystrokes.map(({ first }) => first),
    names: await timeEdits({ cli: CLI, cwd, path: PAGE }, [...named.slice(-1), ...named]),
  };
}

/**
 * @param {import("./rows.mjs").Setting} setting
 * @param {{ repo: string, clones: string }} project
 * @param {string} [earlier] without it, the build is measured against itself
 * @returns {Promise<import("./rows.mjs").Row[]>}
 */
export async function largeRows({ scratch, runs }, { repo, clones }, earlier = CLI) {
  const [cwd, name] = [join(scratch, "large"), basename(repo)];
  const commit = await git(["--git-dir", findClone(repo, clones), "rev-parse", "HEAD"]);
  // A clone may lack its largest files. They are committed empty, and their past is then missing by design.
  await layOut({ repo, commit }, cwd, clones);
  const author = ["-c", "user.name=bench", "-c", "user.email=bench@example.com"];
  await git([...author, "commit", "--quiet", "--allow-empty", "-m", "Start"], { cwd });
  await git(["config", "remote.origin.promisor", "true"], { cwd });
  await git(["update-ref", "refs/remotes/origin/main", "HEAD"], { cwd });
  appendFileSync(join(cwd, PAGE), "");
  /** @type {(args: string[], input?: string) => [number[], number[]]} */
  const both = (args, input) => {
    const time = (/** @type {string} */ cli) => timed(() => execute([process.execPath, cli, ...args], { cwd, input }));
    return interleaved(
      runs,
      () => time(CLI),
      () => time(earlier),
    );
  };
  const peer = "the earlier build";
  try {
    const [ours, theirs] = interleaved(
      runs,
      () => plainRun(CLI, cwd),
      () => plainRun(earlier, cwd),
    );
    const run = theirs.map(({ wall }) => wall);
    const named = times(runs, () => timed(() => execute([process.execPath, CLI, PAGE], { cwd })));
    const { keystrokes, names } = await typing(cwd, runs + 1);
    appendFileSync(join(cwd, PAGE), "\nRates come from `quoteRate()` in `src/pricing/rates.ts`.\n");
    const [worst, told, peak] = [
      Math.max(...keystrokes),
      median(names.slice(1).map(({ whole }) => whole)),
      median(ours.map(({ bytes }) => bytes)),
    ];
    return [
      ratioRow({ work: `${name}: a plain run, CPU`, peer, limit: 0.33 }, [
        ours.map(({ cpu }) => cpu),
        theirs.map(({ cpu }) => cpu),
      ]),
      ratioRow({ work: `${name}: --since HEAD, one wrong line`, peer, limit: 0.25 }, both(["--since", "HEAD"])),
      ratioRow(
        { work: `${name}: the hook, the same`, peer, limit: 0.25 },
        both(["hook"], JSON.stringify({ hook_event_name: "Stop", cwd })),
      ),
      ratioRow({ work: `${name}: one named file`, peer: "its plain run", limit: 0.25 }, [named, run]),
      {
        work: `${name}: a keystroke`,
        measured: `${ms(median(keystrokes))}, at worst ${ms(worst)}`,
        target: "25 ms",
        met: worst <= 25,
      },
      {
        work: `${name}: a new name`,
        measured: `${ms(median(names.map(({ first }) => first)))}, with history ${ms(told)}`,
        target: "1 s",
        met: told <= 1000,
      },
      {
        work: `${name}: peak memory`,
        measured: mb(peak),
        against: `${peer}: ${mb(median(theirs.map(({ bytes }) => bytes)))}`,
        target: "300 MB",
        met: peak <= 3e8,
      },
    ];
  } finally {
    rmSync(cwd, { recursive: true, force: true });
  }
}
