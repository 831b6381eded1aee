// `npm run build`: the package in dist/, and the playground in www/dist.

import { buildPlayground } from "./setup/package.mjs";
import { main } from "./setup/shell.mjs";

await main(buildPlayground);
