import type { Server } from "ax-check";
import { addOwnFiles } from "./add-files.ts";

/** Keeps a listed server as a file, so that its findings land in an editor. */
export function addServer({ name, tools, prompts, instructions, origin, observedAt, complete }: Server): void {
  const path = `${name.replace(/[^\p{L}\p{N}_-]+/gu, "-").slice(0, 60) || "server"}.tools.json`;
  const catalogue = { tools, prompts: prompts?.length ? prompts : undefined, instructions };
  const content = `${JSON.stringify(catalogue, null, 2)}\n`;
  addOwnFiles([{ path, content, server: { name, origin, observedAt, complete } }], name);
}

function shellQuote(text: string): string {
  return /^[\w:/.@%+=-]+$/.test(text) ? text : `'${text.replaceAll("'", `'\\''`)}'`;
}

/** The header's value stays off the screen: the command reads it from the environment. */
export function snapshotCommand(url: string, headerName?: string): string {
  const header = headerName ? ` --header ${shellQuote(`${headerName}: \${MCP_HEADER}`)}` : "";
  return `npx ax-check snapshot --mcp ${shellQuote(url)}${header}`;
}
