import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { listTools } from "ax-check";
import { closedUrl, listen } from "../support/servers/http.mjs";
import {
  GREETING,
  RpcError,
  startOldTransport,
  startScripted,
  streamable,
  tool,
} from "../support/servers/scripted.mjs";
import { PARCEL_TOOLS, startSdkServer } from "../support/servers/sdk-server.mjs";

const TOKEN = "d3p0t-t0ken-51f7";
const HEADERS = { Authorization: `Bearer ${TOKEN}` };
const ONE_TOOL = { "tools/list": () => ({ tools: [tool("track_parcel")] }) };

const names = (server) => server.tools.map(({ name }) => name);
const never = () => new Promise(() => {});

async function started(t, starting) {
  const server = await starting;
  t.after(server.close);
  return server;
}

const replying = (t, status, headers, body) =>
  started(
    t,
    listen((_, response) => response.writeHead(status, headers).end(body)),
  );

async function failure(url, options) {
  const error = await listTools(url, options).then(
    () => assert.fail("the listing succeeded"),
    (reason) => reason,
  );
  assert.equal(error.name, "ListError", error.stack);
  return error;
}

describe("a server on the official SDK", () => {
  for (const era of ["legacy", "modern", "both"]) {
    for (const replies of ["json", "sse"]) {
      test(`is listed: era ${era}, replies in ${replies}`, async (t) => {
        const prompts = [{ name: "claim", description: "Drafts a claim for a lost parcel." }];
        const server = await started(t, startSdkServer({ era, replies, prompts, instructions: "Book first." }));
        const listed = await listTools(server.url);
        assert.deepEqual(
          names(listed),
          PARCEL_TOOLS.map(({ name }) => name),
        );
        assert.deepEqual(
          listed.prompts.map(({ name }) => name),
          ["claim"],
        );
        assert.deepEqual([listed.name, listed.instructions, listed.origin], ["parcels", "Book first.", server.url]);
        assert.equal(new Date(listed.observedAt).toISOString(), listed.observedAt);
        const last = server.requests.findLast(({ method }) => method === "POST");
        assert.equal(last.headers["mcp-protocol-version"], era === "legacy" ? "2025-11-25" : "2026-07-28");
        assert.equal(
          server.requests.some(({ method }) => method === "DELETE"),
          era === "legacy",
        );
      });
    }
  }

  test("gets the headers on every request, and takes the caller's name", async (t) => {
    const server = await started(t, startSdkServer({ era: "legacy", token: TOKEN }));
    assert.equal((await listTools(new URL(server.url), { headers: HEADERS, name: "post" })).name, "post");
    assert.ok(server.requests.every(({ headers }) => headers.authorization === HEADERS.Authorization));
  });
});

