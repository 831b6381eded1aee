import { startServer } from "../../../pkg/lsp/server.ts";

startServer();
