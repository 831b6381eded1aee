import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { root } from "./shell.mjs";

const GENERATED = new Set(["dist", "node_modules"]);

/**
 * @param {string} path
 * @returns {string[]}
 */
function filesUnder(path) {
  if (!existsSync(join(root, path))) return [];
  if (!statSync(join(root, path)).isDirectory()) return [path];
  return readdirSync(join(root, path))
    .filter((name) => !GENERATED.has(name))
    .toSorted()
    .flatMap((name) => filesUnder(join(path, name)));
}

/**
 * @typedef {object} Step
 * @property {string} name
 * @property {string[]} inputs files and folders
 * @property {string[]} outputs
 * @property {string} [variant] how the work is done this time
 * @property {string[]} [asGood] other variants whose outputs will do
 */

/**
 * Does `work` unless its outputs exist and its inputs are as they were the last time.
 * @param {Step} step
 * @param {() => void | Promise<void>} work
 */
export async function whenStale({ name, inputs, outputs, variant = "", asGood = [] }, work) {
  const hash = createHash("sha256");
  for (const path of inputs.flatMap(filesUnder)) hash.update(path).update(readFileSync(join(root, path)));
  const digest = hash.digest("hex");
  const folder = join(root, "target", "stamps");
  const stamp = join(folder, name);
  const isBuilt = existsSync(stamp) && outputs.every((path) => existsSync(join(root, path)));
  if (isBuilt && [variant, ...asGood].some((one) => readFileSync(stamp, "utf8") === digest + one)) return;
  // Work that is cut short leaves outputs that match no inputs.
  rmSync(stamp, { force: true });
  await work();
  mkdirSync(folder, { recursive: true });
  writeFileSync(stamp, digest + variant);
}
