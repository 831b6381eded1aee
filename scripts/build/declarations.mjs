import { readFileSync, rmSync } from "node:fs";
import { join, posix } from "node:path";
import { root, runInstalled } from "../setup/shell.mjs";
import { writeAtomically } from "./write.mjs";

/** Each declaration file of the exports map, and the module of pkg/ that it stands for. */
const ENTRIES = {
  "index.d.ts": "entries/index",
  "index.d.cts": "entries/index",
  "slim.d.ts": "entries/slim",
  "slim.d.cts": "entries/slim",
  "node.d.ts": "entries/node",
  "node.d.cts": "entries/node",
  "widget.d.ts": "widget/index",
  "react.d.ts": "widget/react",
  "remark.d.ts": "fences/remark",
  "remark.d.cts": "fences/remark",
  "markdown-it.d.ts": "fences/markdown-it",
  "markdown-it.d.cts": "fences/markdown-it",
};

/**
 * The export that is also a module's default, which `export *` leaves out.
 * @type {Record<string, string>}
 */
const DEFAULTS = { "fences/remark": "remarkAxCheck", "fences/markdown-it": "markdownItAxCheck" };

const RELATIVE_IMPORT = /"(\.\.?\/[^"]+)\.ts"/g;

/** Writes the declarations that the entries lead to, and none of the internal ones. */
export function buildDeclarations() {
  const emitted = join(root, "target", "types");
  const shipped = join(root, "dist", "types");
  rmSync(emitted, { recursive: true, force: true });
  runInstalled("typescript/bin/tsc", ["-p", "tsconfig.types.json"]);

  rmSync(shipped, { recursive: true, force: true });
  const modules = new Set(Object.values(ENTRIES));
  for (const module of modules) {
    const text = readFileSync(join(emitted, `${module}.d.ts`), "utf8");
    for (const [, path = ""] of text.matchAll(RELATIVE_IMPORT)) modules.add(posix.join(posix.dirname(module), path));
    writeAtomically(join(shipped, `${module}.d.ts`), text.replace(RELATIVE_IMPORT, '"$1.js"'));
  }
  // Both `import` and `require` may re-export CommonJS, so one copy serves the two.
  writeAtomically(join(shipped, "package.json"), '{ "type": "commonjs" }\n');
  for (const [name, module] of Object.entries(ENTRIES)) {
    const exported = ["*", ...(DEFAULTS[module] ? [`{ ${DEFAULTS[module]} as default }`] : [])];
    const lines = exported.map((what) => `export ${what} from "./types/${module}.js";\n`);
    writeAtomically(join(root, "dist", name), lines.join(""));
  }
}
