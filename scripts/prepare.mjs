// npm runs this for `npm install` in a clone, for `npm pack` and `npm publish`, and for an install from a git URL.

import { buildPackage } from "./setup/package.mjs";
import { main } from "./setup/shell.mjs";

// Before version 11, `npm pack --ignore-scripts` still runs `prepare`.
if (process.env.npm_config_ignore_scripts !== "true") await main(buildPackage);
