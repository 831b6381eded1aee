import { copyFileSync, cpSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { ensurePython } from "../setup/python.mjs";
import { root, run } from "../setup/shell.mjs";
import { buildStandalone } from "./standalone.mjs";

/** @param {string} project */
async function writeProject(project) {
  cpSync(join(root, "python"), project, { recursive: true });
  copyFileSync(join(root, "LICENSE"), join(project, "LICENSE"));
  const dist = join(project, "src", "ax_check", "dist");
  await buildStandalone(dist, {
    "cli.cjs": "./pkg/cli/main.ts",
    "worker.js": "./pkg/cli/worker.ts",
    "overview-thread.cjs": "./pkg/cli/overview/thread.ts",
  });
  const { version } = JSON.parse(readFileSync(join(root, "package.json"), "utf8"));
  // Without the type, a package.json above the virtual environment would say what worker.js is.
  writeFileSync(join(dist, "package.json"), JSON.stringify({ version, type: "commonjs" }, null, 2));
}

/**
 * Packs the command for Python, with the WebAssembly that is in dist/.
 * @param {string} destination a folder
 * @returns {Promise<string>} the path of the wheel
 */
export async function buildWheel(destination) {
  const scratch = mkdtempSync(join(tmpdir(), "ax-check-wheel-"));
  try {
    const [project, built] = [join(scratch, "project"), join(scratch, "built")];
    await writeProject(project);
    run(ensurePython(), ["-m", "pip", "wheel", "--quiet", "--no-deps", "--wheel-dir", built, project]);
    const [name = ""] = readdirSync(built);
    copyFileSync(join(built, name), join(destination, name));
    return join(destination, name);
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}
