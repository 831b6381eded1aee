import type { Server } from "../core/types.ts";
import type { Connection } from "./connection.ts";

/** Lists a server over HTTP or stdio. Every failure is a UserError. */
export async function fetchServer(_connection: Connection, _options: { timeoutMs?: number } = {}): Promise<Server> {
  throw new Error("fetchServer is not written yet");
}
