import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { root } from "./shell.mjs";

/**
 * @param {string} path
 * @returns {string[]}
 */
function filesUnder(path) {
  if (!existsSync(join(root, path))) return [];
  if (!statSync(join(root, path)).isDirectory()) return [path];
  return readdirSync(join(root, path))
    .toSorted()
    .flatMap((name) => filesUnder(join(path, name)));
}

/**
 * Does `work` unless its outputs exist and its inputs are as they were the last time.
 * @param {{ name: string, inputs: string[], outputs: string[], variant?: string }} step
 * @param {() => void | Promise<void>} work
 */
export async function whenStale({ name, inputs, outputs, variant = "" }, work) {
  const hash = createHash("sha256").update(variant);
  for (const path of inputs.flatMap(filesUnder)) hash.update(path).update(readFileSync(join(root, path)));
  const digest = hash.digest("hex");
  const folder = join(root, "target", "stamps");
  const stamp = join(folder, name);
  const isBuilt = outputs.every((path) => existsSync(join(root, path)));
  if (isBuilt && existsSync(stamp) && readFileSync(stamp, "utf8") === digest) return;
  await work();
  mkdirSync(folder, { recursive: true });
  writeFileSync(stamp, digest);
}
