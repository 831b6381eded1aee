import { randomUUID } from "node:crypto";
import { createMcpHandler, WebStandardStreamableHTTPServerTransport } from "@modelcontextprotocol/server";
import { listen, relay } from "./http.mjs";
import { createParcelServer } from "./parcels.mjs";

export { PARCEL_TOOLS } from "./parcels.mjs";

/** One transport a session, as servers of the revisions up to 2025-11-25 keep them. */
function legacyHandler(create, replies) {
  const sessions = new Map();
  return async (request) => {
    let transport = sessions.get(request.headers.get("mcp-session-id"));
    if (!transport) {
      transport = new WebStandardStreamableHTTPServerTransport({
        sessionIdGenerator: randomUUID,
        enableJsonResponse: replies === "json",
        onsessioninitialized: (id) => sessions.set(id, transport),
      });
      await create().connect(transport);
    }
    return transport.handleRequest(request);
  };
}

function modernHandler(create, replies, legacy) {
  const logger = { debug() {}, info() {}, warn() {}, error() {} };
  const handler = createMcpHandler(create, { legacy, responseMode: replies, logger });
  return (request) => handler.fetch(request);
}

/**
 * Starts an MCP server built on the official SDK, on loopback. Resolves to `{ url, origin, requests, close }`.
 *
 * - `era`: "legacy", "modern" or "both"
 * - `replies`: "json" or "sse"
 * - `cors`: true lets any page in; a list allows only those request headers
 * - `exposed`: the headers of a reply that a page may read
 * - `token`: answer 401 unless `Authorization` is `Bearer <token>`
 * - `name`, `instructions`, `tools`, `prompts`: what it serves
 */
export function startSdkServer({
  era = "both",
  replies = "json",
  cors = false,
  exposed = ["Mcp-Session-Id", "WWW-Authenticate"],
  token,
  ...served
} = {}) {
  const create = () => createParcelServer(served);
  const handle =
    era === "legacy"
      ? legacyHandler(create, replies)
      : modernHandler(create, replies, era === "modern" ? "reject" : "stateless");

  return listen((request, response) => {
    if (cors) {
      const allowed = cors === true ? request.headers["access-control-request-headers"] : cors.join(", ");
      response.setHeader("Access-Control-Allow-Origin", "*");
      response.setHeader("Access-Control-Allow-Methods", "GET, POST, DELETE");
      response.setHeader("Access-Control-Allow-Headers", allowed ?? "");
      response.setHeader("Access-Control-Expose-Headers", exposed.join(", "));
      if (request.method === "OPTIONS") return response.writeHead(204).end();
    }
    if (token && request.headers.authorization !== `Bearer ${token}`) {
      const metadata = `http://${request.headers.host}/.well-known/oauth-protected-resource`;
      return response.writeHead(401, { "WWW-Authenticate": `Bearer resource_metadata="${metadata}"` }).end();
    }
    return relay(request, response, handle);
  });
}