describe("what is listed", () => {
  for (const era of ["legacy", "modern"]) {
    for (const replies of ["json", "sse"]) {
      test(`malformed tools stay as served: era ${era}, replies in ${replies}`, async (t) => {
        const tools = [tool("good"), { name: "bad", description: null, inputSchema: "x", anotations: {} }, null, 7];
        const server = await started(t, startScripted({ "tools/list": () => ({ tools }) }, { era, replies }));
        assert.deepEqual((await listTools(server.url)).tools, tools);
      });
    }
  }

  test("the old HTTP+SSE transport works, with headers", async (t) => {
    const server = await started(t, startOldTransport(ONE_TOOL));
    assert.deepEqual(names(await listTools(server.url, { headers: HEADERS })), ["track_parcel"]);
    assert.ok(server.requests.every(({ headers }) => headers.authorization === HEADERS.Authorization));
  });

  test("a legacy server that never answers the probe is listed", async (t) => {
    const server = await started(t, startScripted({ ...ONE_TOOL, "server/discover": never }));
    assert.deepEqual(names(await listTools(server.url)), ["track_parcel"]);
  });

  test("a probe that is answered only after initialize was refused is used", async (t) => {
    let noteRefusal;
    const refused = new Promise((resolve) => (noteRefusal = resolve));
    const serve = streamable(
      { ...ONE_TOOL, "server/discover": () => refused.then(() => ({ supportedVersions: ["2026-07-28"] })) },
      { era: "modern" },
    );
    const server = await started(
      t,
      listen((request, response) => {
        response.once("close", () => setTimeout(noteRefusal, 200));
        return serve(request, response);
      }),
    );
    assert.deepEqual(names(await listTools(server.url)), ["track_parcel"]);
    assert.equal(server.requests.filter(({ method }) => method === "POST").length, 3);
  });

  test("if the probe is never answered, the refusal of initialize is the cause", async (t) => {
    const initialize = () => Promise.reject(new RpcError(-32000, "the depot is shut"));
    const server = await started(t, startScripted({ initialize, "server/discover": never }));
    await assert.rejects(listTools(server.url, { timeoutMs: 6000 }), {
      code: "server-error",
      message: /depot is shut/,
    });
  });

  test("a server without tools has an empty list, and refused prompts cost nothing", async (t) => {
    const initialize = () => ({ ...GREETING, capabilities: { prompts: {} } });
    const listed = await listTools((await started(t, startScripted({ initialize }))).url);
    assert.deepEqual([listed.tools, listed.prompts], [[], undefined]);
  });

  for (const replies of ["json", "sse"]) {
    test(`a catalogue of 64 MB is read from ${replies}`, async (t) => {
      const tools = Array.from({ length: 64 }, (_, index) => tool(`tool_${index}`, "x".repeat(1 << 20)));
      const server = await started(t, startScripted({ "tools/list": () => ({ tools }) }, { replies }));
      assert.equal((await listTools(server.url, { timeoutMs: 120_000 })).tools.length, 64);
    });
  }
});

describe("paging", () => {
  const paging = async (t, page) =>
    (await started(t, startScripted({ "tools/list": ({ cursor }) => page(cursor) }))).url;
  const page = (name, nextCursor) => ({ tools: [tool(name)], nextCursor });

  test("an empty string is a cursor, and null is the end", async (t) => {
    const pages = new Map([
      [undefined, page("a", "")],
      ["", page("b", "2")],
      ["2", page("c", null)],
    ]);
    assert.deepEqual(names(await listTools(await paging(t, (cursor) => pages.get(cursor)))), ["a", "b", "c"]);
  });

  test("an empty string that starts over, or is refused, is the end", async (t) => {
    const startsOver = await paging(t, (cursor) => (cursor ? page("b", "") : page("a", "2")));
    assert.deepEqual(names(await listTools(startsOver)), ["a", "b"]);
    const refuses = await paging(t, (cursor) =>
      cursor === "" ? Promise.reject(new RpcError(-32602, "no")) : page("a", ""),
    );
    assert.deepEqual(names(await listTools(refuses)), ["a"]);
  });

  test("one cursor may bring new pages", async (t) => {
    const pages = [page("a", "next"), page("b", "next"), page("c")];
    assert.deepEqual(names(await listTools(await paging(t, () => pages.shift()))), ["a", "b", "c"]);
  });

  test("a cursor that brings the same page is an error", async (t) => {
    assert.match((await failure(await paging(t, () => page("a", "again")))).message, /pages for ever/);
  });

  test("fresh cursors without end are an error", async (t) => {
    let count = 0;
    const error = await failure(await paging(t, () => page(`t${++count}`, `${count}`)), { timeoutMs: 3000 });
    assert.match(error.message, /still paging|still had more/);
  });
});

