import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";
import { launchBrowser } from "../support/browser.mjs";
import { closedUrl, listen } from "../support/servers/http.mjs";
import { startSdkServer } from "../support/servers/sdk-server.mjs";

let browser, site, page;

before(async () => {
  const entry = fileURLToPath(new URL("../../pkg/mcp/list-tools.ts", import.meta.url));
  const { outputFiles } = await build({ entryPoints: [entry], bundle: true, globalName: "mcp", write: false });
  site = await listen((_, response) => response.writeHead(200, { "Content-Type": "text/html" }).end("<p>Hello"));
  browser = await launchBrowser();
  page = await browser.newPage();
  await page.goto(site.origin);
  await page.addScriptTag({ content: outputFiles[0].text });
});

after(() => Promise.all([browser?.close(), site?.close()]));

/** The number of tools that a page can list, or the error's code. */
function listInPage(url, options) {
  return page.evaluate(
    (args) =>
      globalThis.mcp.listTools(...args).then(
        ({ tools }) => tools.length,
        (error) => error.code ?? error.stack,
      ),
    [url, options],
  );
}

async function started(t, starting) {
  const server = await starting;
  t.after(server.close);
  return server;
}

for (const era of ["legacy", "modern"]) {
  test(`a page lists a ${era} server that allows it`, async (t) => {
    const { url } = await started(t, startSdkServer({ era, replies: "sse", cors: true, token: "open-sesame" }));
    assert.equal(await listInPage(url, { headers: { Authorization: "Bearer open-sesame" } }), 3);
    assert.equal(await listInPage(url), "unauthorized");
  });
}

test("a legacy server need not allow the modern era's headers", async (t) => {
  const cors = ["Content-Type", "Mcp-Session-Id", "Mcp-Protocol-Version"];
  assert.equal(await listInPage((await started(t, startSdkServer({ era: "legacy", cors }))).url), 3);
});

test("a page can tell a refusal from a web page and from silence", async (t) => {
  assert.equal(await listInPage((await started(t, startSdkServer())).url), "unreachable");
  assert.equal(await listInPage(await closedUrl()), "unreachable");
  assert.equal(await listInPage(site.url), "not-mcp");
  assert.equal(
    await listInPage(
      (
        await started(
          t,
          listen(() => {}),
        )
      ).url,
      { timeoutMs: 300 },
    ),
    "timeout",
  );
});

test("a page's headers follow no redirect", async (t) => {
  const other = await started(t, startSdkServer({ cors: true }));
  const headers = { "Access-Control-Allow-Origin": "*", "Access-Control-Allow-Headers": "*", Location: other.url };
  const moved = await started(
    t,
    listen(({ method }, response) => response.writeHead(method === "OPTIONS" ? 204 : 307, headers).end()),
  );
  assert.equal(await listInPage(moved.url, { headers: { "X-Api-Key": "open-sesame" } }), "redirect");
  assert.deepEqual(other.requests, []);
});
