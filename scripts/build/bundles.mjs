import { readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { build } from "esbuild";
import { root, say } from "../setup/shell.mjs";
import { GLUE } from "../setup/wasm.mjs";
import { writeAtomically } from "./write.mjs";

/** @typedef {import("esbuild").BuildOptions} BuildOptions */

/** @type {BuildOptions} */
const ESM = { platform: "node", target: "node20", format: "esm", splitting: true };

/** @type {BuildOptions} */
const BROWSER = { platform: "browser", target: "es2022", format: "esm", splitting: true };

/** @type {BuildOptions} */
const CJS = {
  platform: "node",
  target: "node20",
  format: "cjs",
  outExtension: { ".js": ".cjs" },
  define: { "import.meta.url": "importMetaUrl" },
  inject: ["scripts/build/import-meta-url.mjs"],
  // With `require` for `import()`, Node's ES module loader never starts, and Jest needs no flag.
  supported: { "dynamic-import": false },
};

/**
 * CommonJS starts much sooner than split ES modules do, and there too a module behind `import()` runs only when it is
 * needed. Names are kept, for the stack in a bug report.
 * @type {BuildOptions}
 */
const BIN = { ...CJS, minifyWhitespace: true, minifySyntax: true, lineLimit: 500 };

/**
 * Each output's name in dist/, which is flat so that `import.meta.url` finds the WebAssembly from any of them.
 * @type {[name: string, entry: string, options: BuildOptions][]}
 */
const BUNDLES = [
  ["index", "pkg/entries/index.ts", ESM],
  ["index", "pkg/entries/index.ts", CJS],
  ["slim", "pkg/entries/slim.ts", ESM],
  ["slim", "pkg/entries/slim.ts", CJS],
  ["node", "pkg/entries/node.ts", ESM],
  ["node", "pkg/entries/node.ts", CJS],
  ["browser", "pkg/entries/browser.ts", BROWSER],
  ["slim-browser", "pkg/entries/slim-browser.ts", BROWSER],
  ["widget", "pkg/widget/index.ts", { ...BROWSER, splitting: false, minify: true }],
  ["cli", "pkg/cli/main.ts", BIN],
  ["worker", "pkg/cli/worker.ts", ESM],
];

const SHEBANG = "#!/usr/bin/env node\n";

/**
 * @param {string} name
 * @param {string} entry
 * @param {BuildOptions} options
 * @returns {Promise<string[]>} the files written
 */
async function bundle(name, entry, options) {
  const { outputFiles } = await build({
    ...options,
    absWorkingDir: root,
    entryPoints: { [name]: `./${entry}` },
    outdir: "dist",
    chunkNames: "chunk-[hash]",
    bundle: true,
    packages: "external",
    alias: { "#glue": `./${GLUE}` },
    loader: { ".css": "text" },
    logLevel: "warning",
    write: false,
  });
  // The entry comes first in the list, and must not appear before its chunks.
  for (const { path, text } of outputFiles.toReversed()) {
    if (name === "cli") writeAtomically(path, SHEBANG + text.replace(/^#!.*\n/, ""), 0o755);
    else writeAtomically(path, text);
  }
  return outputFiles.map((file) => file.path);
}

/**
 * Builds every bundle that can be built.
 * @returns {Promise<{ written: string[], failed: boolean }>}
 */
export async function buildBundles() {
  const results = await Promise.all(
    BUNDLES.map(([name, entry, options]) =>
      bundle(name, entry, options).catch((error) => {
        // esbuild has printed its own errors.
        if (!Array.isArray(error.errors)) throw error;
        say(`could not bundle ${entry} as ${join("dist", name)} (${options.format})`);
      }),
    ),
  );
  return { written: results.flatMap((paths) => paths ?? []), failed: results.includes(undefined) };
}

/**
 * Removes the scripts of earlier builds, such as chunks whose hash has changed.
 * @param {string[]} written
 */
export function removeOtherBundles(written) {
  for (const name of readdirSync(join(root, "dist"))) {
    const path = join(root, "dist", name);
    if (/\.(c?js|new)$/.test(name) && !written.includes(path)) rmSync(path);
  }
}
