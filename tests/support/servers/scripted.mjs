// Hand-written servers, for the replies that the SDK would refuse to send.

import { json } from "node:stream/consumers";
import { listen } from "./http.mjs";

export const tool = (name, description = `Does the work of ${name} for a depot.`) => ({
  name,
  description,
  inputSchema: { type: "object" },
});

export const GREETING = {
  protocolVersion: "2025-06-18",
  capabilities: { tools: {} },
  serverInfo: { name: "scripted", version: "1.0.0" },
};

export class RpcError extends Error {
  constructor(code, message) {
    super(message);
    this.code = code;
  }
}

const HANDSHAKES = {
  legacy: { initialize: () => GREETING },
  modern: {
    "server/discover": () => ({
      supportedVersions: ["2026-07-28"],
      capabilities: { tools: {} },
      _meta: { "io.modelcontextprotocol/serverInfo": GREETING.serverInfo },
    }),
  },
};

/** The reply to a request, from `methods`: each takes the params and returns a result or throws an RpcError. */
export async function answer({ id, method, params }, methods, era = "legacy") {
  try {
    const handle = methods[method] ?? HANDSHAKES[era][method];
    if (!handle) throw new RpcError(-32601, "Method not found");
    return { jsonrpc: "2.0", id, result: await handle(params) };
  } catch ({ code, message }) {
    return { jsonrpc: "2.0", id, error: { code, message } };
  }
}

const event = (message) => `event: message\ndata: ${JSON.stringify(message)}\n\n`;

/** A node:http handler for Streamable HTTP. */
export function streamable(methods, { era, replies = "json" } = {}) {
  return async (request, response) => {
    if (request.method !== "POST") return response.writeHead(405).end();
    const message = await json(request);
    if (message.id === undefined || !message.method) return response.writeHead(202).end();
    const reply = await answer(message, methods, era);
    if (replies === "json") {
      return response.writeHead(200, { "Content-Type": "application/json" }).end(JSON.stringify(reply));
    }
    const notice = event({ jsonrpc: "2.0", method: "notifications/message", params: { level: "info", data: "hi" } });
    return response
      .writeHead(200, { "Content-Type": "text/event-stream" })
      .end(`: ok\n\ndata:\n\n${notice}${event(reply)}`);
  };
}

export function startScripted(methods, options) {
  return listen(streamable(methods, options));
}

/** The HTTP+SSE transport of 2024-11-05, at the returned `url`. */
export function startOldTransport(methods, { endpoint = "/messages?session=1" } = {}) {
  let stream;
  return listen(async (request, response) => {
    if (request.method === "GET") {
      stream = response.writeHead(200, { "Content-Type": "text/event-stream" });
      return stream.write(`event: endpoint\ndata: ${endpoint}\n\n`);
    }
    if (!request.url.startsWith("/messages")) return response.writeHead(405).end();
    const message = await json(request);
    response.writeHead(202).end();
    if (message.method === "tools/list" && !methods["tools/list"]) return stream.end();
    return message.id !== undefined && stream.write(event(await answer(message, methods)));
  });
}
