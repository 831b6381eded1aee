// `npm run test:windows`: the command in Node for Windows, under Wine, which is too large a download for `npm test`.

import { buildPackage } from "./setup/package.mjs";
import { main } from "./setup/shell.mjs";
import { runTests } from "./setup/test-folder.mjs";
import { ensureWine } from "./setup/wine.mjs";

await main(async () => {
  ensureWine();
  await buildPackage({ quickly: true });
  runTests("tests/windows");
});
