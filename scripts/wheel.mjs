// `npm run wheel`: packs the command for Python, and prints the file's path.

import { buildPackage } from "./setup/package.mjs";
import { main, root, say } from "./setup/shell.mjs";

await main(async () => {
  await buildPackage();
  say("packing the wheel");
  // Imported late: on a fresh clone, esbuild has only just been installed.
  const { buildWheel } = await import("./build/wheel.mjs");
  console.log(await buildWheel(root));
});
