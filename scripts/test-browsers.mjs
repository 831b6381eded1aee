// `npm run test:browsers`: the main paths in Firefox and WebKit, which are too large a download for `npm test`.

import { join } from "node:path";
import { ensureDependencies } from "./setup/dependencies.mjs";
import { ensureFirefox, ensureWebKit } from "./setup/other-browsers.mjs";
import { buildPlayground } from "./setup/package.mjs";
import { main, root } from "./setup/shell.mjs";
import { testFolder } from "./setup/test-folder.mjs";

const FOLDER = "tests/cross-browser";

await main(async () => {
  ensureFirefox();
  ensureWebKit();
  ensureDependencies(join(root, FOLDER));
  await buildPlayground();
  await testFolder(FOLDER);
});
