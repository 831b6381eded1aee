import type { Server } from "../core/types.ts";
import { UserError } from "../project/errors.ts";
import { type Connection, parseHttpUrl } from "./connection.ts";
import { ListError } from "./errors.ts";
import { listTools } from "./list-tools.ts";
import { listServer } from "./listing.ts";
import { StdioLink } from "./stdio-link.ts";

/** Lists a server over HTTP or stdio. A server that fails is a UserError, and no process is left either way. */
export async function fetchServer(connection: Connection, { timeoutMs }: { timeoutMs?: number } = {}): Promise<Server> {
  try {
    if (!("url" in connection)) {
      return await listServer(connection, (watch) => new StdioLink(connection, watch), { timeoutMs });
    }
    const { url, headers, name } = connection;
    if (parseHttpUrl(url)) return await listTools(url, { headers, name, timeoutMs });
    throw new UserError("A server's URL must start with http:// or https://. For a command, use --stdio.");
  } catch (error) {
    throw error instanceof ListError ? new UserError(error.message, { cause: error }) : error;
  }
}
