// `npm run bench`: measures the speed targets, and prints a Markdown table.

import { existsSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { availableParallelism, cpus, tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { readSet } from "../eval/labels.mjs";
import { generateCatalogues } from "./bench/catalogues.mjs";
import { multiplySkills, pinnedSkills, readSkills, writeSkills } from "./bench/skills.mjs";
import { buildPackage } from "./setup/package.mjs";
import { capture, findOnPath, main, say, SetupError } from "./setup/shell.mjs";

const USUAL_PARTS = ["skills", "many-skills", "one-file", "library", "growth", "editor", "size"];
const PARTS = [...USUAL_PARTS, "shapes", "boundary", "history", "change", "large", "renames", "overview"];

const HELP = `Usage: npm run bench -- [OPTIONS]

  --skills FOLDER     skills to repeat (default: those of eval's repositories)
  --catalogues FILE   one {"tools": […]} a line (default: 570 generated ones)
  --agnix PATH        the peer (default: from PATH)
  --clones FOLDER     holds OWNER+NAME or OWNER+NAME/repo (default: fetch from GitHub into the cache)
  --only PART,…       ${USUAL_PARTS.join(", ")};
                      or shapes and boundary, which take minutes; or history and change, which need clones;
                      or large, which needs --projects; or renames; or overview, which needs --checkouts
  --checkouts FOLDER  holds repositories with their work trees, for overview
  --projects A,B      OWNER/NAME of clones with long histories, for large
  --against PATH      the cli.cjs of an earlier build, for large
  --registry          in place of those, stream 1.33 million tools; needs 1 GB of disk
  --runs N            timed rounds for each median (default 7)
  --scale N           multiplies the size of generated input, and the number of clones; 0.05 is a quick trial
  --no-build          measure dist/ as it is`;

function readOptions() {
  try {
    return parseArgs({
      options: {
        skills: { type: "string" },
        catalogues: { type: "string" },
        agnix: { type: "string" },
        clones: { type: "string" },
        checkouts: { type: "string" },
        projects: { type: "string" },
        against: { type: "string" },
        only: { type: "string" },
        registry: { type: "boolean" },
        runs: { type: "string", default: "7" },
        scale: { type: "string", default: "1" },
        "no-build": { type: "boolean" },
        help: { type: "boolean" },
      },
    }).values;
  } catch (error) {
    throw new SetupError(`${error instanceof Error ? error.message : error}\n${HELP}`);
  }
}

/** @param {string | undefined} path relative to where the user ran npm */
function existing(path) {
  if (path === undefined) return undefined;
  const absolute = resolve(process.env.INIT_CWD ?? ".", path);
  if (!existsSync(absolute)) throw new SetupError(`${path} is not there`);
  return absolute;
}

/** @param {import("./bench/rows.mjs").Row} row */
function print({ work, measured, against = "", ratio = "", target = "", met }) {
  const verdict = met === undefined ? "" : met ? "yes" : "no";
  console.log(`| ${[work, measured, against, ratio, target, verdict].join(" | ")} |`);
}

await main(async () => {
  const options = readOptions();
  if (options.help) return console.log(HELP);
  const [runs, scale] = [Number(options.runs), Number(options.scale)];
  if (!Number.isInteger(runs) || runs < 1 || !(scale > 0)) throw new SetupError("--runs and --scale must be above 0");
  const parts = options.only?.split(",") ?? (options.registry ? [] : USUAL_PARTS);
  if (!parts.every((part) => PARTS.includes(part))) throw new SetupError(`--only takes ${PARTS.join(", ")}`);
  /** @param {number} count */
  const scaled = (count) => Math.ceil(count * scale);

  const [skillsFolder, cataloguesFile] = [existing(options.skills), existing(options.catalogues)];
  const clones = existing(options.clones);
  const pins = readSet("tuned").filter((_, index, all) => index < scaled(all.length));
  const needsSkills = parts.some((part) => /skills|one-file/.test(part));
  const skills = !needsSkills ? [] : skillsFolder ? readSkills(skillsFolder) : await pinnedSkills(pins, clones);
  const lines = cataloguesFile
    ? readFileSync(cataloguesFile, "utf8")
        .split("\n")
        .filter((line) => line.trim())
    : generateCatalogues(scaled(570));
  const agnix = existing(options.agnix) ?? findOnPath("agnix");
  if (!agnix) say("agnix is not on PATH, so its ratios are skipped; `pip install agnix` installs it");

  if (!options["no-build"]) await buildPackage();
  const rows = await import("./bench/rows.mjs");

  const peer = agnix ? `, ${capture(agnix, ["--version"])}` : "";
  console.log(
    `${cpus()[0]?.model}, ${availableParallelism()} cores, Node ${process.version}${peer}; medians of ${runs}\n`,
  );
  console.log("| Work | ax-check | Against | Ratio | At most | Met |\n|---|---|---|---|---|---|");

  const scratch = mkdtempSync(join(tmpdir(), "ax-check-bench-"));
  const setting = { scratch, runs };
  try {
    for (const { part, count, limit } of [
      { part: "skills", count: scaled(1000), limit: 0.75 },
      { part: "many-skills", count: scaled(8000), limit: 0.45 },
    ]) {
      if (!parts.includes(part)) continue;
      const folder = writeSkills(join(scratch, part), multiplySkills(skills, count));
      print(rows.skillsRow(setting, { folder, count, agnix, limit }));
    }
    if (parts.includes("one-file")) print(rows.oneFileRow(setting, skills));
    if (parts.includes("library")) print(rows.libraryRow(setting, lines));
    if (parts.includes("growth")) rows.growthRows(setting, lines, scaled(5000)).forEach(print);
    if (parts.includes("editor"))
      (await (await import("./bench/editor.mjs")).editorRows(setting, scaled(500))).forEach(print);
    if (parts.includes("boundary")) (await import("./bench/boundary.mjs")).boundaryRows(setting, lines).forEach(print);
    if (parts.includes("shapes")) (await import("./bench/shapes.mjs")).shapeRows({ ...setting, scaled }).forEach(print);
    if (parts.includes("size")) print(rows.sizeRow());
    if (parts.includes("history")) (await rows.historyRows(setting, pins, clones)).forEach(print);
    if (parts.includes("change")) {
      (await (await import("./bench/change.mjs")).changeRows(setting, pins, clones)).forEach(print);
    }
    for (const project of parts.includes("large") ? (options.projects?.split(",") ?? []) : []) {
      const { largeRows } = await import("./bench/large.mjs");
      (await largeRows(setting, { repo: project, clones: clones ?? "." }, existing(options.against))).forEach(print);
    }
    if (parts.includes("renames"))
      print(await (await import("./bench/renames.mjs")).renameRow(setting, lines, scaled(1000)));
    if (parts.includes("overview")) {
      (await import("./bench/overview.mjs")).overviewRows(setting, existing(options.checkouts) ?? ".").forEach(print);
    }
    // The tenth shows whether memory grows with the file.
    for (const share of options.registry ? [0.1, 1] : []) {
      print(rows.registryRow(setting, lines, { servers: scaled(124_000 * share), tools: scaled(1_330_000 * share) }));
    }
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
});
