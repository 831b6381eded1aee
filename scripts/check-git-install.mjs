// Runs the package's tests on an install from this clone's git URL. It builds the last commit from nothing, which
// takes minutes, so `npm test` leaves it out.

import { pathToFileURL } from "node:url";
import { ensureDependencies } from "./setup/dependencies.mjs";
import { main, root, run } from "./setup/shell.mjs";

await main(() => {
  ensureDependencies();
  const env = { ...process.env, AX_CHECK_GIT_URL: `git+${pathToFileURL(root).href.replace(/\/$/, "")}` };
  run(process.execPath, ["--test", "--test-reporter=spec", "tests/node/package.test.mjs"], { env, stdio: "inherit" });
});
