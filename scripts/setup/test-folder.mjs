import { readdirSync } from "node:fs";
import { join } from "node:path";
import { ensureBrowser } from "./browser.mjs";
import { root, run } from "./shell.mjs";

/**
 * Runs a folder's test files. Node 20 takes no globs.
 * @param {string} folder
 */
export async function testFolder(folder) {
  await ensureBrowser();
  const files = readdirSync(join(root, folder)).filter((name) => name.endsWith(".test.mjs"));
  run(process.execPath, ["--test", "--test-reporter=spec", ...files.map((name) => join(folder, name))], {
    stdio: ["ignore", "inherit", "inherit"],
  });
}
