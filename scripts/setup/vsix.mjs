import { join } from "node:path";
import { ensureDependencies } from "./dependencies.mjs";
import { buildPackage } from "./package.mjs";
import { root, run, say } from "./shell.mjs";

const EXTENSION = join(root, "editors", "vscode");

/**
 * Builds and packs the VS Code extension, starting from as little as a clone.
 * @returns {Promise<string>} the path of the .vsix file
 */
export async function packExtension() {
  await buildPackage();
  // The packer is large, so it stays out of the root's install.
  ensureDependencies(EXTENSION);

  say("packing the VS Code extension");
  // Imported late: on a fresh clone, esbuild has only just been installed.
  const { buildExtension } = await import("../build/extension.mjs");
  const contents = join(root, "target", "vscode");
  const { version } = await buildExtension(EXTENSION, contents);
  const vsix = join(root, `ax-check-${version}.vsix`);
  const vsce = join(EXTENSION, "node_modules", "@vscode", "vsce", "vsce");
  const flags = ["--no-dependencies", "--allow-missing-repository", "--out", vsix];
  run(process.execPath, [vsce, "package", ...flags], { cwd: contents });
  return vsix;
}
