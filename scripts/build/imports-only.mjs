// Users bundle the ES modules. Their bundler follows `import`, but not `createRequire`, and its ESM output may have no
// `require` to load Node's own modules with.

import { createRequire, isBuiltin } from "node:module";
import { join } from "node:path";

/** Packages that are copied in. cross-spawn requires Node's own modules, and those calls must become imports too. */
const INLINED = new Set(["cross-spawn"]);

/**
 * Turns each `require` of a package or of Node's own modules into an import.
 * @type {import("esbuild").Plugin}
 */
export const importsOnly = {
  name: "imports-only",
  setup(build) {
    build.onResolve({ filter: /^[\w@]/, namespace: "file" }, ({ path, kind, importer, resolveDir }) => {
      const isInlined = INLINED.has(path) || (/[\\/]node_modules[\\/]/.test(importer) && !isBuiltin(path));
      if (isInlined) return { path: createRequire(join(resolveDir, "index.js")).resolve(path) };
      if (kind !== "require-call") return undefined;
      return { path: isBuiltin(path) ? path.replace(/^(node:)?/, "node:") : path, namespace: "required" };
    });

    // `require` gives the module itself, where an import gives a namespace with the module as its default.
    build.onLoad({ filter: /./, namespace: "required" }, ({ path }) => ({
      contents: `module.exports = require("${path}").default;`,
    }));
    build.onResolve({ filter: /./, namespace: "required" }, ({ path }) => ({ path, namespace: "imported" }));
    build.onLoad({ filter: /./, namespace: "imported" }, ({ path }) => ({
      contents: `export { default } from "${path}";`,
    }));
    build.onResolve({ filter: /./, namespace: "imported" }, ({ path }) => ({ path, external: true }));
  },
};
