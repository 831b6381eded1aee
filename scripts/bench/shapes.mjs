// Projects of shapes in which work could grow faster than the input.

import { closeSync, openSync, statSync, writeFileSync, writeSync } from "node:fs";
import { join } from "node:path";
import { execute, interleaved, peakIn, timed, WATCHED_NODE } from "./measure.mjs";
import { NOUNS } from "./prose.mjs";
import { times } from "./random.mjs";
import { CLI, mb, ratioRow, whole } from "./rows.mjs";
import { writeFiles } from "./write-files.mjs";

/** @typedef {import("./rows.mjs").Row} Row */
/** @typedef {import("./rows.mjs").Setting & { scaled: (count: number) => number }} Setting */

const FILES_A_FOLDER = 20;

/**
 * @param {string} folder
 * @param {string[][]} files each a path and its text
 */
function lay(folder, files) {
  writeFiles(folder, [["ax-check.config.json", "{}"], ...files]);
  return folder;
}

/**
 * @param {string} cwd
 * @param {string[]} args
 */
const time = (cwd, ...args) => timed(() => execute([process.execPath, CLI, "--no-history", ...args], { cwd }));

/**
 * @param {Setting} setting
 * @returns {Row[]}
 */
function manyPathsRows({ scratch, runs, scaled }) {
  const count = scaled(200_000);
  /** @param {number} index */
  const pathOf = (index) =>
    `packages/part-${index % 100}/src/group-${Math.floor(index / 100 / FILES_A_FOLDER)}/module-${index}.ts`;
  const guide = `The entry is \`${pathOf(0)}\`.\n`;
  const cwd = lay(join(scratch, "many-paths"), [
    ...times(count, (index) => [pathOf(index), "export {};\n"]),
    ["AGENTS.md", guide],
    ["CLAUDE.md", "Call the `find_depot` tool first.\n"],
  ]);
  const shapes = ["*.NAME", "NAME/", "/NAME-cache", "**/NAME/tmp", ".NAME-*"];
  const rules = times(300, (index) =>
    shapes[index % 5]?.replace("NAME", `${NOUNS[index % NOUNS.length]}${index}`),
  ).join("\n");
  /** @param {string} patterns */
  const timeWith = (patterns) => (writeFileSync(join(cwd, ".gitignore"), patterns), time(cwd));
  const ignoring = interleaved(
    runs,
    () => timeWith(rules),
    () => timeWith(""),
  );
  /** @param {string} path */
  const naming = (path) =>
    interleaved(
      runs,
      () => time(cwd, path),
      () => time(cwd),
    );
  return [
    ratioRow({ work: `${whole(count)} paths, with 300 ignore rules`, peer: "with none", limit: 1.5 }, ignoring),
    ratioRow(
      { work: `One named file among ${whole(count)} paths`, peer: "the whole run", limit: 0.5 },
      naming("AGENTS.md"),
    ),
    ratioRow(
      { work: "The same, if it names a tool, so that the source is read", peer: "the whole run", limit: 1 },
      naming("CLAUDE.md"),
    ),
  ];
}

/**
 * @param {Setting} setting
 * @returns {Row}
 */
function depthRow({ scratch, runs }) {
  const text =
    "The entry is `src/main.ts`, and `src/gone.ts` is the rest. Run `npm run build`. See [more](README.md).\n";
  /** @param {number} levels */
  const nested = (levels) =>
    lay(join(scratch, `levels-${levels}`), [
      ["package.json", '{ "scripts": { "build": "tsc" } }'],
      ["src/main.ts", ""],
      ...times(levels, (level) => [`${"d/".repeat(level)}AGENTS.md`, text]),
    ]);
  const [deep, shallow] = [nested(400), nested(40)];
  return ratioRow(
    { work: "An AGENTS.md at each of 400 levels", peer: "40 levels", limit: 10 },
    interleaved(
      runs,
      () => time(deep),
      () => time(shallow),
    ),
  );
}

/**
 * @param {Setting} setting
 * @returns {Row}
 */
function missingPathsRow({ scratch, runs, scaled }) {
  const count = scaled(5000);
  /** @param {number} beside */
  const project = (beside) =>
    lay(join(scratch, `beside-${beside}`), [
      ["AGENTS.md", times(count, (index) => `See \`src/gone-${index}.css\`.\n\n`).join("")],
      ...times(beside, (index) => [`src/style-${index}.css`, ""]),
    ]);
  const [many, few] = [project(2000), project(20)];
  const work = `${whole(count)} missing paths, beside 2,000 files`;
  return ratioRow(
    { work, peer: "beside 20", limit: 1.5 },
    interleaved(
      runs,
      () => time(many),
      () => time(few),
    ),
  );
}

/**
 * @param {Setting} setting
 * @returns {Row}
 */
function numbersRow({ scratch, scaled }) {
  const cwd = lay(join(scratch, "numbers"), [["AGENTS.md", "Be brief.\n"]]);
  const path = join(cwd, "weights.json");
  const descriptor = openSync(path, "w");
  writeSync(descriptor, '{"parameters": [');
  times(scaled(120), () => writeSync(descriptor, "1,25,3,47,".repeat(100_000)));
  writeSync(descriptor, "0]}");
  closeSync(descriptor);
  const { stderr } = execute([...WATCHED_NODE, CLI], { cwd });
  const [peak, size] = [peakIn(stderr), statSync(path).size];
  return ratioRow({ work: "Peak memory for a JSON file of numbers", peer: "its size", limit: 5, unit: mb }, [
    [peak],
    [size],
  ]);
}

/**
 * @param {Setting} setting
 * @returns {Row[]}
 */
export const shapeRows = (setting) => [
  ...manyPathsRows(setting),
  depthRow(setting),
  missingPathsRow(setting),
  numbersRow(setting),
];
