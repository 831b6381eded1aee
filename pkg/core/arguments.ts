import type { SurfaceFile } from "./engine.ts";
import type { Server } from "./types.ts";

const ROLES: readonly unknown[] = [undefined, "named", "found", "context"];

function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** True across realms too: a test runner's sandbox has its own Uint8Array. */
function isBytes(value: unknown): value is Uint8Array {
  return Object.prototype.toString.call(value) === "[object Uint8Array]";
}

export function assertObject(value: unknown, name: string): void {
  if (!isObject(value)) throw new TypeError(`${name} must be an object`);
}

export function assertFiles(files: unknown): asserts files is readonly SurfaceFile[] {
  if (!Array.isArray(files)) throw new TypeError("files must be an array of { path, content }");
  for (const [index, file] of files.entries()) {
    const name = `files[${index}]`;
    if (!isObject(file)) throw new TypeError(`${name} must be an object with a path and content`);
    if (typeof file.path !== "string" || !file.path) throw new TypeError(`${name}.path must be a non-empty string`);
    if (typeof file.content !== "string" && !isBytes(file.content)) {
      throw new TypeError(`${name}.content must be a string or a Uint8Array`);
    }
    if (!ROLES.includes(file.role)) throw new TypeError(`${name}.role must be "named", "found" or "context"`);
  }
}

/** JSON that Rust can read: a lone surrogate becomes U+FFFD, in an escape of the same length. */
export function toJson(value: unknown, indent?: number): string {
  const json = JSON.stringify(value, null, indent);
  if (!json.includes("\\ud")) return json;
  return json.replace(/\\\\|\\ud[89a-f][0-9a-f]{2}/g, (escape) => (escape.length === 2 ? escape : "\\ufffd"));
}

/** An object's JSON, with more members whose values are JSON already. */
function withMembers(object: object, members: Record<string, string | undefined>): string {
  const parts = Object.entries(members).flatMap(([key, json]) => (json === undefined ? [] : `"${key}":${json}`));
  return `{${[toJson(object).slice(1, -1), ...parts].filter(Boolean).join(",")}}`;
}

/** Deeper than the core reads: stands in for a list too deep to serialise, so that it is a finding too. */
const TOO_DEEP = "[".repeat(1000) + "]".repeat(1000);

/** Findings on a served list have their ranges in this text. */
function listJson(list: unknown, name: string): string | undefined {
  if (list === undefined) return undefined;
  if (!Array.isArray(list)) throw new TypeError(`${name} must be an array`);
  try {
    return toJson(list, 2);
  } catch (error) {
    if (error instanceof RangeError) return TOO_DEEP;
    throw new TypeError(`${name} must be JSON data`, { cause: error });
  }
}

export function serverJson(server: Server, name: string): string {
  assertObject(server, name);
  const { tools, prompts, ...rest } = server;
  return withMembers(rest, { tools: listJson(tools, `${name}.tools`), prompts: listJson(prompts, `${name}.prompts`) });
}

function toolName(tool: unknown): unknown {
  return isObject(tool) ? tool.name : undefined;
}

/** Lists given one name share the path `mcp:NAME`, so they become one list. */
export function mergeServers(servers: readonly Server[]): Server[] {
  const merged: Server[] = [];
  for (const server of servers) {
    const index = merged.findIndex((earlier) => Array.isArray(earlier?.tools) && earlier.name === server?.name);
    const earlier = merged[index];
    if (!earlier?.tools || !Array.isArray(server.tools)) {
      merged.push(server);
      continue;
    }
    const known = new Set(earlier.tools.map(toolName).filter(Boolean));
    merged[index] = {
      ...server,
      ...earlier,
      tools: [...earlier.tools, ...server.tools.filter((tool) => !known.has(toolName(tool)))],
      ...(server.complete === false && { complete: false }),
    };
  }
  return merged;
}

function serversJson(servers: readonly Server[] | undefined, name: string): string | undefined {
  if (servers === undefined) return undefined;
  if (!Array.isArray(servers)) throw new TypeError(`${name} must be an array`);
  return `[${mergeServers(servers).map((server, index) => serverJson(server, `${name}[${index}]`))}]`;
}

export function optionsJson(options: { servers?: Server[]; snapshots?: Server[] }): string {
  assertObject(options, "options");
  const { servers, snapshots, ...rest } = options;
  return withMembers(rest, {
    servers: serversJson(servers, "options.servers"),
    snapshots: serversJson(snapshots, "options.snapshots"),
  });
}
