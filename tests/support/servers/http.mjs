import { once } from "node:events";
import { createServer } from "node:http";
import { Readable } from "node:stream";

/**
 * Serves `handler(request, response)` on a free loopback port.
 * `requests` records what arrived, and `close` ends open streams too.
 */
export async function listen(handler) {
  const requests = [];
  const server = createServer((request, response) => {
    requests.push({ method: request.method, url: request.url, headers: request.headers });
    handler(request, response);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const origin = `http://127.0.0.1:${server.address().port}`;
  const close = () => new Promise((resolve) => server.close(resolve).closeAllConnections());
  return { origin, url: `${origin}/mcp`, requests, close };
}

/** The URL of a loopback port that was free a moment ago. */
export async function closedUrl() {
  const server = await listen(() => {});
  await server.close();
  return server.url;
}

/** Adapts a handler of web-standard requests to node:http. */
export async function relay(request, response, handle) {
  const body = request.method === "POST" ? Buffer.concat(await request.toArray()) : undefined;
  const { method, headers } = request;
  const reply = await handle(new Request(`http://${headers.host}${request.url}`, { method, headers, body }));
  response.writeHead(reply.status, Object.fromEntries(reply.headers)).flushHeaders();
  if (reply.body) Readable.fromWeb(reply.body).pipe(response);
  else response.end();
}