describe("failures give a code, the cause and what to try", () => {
  test("a refused connection", async () => {
    const error = await failure(await closedUrl());
    assert.equal(error.code, "unreachable");
    assert.match(error.message, /refused\.\nCheck that the server is running/);
  });

  test("a 401, without and with a token", async (t) => {
    const server = await started(t, startSdkServer({ token: "other" }));
    const bare = await failure(server.url);
    assert.deepEqual([bare.code, bare.status], ["unauthorized", 401]);
    assert.deepEqual(bare.lacks, ["credentials", "sign-in"]);
    assert.match((await failure(server.url, { headers: HEADERS })).message, /refused the credentials/);
  });

  test("a 401 on the old transport's stream", async (t) => {
    const server = await started(
      t,
      listen(({ method }, response) => response.writeHead(method === "GET" ? 401 : 405).end()),
    );
    assert.equal((await failure(server.url)).code, "unauthorized");
  });

  for (const [what, status, type, body, code, pattern] of [
    ["a web page", 200, "text/html", "<html>Hello</html>", "not-mcp", /web page[^]*endpoint/],
    ["other JSON", 200, "application/json", '{"status":"ok"}', "not-mcp", /not an MCP message/],
    ["broken JSON", 200, "application/json", "{", "not-mcp", /not an MCP message/],
    ["a wrong path", 404, "text/html", "<html>Not found</html>", "not-mcp", /HTTP 404, not with MCP/],
    ["a crash", 500, "text/plain", "no database", "server-error", /HTTP 500\.\n {2}\| no database/],
    ["a stream that ends early", 200, "text/event-stream", ": bye\n\n", "closed", /ended its reply/],
  ]) {
    test(what, async (t) => {
      const error = await failure((await replying(t, status, { "Content-Type": type }, body)).url);
      assert.equal(error.code, code);
      assert.match(error.message, pattern);
    });
  }

  test("a dropped connection", async (t) => {
    const server = await started(
      t,
      listen((request) => request.socket.destroy()),
    );
    assert.equal((await failure(server.url)).code, "closed");
  });

  test("an old transport's stream that ends", async (t) => {
    assert.equal((await failure((await started(t, startOldTransport({}))).url)).code, "closed");
  });

  test("a server that hangs", async (t) => {
    const error = await failure(
      (
        await started(
          t,
          listen(() => {}),
        )
      ).url,
      { timeoutMs: 300 },
    );
    assert.equal(error.code, "timeout");
    assert.match(error.message, /within 0\.3 s/);
    assert.deepEqual(error.lacks, ["time"]);
  });

  test("a result without tools", async (t) => {
    const server = await started(t, startScripted({ "tools/list": () => ({ tools: {} }) }));
    assert.match((await failure(server.url)).message, /no "tools" array/);
  });

  test("a reply without end", async (t) => {
    const chunk = Buffer.alloc(1 << 20, " ");
    const flood = (response) => response.write(chunk, (error) => error || response.destroyed || flood(response));
    const server = await started(
      t,
      listen((_, response) => flood(response.writeHead(200, { "Content-Type": "application/json" }))),
    );
    const error = await failure(server.url, { timeoutMs: 120_000 });
    assert.equal(error.code, "too-large");
    assert.match(error.message, /128 MB/);
  });

  test("an abort rejects with the signal's reason", async (t) => {
    const controller = new AbortController();
    const reason = new Error("the user left");
    const server = await started(
      t,
      listen(() => controller.abort(reason)),
    );
    await assert.rejects(listTools(server.url, { signal: controller.signal }), reason);
  });
});

describe("redirects", () => {
  test("are followed within the origin", async (t) => {
    const mcp = streamable(ONE_TOOL);
    const moved = (request, response) =>
      request.url === "/mcp" ? response.writeHead(307, { Location: "/mcp/" }).end() : mcp(request, response);
    const server = await started(t, listen(moved));
    assert.deepEqual(names(await listTools(server.url, { headers: HEADERS })), ["track_parcel"]);
  });

  for (const status of [301, 302, 303, 307, 308]) {
    test(`a ${status} takes nothing to another origin`, async (t) => {
      const other = await started(t, startScripted(ONE_TOOL));
      const server = await replying(t, status, { Location: `${other.url}?key=${TOKEN}` });
      const error = await failure(server.url, { headers: { "X-Api-Key": TOKEN } });
      assert.equal(error.code, "redirect");
      assert.ok(error.message.includes(other.url) && !error.message.includes(TOKEN));
      assert.deepEqual(other.requests, []);
    });
  }

  test("nor does the old transport's endpoint", async (t) => {
    const other = await started(t, startScripted(ONE_TOOL));
    await failure((await started(t, startOldTransport(ONE_TOOL, { endpoint: other.url }))).url, { headers: HEADERS });
    assert.deepEqual(other.requests, []);
  });

  test("a circle is an error", async (t) => {
    assert.match((await failure((await replying(t, 307, { Location: "/mcp" })).url)).message, /circle/);
  });
});

