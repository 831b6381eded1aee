import { isObject, type JsonObject, member } from "../json.ts";

export function serversUnder(config: unknown, ...keys: string[]): JsonObject {
  const lists = keys.map((key) => member(config, key));
  return Object.fromEntries(lists.filter(isObject).flatMap((list) => Object.entries(list)));
}

export function keyedServers(config: unknown): JsonObject {
  return serversUnder(config, "servers", "mcpServers");
}

/** Copilot and plugins may leave the root key out. */
export function topLevelServers(config: unknown): JsonObject {
  if (!isObject(config) || isObject(config.servers) || isObject(config.mcpServers)) return {};
  const isServer = (value: unknown) => (member(value, "command") ?? member(value, "url")) !== undefined;
  return Object.fromEntries(Object.entries(config).filter(([, value]) => isServer(value)));
}
