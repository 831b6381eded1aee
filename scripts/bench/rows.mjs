import { rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { lintSurface } from "ax-check";
import { layOut } from "../../eval/checkout.mjs";
import { root, SetupError } from "../setup/shell.mjs";
import { toolSupply, writeRegistry } from "./catalogues.mjs";
import { execute, interleaved, median, peakIn, timed, WATCHED_NODE } from "./measure.mjs";
import { times } from "./random.mjs";
import { SLIM_BUDGET_BYTES, slimGzippedBytes } from "./size.mjs";
import { writeSkills } from "./skills.mjs";

/** @typedef {{ work: string, measured: string, against?: string, ratio?: string, target?: string, met?: boolean }} Row */
/** @typedef {{ scratch: string, runs: number }} Setting */

export const CLI = join(root, "dist", "cli.cjs");

/** @param {number} value */
export const whole = (value) => Math.round(value).toLocaleString("en");
/** @param {number} milliseconds */
export const ms = (milliseconds) => `${milliseconds < 100 ? milliseconds.toFixed(1) : whole(milliseconds)} ms`;
/** @param {number} bytes */
const kb = (bytes) => `${whole(bytes / 1000)} KB`;
/** @param {number} bytes */
export const mb = (bytes) => `${bytes < 1e8 ? (bytes / 1e6).toFixed(1) : whole(bytes / 1e6)} MB`;

/**
 * @param {{ work: string, peer: string, limit: number, unit?: (value: number) => string }} about
 * @param {[number[], number[]]} samples ours, and the peer's
 * @returns {Row}
 */
export function ratioRow({ work, peer, limit, unit = ms }, samples) {
  const [ours, theirs] = [median(samples[0]), median(samples[1])];
  const ratio = ours / theirs;
  const against = `${peer}: ${unit(theirs)}`;
  return { work, measured: unit(ours), against, ratio: ratio.toFixed(2), target: `${limit}`, met: ratio <= limit };
}

/**
 * @param {Setting} setting
 * @param {{ folder: string, count: number, agnix: string | undefined, limit: number }} project
 * @returns {Row}
 */
export function skillsRow({ runs }, { folder: cwd, count, agnix, limit }) {
  const work = `Whole command, ${whole(count)} skills`;
  const args = ["--format", "json", "."];
  // A run that read nothing would be fast too.
  const { files } = JSON.parse(execute([process.execPath, CLI, ...args], { cwd, keepOutput: true }).stdout).summary;
  if (files < count * 0.9) throw new SetupError(`ax-check read ${files} files of ${count} skills in ${cwd}`);

  const ours = () => timed(() => execute([process.execPath, CLI, ...args], { cwd }));
  if (!agnix) return { work, measured: ms(median(times(runs, ours))), against: "agnix: not found" };
  const theirs = () => timed(() => execute([agnix, ...args], { cwd }));
  return ratioRow({ work, peer: "agnix", limit }, interleaved(runs, ours, theirs));
}

/**
 * @param {Setting} setting
 * @param {import("./skills.mjs").Skill[]} skills the one of median size is checked
 * @returns {Row}
 */
export function oneFileRow({ scratch, runs }, skills) {
  const skill = skills.toSorted((a, b) => a.text.length - b.text.length)[skills.length >> 1];
  const cwd = writeSkills(join(scratch, "one"), skill ? [skill] : []);
  const samples = interleaved(
    runs * 3,
    () => timed(() => execute([process.execPath, CLI, `skills/${skill?.name}/SKILL.md`], { cwd })),
    () => timed(() => execute([process.execPath, "-e", "0"], { cwd })),
  );
  return ratioRow({ work: "Whole command, one file", peer: "node -e 0", limit: 3.5 }, samples);
}

/**
 * @param {Setting} setting
 * @param {string[]} lines
 * @returns {Row}
 */
export function libraryRow({ runs }, lines) {
  const lint = () => timed(() => lines.forEach((content) => lintSurface([{ path: "tools.json", content }])));
  const parse = () => timed(() => lines.forEach((line) => JSON.parse(line)));
  // V8 optimises WebAssembly in the background, over the first few rounds.
  times(3, lint);
  const work = `lintSurface on each of ${whole(lines.length)} catalogues, warm`;
  return ratioRow({ work, peer: "JSON.parse", limit: 10 }, interleaved(runs, lint, parse));
}

/**
 * @param {Setting} setting
 * @param {string[]} lines
 * @param {number} count the tools of the smaller catalogue
 * @returns {Row[]}
 */
export function growthRows({ scratch, runs }, lines, count) {
  /**
   * @param {number} size
   * @returns {() => { milliseconds: number, bytes: number }}
   */
  function measureOf(size) {
    const path = join(scratch, `${size}.tools.json`);
    writeFileSync(path, JSON.stringify({ tools: times(size, toolSupply(lines)) }));
    const command = [process.execPath, join(root, "scripts/bench/one-catalogue.mjs"), path];
    return () => JSON.parse(execute(command, { cwd: scratch, keepOutput: true }).stdout);
  }
  const [large, small] = interleaved(runs, measureOf(count * 10), measureOf(count));
  /**
   * @param {"milliseconds" | "bytes"} key
   * @returns {[number[], number[]]}
   */
  const samples = (key) => [large.map((sample) => sample[key]), small.map((sample) => sample[key])];
  const [work, peer] = [`One catalogue of ${whole(count * 10)} tools`, `${whole(count)} tools`];
  return [
    ratioRow({ work: `${work}, time`, peer, limit: 15 }, samples("milliseconds")),
    ratioRow({ work: `${work}, added memory`, peer, limit: 12, unit: mb }, samples("bytes")),
  ];
}

/**
 * @param {Setting} setting
 * @param {{ repo: string, commit: string }} pin
 * @param {string} [clones]
 */
async function timeHistory({ scratch, runs }, pin, clones) {
  const cwd = join(scratch, "history");
  /** @param {string[]} args */
  const time = (...args) => timed(() => execute([process.execPath, CLI, ...args], { cwd, mayBeEmpty: true }));
  try {
    await layOut(pin, cwd, clones);
    const [plain, without] = interleaved(runs, time, () => time("--no-history"));
    return { repo: pin.repo, plain: median(plain), without: median(without) };
  } finally {
    rmSync(cwd, { recursive: true, force: true });
  }
}

/**
 * @param {Setting} setting
 * @param {{ repo: string, commit: string }[]} pins
 * @param {string} [clones] a folder of clones; without it, they come from GitHub through the cache
 * @returns {Promise<Row[]>} the median over the repositories, and the one whose plain run is slowest
 */
export async function historyRows(setting, pins, clones) {
  const timings = [];
  for (const pin of pins) timings.push(await timeHistory(setting, pin, clones));
  const about = { work: `Whole command, median of ${whole(pins.length)} repositories`, peer: "--no-history", limit: 3 };
  const slowest = timings.reduce((a, b) => (b.plain > a.plain ? b : a));
  const slowestRow = ratioRow({ ...about, work: `The slowest of them, ${slowest.repo}` }, [
    [slowest.plain],
    [slowest.without],
  ]);
  return [
    ratioRow(about, [timings.map(({ plain }) => plain), timings.map(({ without }) => without)]),
    { ...slowestRow, target: undefined, met: undefined },
  ];
}

/** @returns {Row} */
export function sizeRow() {
  const bytes = slimGzippedBytes();
  return {
    work: "Slim wasm, gzipped",
    measured: kb(bytes),
    target: kb(SLIM_BUDGET_BYTES),
    met: bytes <= SLIM_BUDGET_BYTES,
  };
}

/**
 * @param {Setting} setting
 * @param {string[]} lines
 * @param {{ servers: number, tools: number }} size
 * @returns {Row}
 */
export function registryRow({ scratch }, lines, size) {
  const path = join(scratch, "registry.jsonl");
  writeRegistry(path, lines, size);
  let peak = NaN;
  const milliseconds = timed(() => {
    const { stderr } = execute([...WATCHED_NODE, CLI, "lint", "registry.jsonl", "--format", "jsonl"], { cwd: scratch });
    peak = peakIn(stderr);
  });
  const work = `Registry of ${whole(size.tools)} tools in ${whole(size.servers)} servers (${mb(statSync(path).size)})`;
  rmSync(path);
  return { work, measured: `${(milliseconds / 1000).toFixed(1)} s, peak ${mb(peak)}`, target: "1 GB", met: peak < 1e9 };
}