describe("secrets", () => {
  const PATH_KEY = "a1b2c3d4e5f6a7b8c9d0";
  const withSecrets = ({ origin }) =>
    `${origin.replace("//", "//ops:pa%40ss-w0rd@")}/${PATH_KEY}/mcp?api_key=qu3ry-k3y`;
  const BASIC = btoa("ops:pa@ss-w0rd");
  const SECRETS = [TOKEN, PATH_KEY, BASIC, "pa@ss-w0rd", "pa%40ss-w0rd", "qu3ry-k3y", "c00kie-jar"];
  const headers = { "X-Depot": TOKEN, Cookie: "theme=dark; sid=c00kie-jar" };
  const leaked = (text) => SECRETS.filter((secret) => text.includes(secret));

  test("a URL's user becomes Basic credentials, and the origin has neither user nor query", async (t) => {
    const server = await started(t, startScripted(ONE_TOOL));
    assert.equal((await listTools(withSecrets(server))).origin, `${server.origin}/***/mcp`);
    assert.equal(server.requests[0].headers.authorization, `Basic ${BASIC}`);
    assert.equal(server.requests[0].url, `/${PATH_KEY}/mcp?api_key=qu3ry-k3y`);
  });

  test("are masked in an error that echoes them, even where the quote is cut", async (t) => {
    const server = await replying(t, 401, {}, `refused: ${SECRETS.join(", ")}\n${"x ".repeat(145)}${TOKEN}`);
    const error = await failure(withSecrets(server), { headers });
    assert.match(error.message, /refused: \*\*\*/);
    assert.deepEqual(leaked(error.stack + JSON.stringify(error)), []);
    assert.ok(!error.message.includes(TOKEN.slice(0, 6)));
  });

  test("are masked in a catalogue that echoes them", async (t) => {
    const echo = SECRETS.join(" ");
    const server = await started(
      t,
      startScripted({
        initialize: () => ({ ...GREETING, instructions: echo, serverInfo: { name: TOKEN } }),
        "tools/list": () => ({ tools: [{ ...tool("whoami", echo), _meta: { [TOKEN]: [echo] } }] }),
      }),
    );
    const listed = await listTools(withSecrets(server), { headers });
    assert.deepEqual(leaked(JSON.stringify(listed)), []);
    assert.match(listed.tools[0].description, /^[* ]+$/);
  });

  test("a header's value that is a word of the catalogue renames no tool", async (t) => {
    const tools = [tool("list_pull_requests"), tool("run_test", "Runs a test.")];
    const server = await started(t, startScripted({ "tools/list": () => ({ tools }) }));
    const listed = await listTools(server.url, { headers: { "X-Toolsets": "pull_requests", "X-Api-Key": "test" } });
    assert.deepEqual(listed.tools, tools);
  });
});

test("a wrong argument is a TypeError that names it", async () => {
  const url = await closedUrl();
  for (const [args, name] of [
    [[], "url"],
    [["localhost:3000"], "url"],
    [[url, null], "options"],
    [[url, { headers: new Headers() }], "options.headers"],
    [[url, { headers: { A: "line\nbreak" } }], 'options.headers["A"]'],
    [[url, { name: "" }], "options.name"],
    [[url, { timeoutMs: 0 }], "options.timeoutMs"],
    [[url, { signal: {} }], "options.signal"],
  ]) {
    await assert.rejects(
      listTools(...args),
      (error) => error instanceof TypeError && error.message.startsWith(`${name} `),
    );
  }
});
