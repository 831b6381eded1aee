// `npm run playground`: builds the playground and serves it on this machine only.

import { join } from "node:path";
import { buildPlayground } from "./setup/package.mjs";
import { main, root } from "./setup/shell.mjs";

await main(async () => {
  await buildPlayground();
  const { preview } = await import("vite");
  const server = await preview({ configFile: join(root, "www/vite.config.ts") });
  server.printUrls();
});
