import type { Server } from "../core/types.ts";
import { isHeaderName, isHeaderValue, parseHttpUrl } from "./connection.ts";
import { HttpLink } from "./http-link.ts";
import { isObject } from "./json.ts";
import { listServer } from "./listing.ts";

export { type Lack, ListError, type ListErrorCode } from "./errors.ts";

export interface ListToolsOptions {
  /** Sent to the URL's origin and to no other. */
  headers?: Record<string, string>;
  /** The catalogue's name. Default: the server's own. */
  name?: string;
  /** For the whole listing, every page included. Default 30,000. */
  timeoutMs?: number;
  /** Stops the listing, which then rejects with the signal's reason. */
  signal?: AbortSignal;
}

function assertHeaders(headers: unknown): void {
  if (!isObject(headers) || Symbol.iterator in headers) {
    throw new TypeError("options.headers must be a plain object of names and values");
  }
  for (const [name, value] of Object.entries(headers)) {
    if (!isHeaderName(name)) throw new TypeError("options.headers has a name that HTTP does not allow");
    if (typeof value !== "string" || !isHeaderValue(value)) {
      throw new TypeError(`options.headers["${name}"] must be one line of Latin-1 text`);
    }
  }
}

function assertOptions(options: unknown): void {
  if (!isObject(options)) throw new TypeError("options must be an object");
  const { headers, name, timeoutMs, signal } = options;
  if (headers !== undefined) assertHeaders(headers);
  if (name !== undefined && (typeof name !== "string" || name === "")) {
    throw new TypeError("options.name must be a non-empty string");
  }
  if (timeoutMs !== undefined && !(typeof timeoutMs === "number" && timeoutMs > 0)) {
    throw new TypeError("options.timeoutMs must be a number above 0");
  }
  if (signal !== undefined && !(isObject(signal) && typeof signal.addEventListener === "function")) {
    throw new TypeError("options.signal must be an AbortSignal");
  }
}

/**
 * Lists the tools and prompts of an MCP server over HTTP, as it serves them, malformed ones too. It calls no tool.
 * A server that cannot be listed gives a ListError, whose `code` says why.
 */
export async function listTools(url: string | URL, options: ListToolsOptions = {}): Promise<Server> {
  const address = typeof url === "string" || url instanceof URL ? parseHttpUrl(String(url)) : undefined;
  if (!address) throw new TypeError("url must be an http:// or https:// URL");
  assertOptions(options);
  const connection = { url: address.href, headers: options.headers, name: options.name };
  return listServer(connection, (watch) => new HttpLink(connection, watch), options);
}
