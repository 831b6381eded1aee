import { readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import util from "node:util";
import { slimEngine } from "../core/node-engine.ts";
import { createHostSupport } from "../core/operations.ts";
import { UserError } from "../project/errors.ts";
import { expandVariables } from "./config-variables.ts";
import { type Connection, isHeaderName, isHeaderValue, parseHttpUrl } from "./connection.ts";
import { isObject, type JsonObject, member, textOf } from "./json.ts";

/** The first that has the name wins. */
const CONFIG_FILES = [".mcp.json", ".vscode/mcp.json", ".cursor/mcp.json"];

function readConfig(root: string, path: string): unknown {
  let content: Uint8Array;
  try {
    content = readFileSync(join(root, path));
  } catch (error) {
    const code = member(error, "code");
    if (code === "ENOENT" || code === "ENOTDIR") return undefined;
    throw new UserError(`${path} could not be read (${String(code)}).`);
  }
  try {
    return createHostSupport(slimEngine).parseJson({ path, content });
  } catch (error) {
    if (!(error instanceof TypeError)) throw error;
    throw new UserError(error.message.includes(path) ? error.message : `${path}: ${error.message}`);
  }
}

function serversIn(config: unknown): JsonObject {
  const lists = [member(config, "servers"), member(config, "mcpServers")];
  return Object.fromEntries(lists.filter(isObject).flatMap((list) => Object.entries(list)));
}

function inputDefaultsIn(config: unknown): Map<string, string> {
  const inputs = [member(config, "inputs")].flat().filter(isObject);
  return new Map(inputs.flatMap(({ id, default: value }) => (typeof value === "string" ? [[String(id), value]] : [])));
}

function readEnvFile(path: string, where: string): Record<string, string> {
  if (!util.parseEnv) throw new UserError(`${where} has an envFile, which needs Node 20.12 or later.`);
  try {
    return util.parseEnv(readFileSync(path, "utf8")) as Record<string, string>;
  } catch (error) {
    throw new UserError(`${where} has an envFile that could not be read (${String(member(error, "code"))}): ${path}`);
  }
}

function toConnection(entry: unknown, config: unknown, root: string, where: string): Connection {
  const context = { root, env: process.env, inputDefaults: inputDefaultsIn(config), where };
  const text = (value: unknown, field: string): string => {
    if (typeof value === "object") throw new UserError(`${where} has something other than text in "${field}".`);
    return expandVariables(String(value), context);
  };
  const table = (field: string): Record<string, string> => {
    const value = member(entry, field) ?? {};
    if (!isObject(value)) throw new UserError(`${where} needs an object for "${field}".`);
    const given = Object.entries(value).filter(([, item]) => item !== null);
    return Object.fromEntries(given.map(([key, item]) => [key, text(item, field)]));
  };
  const [type, command, url, cwd, envFile] = ["type", "command", "url", "cwd", "envFile"].map((field) =>
    textOf(member(entry, field)),
  );

  if (url && (!command || (type && type !== "stdio"))) {
    const connection = { url: text(url, "url"), headers: table("headers") };
    if (!parseHttpUrl(connection.url))
      throw new UserError(`${where} needs a "url" that starts with http:// or https://.`);
    if (!Object.entries(connection.headers).every(([name, value]) => isHeaderName(name) && isHeaderValue(value))) {
      throw new UserError(`${where} has a header with a character that HTTP refuses.`);
    }
    return connection;
  }
  if (!command) throw new UserError(`${where} has neither a "command" nor a "url".`);
  const args = member(entry, "args") ?? [];
  if (!Array.isArray(args)) throw new UserError(`${where} needs an array for "args".`);
  return {
    command: text(command, "command"),
    args: args.map((argument) => text(argument, "args")),
    env: { ...(envFile && readEnvFile(resolve(root, text(envFile, "envFile")), where)), ...table("env") },
    cwd: resolve(root, text(cwd ?? ".", "cwd")),
  };
}

/** The connection that the project's own MCP config gives a server. It starts nothing. */
export function configuredServer(root: string, name: string): Connection {
  const known = new Set<string>();
  for (const path of CONFIG_FILES) {
    const config = readConfig(root, path);
    const servers = serversIn(config);
    if (Object.hasOwn(servers, name)) {
      return { name, ...toConnection(servers[name], config, root, `The server "${name}" in ${path}`) };
    }
    for (const key of Object.keys(servers)) known.add(key);
  }
  const next = known.size > 0 ? `They have: ${[...known].join(", ")}.` : "Use --mcp URL or --stdio COMMAND instead.";
  throw new UserError(`There is no server "${name}" in ${CONFIG_FILES.join(", ")}. ${next}`);
}
