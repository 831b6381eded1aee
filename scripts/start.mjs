// `npm start -- ARGS`: builds what is stale, then runs the command line.

import { createRequire } from "node:module";
import { buildPackage } from "./setup/package.mjs";
import { main } from "./setup/shell.mjs";

await main(() => buildPackage({ quickly: true }));
// npm moved to the project's root; the user's paths are relative to where they were.
process.chdir(process.env.INIT_CWD ?? ".");
// In this process, so that the streams, signals and exit code are the command's own.
createRequire(import.meta.url)("../dist/cli.cjs");
