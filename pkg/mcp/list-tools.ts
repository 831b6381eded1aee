import type { Server } from "../core/types.ts";

export { ListError, type ListErrorCode } from "./errors.ts";

export interface ListToolsOptions {
  /** Sent to the URL's origin and to no other. */
  headers?: Record<string, string>;
  /** The catalogue's name. Default: the server's own. */
  name?: string;
  /** For the whole listing, every page included. Default 30,000. */
  timeoutMs?: number;
  signal?: AbortSignal;
}

export async function listTools(_url: string | URL, _options: ListToolsOptions = {}): Promise<Server> {
  throw new Error("listTools is not written yet");
}
