// Why a server could not be listed, and what someone who has only this page can do about it.

import type { Lack, ListError } from "ax-check";
import { isHeaderName, isHeaderValue } from "../../../pkg/mcp/connection.ts";
import { messageOf } from "../format.ts";

export interface Problem {
  text: string;
  /** What to run instead, where a page cannot do the job. */
  command?: string;
}

const CURES: Partial<Record<Lack, string>> = {
  credentials: "Enter `Bearer` and your token as the value of the header `Authorization`.",
  "sign-in": "The server uses OAuth, and this page cannot sign in.",
  time: "This page waits no longer than that.",
};

const MCP_HEADERS = ["Content-Type", "Mcp-Protocol-Version", "Mcp-Session-Id", "Mcp-Method"];

function unreachable(headerName: string): string {
  return [
    "Nothing answered at that address. Check that the server is running, and that it allows requests from this page " +
      "(CORS). A browser does not tell which is wrong. The server must answer `OPTIONS`, and send:",
    `\`Access-Control-Allow-Origin: ${location.origin}\``,
    `\`Access-Control-Allow-Headers: ${[...MCP_HEADERS, headerName].filter(Boolean).join(", ")}\``,
    "`Access-Control-Expose-Headers: Mcp-Session-Id`",
  ].join("\n");
}

export function faultInHeader(name: string, value: string): Problem | undefined {
  if (!isHeaderName(name)) return { text: "A header’s name is one word, such as `Authorization`, with no colon." };
  return isHeaderValue(value)
    ? undefined
    : { text: "The header’s value has a character that HTTP refuses. Copy it again." };
}

export function toProblem(error: unknown, command: string, headerName: string): Problem {
  const { code, lacks = [] } = error as Partial<ListError>;
  if (code === "unreachable") return { text: unreachable(headerName), command };
  const text = [messageOf(error), ...lacks.flatMap((lack) => CURES[lack] ?? [])].join("\n");
  if (lacks.includes("exposed-session")) return { text, command };
  return lacks.includes("sign-in") && !lacks.includes("scheme") ? { text, command: `${command} --login` } : { text };
}
