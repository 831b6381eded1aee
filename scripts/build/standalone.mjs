import { copyFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { build } from "esbuild";
import { root } from "../setup/shell.mjs";
import { GLUE, WASM } from "../setup/wasm.mjs";
import { CJS } from "./bundles.mjs";
import { licenceNotices } from "./notices.mjs";
import { copyRulePages } from "./rule-pages.mjs";

/**
 * Writes scripts that need no node_modules, with the files that they look for beside themselves.
 * @param {string} folder
 * @param {Record<string, string>} entries the source of each script, by its file name
 * @param {string[]} [external]
 */
export async function buildStandalone(folder, entries, external = []) {
  const bundles = Object.entries(entries).map(([name, source]) =>
    build({
      ...CJS,
      // Names are kept, for the stack in a bug report.
      minifyWhitespace: true,
      minifySyntax: true,
      lineLimit: 500,
      absWorkingDir: root,
      entryPoints: [source],
      outfile: join(folder, name),
      bundle: true,
      external,
      alias: { "#glue": `./${GLUE}` },
      // jsonc-parser's `main` is a UMD build, whose `require` calls no bundler can follow.
      mainFields: ["module", "main"],
      logLevel: "warning",
      metafile: true,
    }),
  );
  const inputs = (await Promise.all(bundles)).flatMap(({ metafile }) => Object.keys(metafile.inputs));
  writeFileSync(join(folder, "NOTICES.txt"), licenceNotices(inputs));
  copyFileSync(join(root, WASM.full), join(folder, "ax-check.wasm"));
  copyRulePages(folder);
}
