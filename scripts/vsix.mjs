// `npm run vsix`: packs the VS Code extension, and prints the file's path.

import { main } from "./setup/shell.mjs";
import { packExtension } from "./setup/vsix.mjs";

await main(async () => console.log(await packExtension()));
