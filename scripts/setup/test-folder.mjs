import { readdirSync } from "node:fs";
import { availableParallelism } from "node:os";
import { join } from "node:path";
import { ensureBrowser } from "./browser.mjs";
import { root, run } from "./shell.mjs";

/**
 * Runs a folder's test files, or those of them that are named. Node 20 takes no globs.
 * @param {string} folder
 * @param {string[]} [named]
 */
export function runTests(folder, named) {
  const all = readdirSync(join(root, folder)).flatMap((name) => (name.endsWith(".test.mjs") ? join(folder, name) : []));
  // Node's default leaves a core idle, which is half of a small machine.
  const flags = ["--test", "--test-reporter=spec", `--test-concurrency=${availableParallelism()}`];
  run(process.execPath, [...flags, ...(named ?? all)], { stdio: ["ignore", "inherit", "inherit"] });
}

/**
 * As `runTests`, for tests that need Chromium.
 * @param {string} folder
 * @param {string[]} [named]
 */
export async function testFolder(folder, named) {
  await ensureBrowser();
  runTests(folder, named);
}
