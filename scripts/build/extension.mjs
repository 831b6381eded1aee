import { copyFileSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { build } from "esbuild";
import { root } from "../setup/shell.mjs";
import { GLUE, WASM } from "../setup/wasm.mjs";
import { CJS } from "./bundles.mjs";
import { licenceNotices } from "./notices.mjs";
import { copyRulePages } from "./rule-pages.mjs";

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

  const { metafile } = await build({
    ...CJS,
    // Names are kept, for the stack in a bug report.
    minifyWhitespace: true,
    minifySyntax: true,
    lineLimit: 500,
    absWorkingDir: root,
    entryPoints: ["extension.ts", "server.ts"].map((name) => join(source, "src", name)),
    outdir: dist,
    bundle: true,
    external: ["vscode"],
    alias: { "#glue": `./${GLUE}` },
    // jsonc-parser's `main` is a UMD build, whose `require` calls no bundler can follow.
    mainFields: ["module", "main"],
    logLevel: "warning",
    metafile: true,
  });
  writeFileSync(join(dist, "NOTICES.txt"), licenceNotices(Object.keys(metafile.inputs)));
  copyFileSync(join(root, WASM.full), join(dist, "ax-check.wasm"));
  copyRulePages(dist);

  const { version, repository } = manifestOf(root);
  const manifest = { ...manifestOf(source), version, repository, devDependencies: undefined };
  writeFileSync(join(output, "package.json"), JSON.stringify(manifest, null, 2));
  copyFileSync(join(source, "README.md"), join(output, "README.md"));
  copyFileSync(join(root, "LICENSE"), join(output, "LICENSE"));
  return { version };
}
