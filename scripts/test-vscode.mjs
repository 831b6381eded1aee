// `npm run test:vscode`: the packed extension in code-server, which is too large a download for `npm test`.

import { ensureCodeServer } from "./setup/editors.mjs";
import { main } from "./setup/shell.mjs";
import { testFolder } from "./setup/test-folder.mjs";
import { packExtension } from "./setup/vsix.mjs";

await main(async () => {
  process.env.CODE_SERVER = ensureCodeServer();
  process.env.AX_CHECK_VSIX = await packExtension();
  await testFolder("tests/vscode");
});
