// The command line, in pieces: V8 reads all of a script before it runs any, and most of the command is not for a plain
// check. CommonJS starts much sooner than ES modules do, and esbuild cannot split it, so rolldown makes this bundle.

import { join } from "node:path";
import { build } from "rolldown";
import { root } from "../setup/shell.mjs";
import { GLUE } from "../setup/wasm.mjs";
import { writeAtomically } from "./write.mjs";

/** These and their imports are one piece, since each further file takes time to find and load. */
const OF_A_PLAIN_CHECK = /cli[\\/](?:commands[\\/]check|invocation|failure)\.ts$/;

/** @param {string} id */
const isPackage = (id) => /^(?:node:|@?[a-z][\w.-]*(?:\/|$))/.test(id);

/** @returns {Promise<string[]>} the files that it wrote */
export async function buildCommand() {
  const { output } = await build({
    cwd: root,
    input: { cli: "./pkg/cli/main.ts", "overview-thread": "./pkg/cli/overview/thread.ts" },
    platform: "node",
    transform: {
      target: "node20",
      define: { "import.meta.url": "importMetaUrl" },
      inject: { importMetaUrl: [join(root, "scripts/build/import-meta-url.mjs"), "importMetaUrl"] },
    },
    external: isPackage,
    resolve: { alias: { "#glue": join(root, GLUE) } },
    write: false,
    output: {
      format: "cjs",
      entryFileNames: "[name].cjs",
      chunkFileNames: "chunk-[name]-[hash].cjs",
      codeSplitting: { groups: [{ name: "check", test: OF_A_PLAIN_CHECK }] },
      // With `require` for `import()`, Node's ES module loader never starts.
      dynamicImportInCjs: false,
      // Names are kept, for the stack in a bug report.
      minify: { mangle: false, compress: false },
    },
  });
  // The entry must not appear before its chunks.
  const chunks = output
    .filter((file) => file.type === "chunk")
    .toSorted((a, b) => Number(a.isEntry) - Number(b.isEntry));
  return chunks.map(({ fileName, code, name }) => {
    const path = join(root, "dist", fileName);
    if (name === "cli") writeAtomically(path, `#!/usr/bin/env node\n${code}`, 0o755);
    else writeAtomically(path, code);
    return path;
  });
}
