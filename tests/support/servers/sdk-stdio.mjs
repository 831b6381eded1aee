// The SDK-built server on stdio. With the argument "modern" it refuses the legacy handshake.

import { serveStdio } from "@modelcontextprotocol/server/stdio";
import { createParcelServer } from "./parcels.mjs";

serveStdio(() => createParcelServer(), { legacy: process.argv[2] === "modern" ? "reject" : "serve" });
