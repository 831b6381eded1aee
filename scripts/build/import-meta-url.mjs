// Injected into the CommonJS bundles, which have no `import.meta`.

import { pathToFileURL } from "node:url";

export const importMetaUrl = pathToFileURL(__filename).href;
