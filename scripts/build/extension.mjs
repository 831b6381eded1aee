import { copyFileSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { root } from "../setup/shell.mjs";
import { buildStandalone } from "./standalone.mjs";

/** @param {string} folder */
const manifestOf = (folder) => JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));

/**
 * Writes all that the VS Code extension holds. It has no node_modules, so every dependency is bundled.
 * @param {string} source the extension's folder in the repository
 * @param {string} output
 * @returns {Promise<{ version: string }>}
 */
export async function buildExtension(source, output) {
  const dist = join(output, "dist");
  rmSync(output, { recursive: true, force: true });
  mkdirSync(dist, { recursive: true });

  const entries = { "extension.cjs": join(source, "src/extension.ts"), "server.cjs": join(source, "src/server.ts") };
  await buildStandalone(dist, entries, ["vscode"]);

  const { version, repository } = manifestOf(root);
  const manifest = { ...manifestOf(source), version, repository, devDependencies: undefined };
  writeFileSync(join(output, "package.json"), JSON.stringify(manifest, null, 2));
  copyFileSync(join(source, "README.md"), join(output, "README.md"));
  copyFileSync(join(root, "LICENSE"), join(output, "LICENSE"));
  return { version };
}
