import { readdirSync, rmSync } from "node:fs";
import { basename, join } from "node:path";
import { build } from "esbuild";
import { root, say } from "../setup/shell.mjs";
import { GLUE } from "../setup/wasm.mjs";
import { importsOnly } from "./imports-only.mjs";
import { licenceNotices } from "./notices.mjs";
import { writeAtomically } from "./write.mjs";

/** @typedef {import("esbuild").BuildOptions} BuildOptions */

/** @type {BuildOptions} */
const ESM = { platform: "node", target: "node20", format: "esm", splitting: true, plugins: [importsOnly] };

/** @type {BuildOptions} */
const BROWSER = { platform: "browser", target: "es2022", format: "esm", splitting: true };

/** @type {BuildOptions} */
export const CJS = {
  platform: "node",
  target: "node20",
  format: "cjs",
  outExtension: { ".js": ".cjs" },
  define: { "import.meta.url": "importMetaUrl" },
  inject: ["scripts/build/import-meta-url.mjs"],
  // With `require` for `import()`, Node's ES module loader never starts, and Jest needs no flag.
  supported: { "dynamic-import": false },
};

const FENCE_PLUGINS = { remark: "pkg/fences/remark.ts", "markdown-it": "pkg/fences/markdown-it.ts" };

/**
 * Each output's name in dist/, which is flat so that `import.meta.url` finds the WebAssembly from any of them.
 * Entries of one row share their modules, so that one `init` serves all the entries that a user bundles.
 * @type {[entries: Record<string, string>, options: BuildOptions][]}
 */
const BUNDLES = [
  [{ index: "pkg/entries/index.ts", slim: "pkg/entries/slim.ts", node: "pkg/entries/node.ts" }, ESM],
  [{ index: "pkg/entries/index.ts" }, CJS],
  [{ slim: "pkg/entries/slim.ts" }, CJS],
  [{ node: "pkg/entries/node.ts" }, CJS],
  [{ browser: "pkg/entries/browser.ts" }, BROWSER],
  [{ "slim-browser": "pkg/entries/slim-browser.ts" }, BROWSER],
  [{ widget: "pkg/widget/index.ts" }, { ...BROWSER, splitting: false, minify: true }],
  [FENCE_PLUGINS, { ...ESM, splitting: false }],
  // These import none of Node's modules. They need their own place only for `createRequire`, which takes a path too.
  [FENCE_PLUGINS, { ...CJS, inject: [], define: { "import.meta.url": "__filename" } }],
  [{ worker: "pkg/cli/worker.ts" }, ESM],
];

/** @param {{ path: string }} file */
const isChunk = ({ path }) => basename(path).startsWith("chunk-");

/**
 * @param {Record<string, string>} entries
 * @param {BuildOptions} options
 * @returns {Promise<{ written: string[], inputs: string[] }>}
 */
async function bundle(entries, options) {
  const { outputFiles, metafile } = await build({
    ...options,
    absWorkingDir: root,
    entryPoints: Object.entries(entries).map(([out, entry]) => ({ out, in: `./${entry}` })),
    outdir: "dist",
    chunkNames: "chunk-[hash]",
    bundle: true,
    packages: "external",
    alias: { "#glue": `./${GLUE}` },
    loader: { ".css": "text" },
    logLevel: "warning",
    metafile: true,
    write: false,
  });
  // An entry must not appear before its chunks.
  for (const { path, text } of outputFiles.toSorted((a, b) => Number(isChunk(b)) - Number(isChunk(a)))) {
    writeAtomically(path, text);
  }
  return { written: outputFiles.map((file) => file.path), inputs: Object.keys(metafile.inputs) };
}

/**
 * Builds every bundle of the library that can be built.
 * @returns {Promise<{ written: string[], failed: boolean }>}
 */
export async function buildBundles() {
  const results = await Promise.all(
    BUNDLES.map(([entries, options]) =>
      bundle(entries, options).catch((error) => {
        // esbuild has printed its own errors.
        if (!Array.isArray(error.errors)) throw error;
        say(`could not bundle ${Object.values(entries).join(", ")} (${options.format})`);
      }),
    ),
  );
  const built = results.filter((result) => result !== undefined);
  writeAtomically(join(root, "dist", "NOTICES.txt"), licenceNotices(built.flatMap(({ inputs }) => inputs)));
  return { written: built.flatMap(({ written }) => written), failed: built.length < results.length };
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
