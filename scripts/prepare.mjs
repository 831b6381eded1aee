// npm runs this for `npm install` in a clone, for `npm pack` and `npm publish`, and for an install from a git URL.

import { resolve, sep } from "node:path";
import { buildPackage } from "./setup/package.mjs";
import { main, root } from "./setup/shell.mjs";

const { npm_command: command = "", npm_config_ignore_scripts: ignoreScripts, INIT_CWD: startedIn = "." } = process.env;

// For a git URL, npm runs this twice: for an install inside its own clone, then from the user's project, to pack.
const isInsideClone = (resolve(startedIn) + sep).startsWith(root);
const isForUsers = command === "pack" || command === "publish" || !isInsideClone;

// Before version 11, `npm pack --ignore-scripts` still runs `prepare`.
if (ignoreScripts !== "true") await main(() => buildPackage({ optimise: isForUsers }));
