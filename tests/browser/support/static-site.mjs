import { readFile } from "node:fs/promises";
import { extname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { listen } from "../../support/servers/http.mjs";

export const ROOT = fileURLToPath(new URL("../../..", import.meta.url));

const TYPES = {
  ".css": "text/css",
  ".html": "text/html; charset=utf-8",
  ".js": "text/javascript",
  ".svg": "image/svg+xml",
  ".wasm": "application/wasm",
};

/** Serves `folder` on loopback, under a subfolder so that an absolute address would fail. */
export async function serveFolder(folder) {
  const prefix = "/some/where/";
  const server = await listen(async (request, response) => {
    const { pathname } = new URL(request.url, server.origin);
    const file = pathname.slice(prefix.length) || "index.html";
    const body = pathname.startsWith(prefix) && (await readFile(join(folder, file)).catch(() => undefined));
    if (body) response.writeHead(200, { "Content-Type": TYPES[extname(file)] ?? "application/octet-stream" }).end(body);
    else response.writeHead(404).end();
  });
  return { ...server, url: server.origin + prefix };
}
