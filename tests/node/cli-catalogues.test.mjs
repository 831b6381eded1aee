import assert from "node:assert/strict";
import { existsSync, readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { describe, test } from "node:test";
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import {
  BIN,
  folder,
  json,
  places,
  read,
  REPOSITORY,
  repository,
  run,
  serverCommand,
  STALE,
  tool,
  TOOLS,
  write,
} from "../support/cli.mjs";
import { closedUrl } from "../support/servers/http.mjs";
import { environmentFor, startRegistry } from "../support/servers/registry.mjs";
import { startScripted } from "../support/servers/scripted.mjs";

/** A server over HTTP that lists `tools`, until the test ends. */
async function serve(t, tools) {
  const server = await startScripted({ "tools/list": () => ({ tools }) });
  t.after(server.close);
  return server;
}

const SOURCE = `server.registerTool("parcel_book", { description: "Books a courier to collect a parcel." }, book);\n`;

test("the README of server-sequential-thinking names a tool that it does not serve", async () => {
  const server = "node_modules/@modelcontextprotocol/server-sequential-thinking";
  const args = ["drift", "--stdio", `node ${server}/dist/index.js`, `${server}/README.md`];
  const { code, stdout } = await run(REPOSITORY, args);
  assert.equal(code, 1);
  assert.ok(stdout.includes(`${server}/README.md:`), stdout);
  assert.match(stdout, /sequential_thinking[^]*\^{19}/);
  assert.match(stdout, /sequentialthinking/);
});

describe("live servers", () => {
  test("each header goes to its own server, and to no output", async (t) => {
    const [first, second] = [await serve(t, TOOLS.slice(0, 1)), await serve(t, TOOLS.slice(1))];
    const args = [
      "--mcp",
      `${first.url}?key=query-secret`,
      "--name",
      "post",
      "--header",
      "X-Key: ${POST_KEY}",
      "--mcp",
      second.url,
      "--name",
      "post",
    ];
    const report = await json(repository({ "README.md": STALE }), args, { env: { POST_KEY: "header-secret" } });
    assert.deepEqual(places(report), ["F006 README.md"]);
    assert.deepEqual(
      report.observations.map(({ server, tools }) => [server, tools]),
      [["post", 2]],
    );
    assert.ok(Date.parse(report.observations[0].observedAt));
    assert.deepEqual([...new Set(first.requests.map(({ headers }) => headers["x-key"]))], ["header-secret"]);
    assert.deepEqual([...new Set(second.requests.map(({ headers }) => headers["x-key"]))], [undefined]);
    assert.doesNotMatch(JSON.stringify(report), /-secret/);
  });

  test("a server that fails or hangs is exit 2", async () => {
    const refused = await run(folder(), ["--mcp", await closedUrl()]);
    assert.deepEqual([refused.code, refused.stdout], [2, ""]);
    assert.match(refused.stderr, /refused/i);
    const hung = await run(folder(), ["--stdio", serverCommand("odd-stdio.mjs", "hangs"), "--timeout", "0.5"]);
    assert.equal(hung.code, 2);
    assert.match(hung.stderr, /0\.5 s/);
  });

  test("an entry of .mcp.json is started only by --server", async () => {
    const args = [join(REPOSITORY, "tests/support/servers/odd-stdio.mjs"), "plain"];
    const project = repository({ "README.md": STALE });
    const entry = { command: process.execPath, args, env: { PID_FILE: join(project, "started") } };
    write(project, { ".mcp.json": { mcpServers: { post: entry } } });
    await run(project);
    await run(project, ["--server", "post", "--dry-run"]);
    assert.equal(existsSync(join(project, "started")), false);
    assert.equal((await json(project, ["--server", "post"])).observations[0].server, "post");
    assert.equal(existsSync(join(project, "started")), true);
  });

  test("--dry-run lists claims and servers, and connects to nothing", async (t) => {
    const server = await serve(t, TOOLS);
    const project = repository({ "README.md": STALE });
    const args = ["drift", "--dry-run", "--mcp", server.url.replace("//", "//user:hunter2x@")];
    const { code, stdout } = await run(project, args);
    assert.equal(code, 0);
    assert.match(stdout, /README\.md:3:22 +book_parcel[^]*not contacted/);
    const { claims, servers } = await json(project, args);
    assert.deepEqual(
      claims.map(({ name }) => name),
      ["book_parcel"],
    );
    assert.deepEqual(servers, [{ origin: server.url, live: true }]);
    assert.doesNotMatch(stdout, /hunter2x/);
    assert.deepEqual(server.requests, []);
  });
});

describe("--source", () => {
  test("reads a folder even if Git ignores it, without its node_modules", async () => {
    const project = repository({
      ".gitignore": "dist\n",
      "README.md": STALE,
      "dist/server.js": SOURCE,
      "dist/node_modules/other/index.js": SOURCE.replace("parcel_book", "book_parcel"),
    });
    assert.deepEqual(places(await json(project, ["drift", "--source", "dist"])), ["F006 README.md"]);
    assert.deepEqual(places(await json(project, ["drift", "--source", "dist/server.js"])), ["F006 README.md"]);
  });

  test("reads an installed package that ships only compiled code", async () => {
    const project = repository({
      "node_modules/post/package.json": { name: "post" },
      "node_modules/post/dist/index.js": SOURCE,
    });
    const { tools, catalogues } = await json(project, ["tools", "--source", "node_modules/post"]);
    assert.deepEqual(
      tools.map(({ name, path }) => [name, path]),
      [["parcel_book", "node_modules/post/dist/index.js"]],
    );
    assert.deepEqual(
      catalogues.map(({ name }) => name),
      ["post"],
    );
  });
});

describe("tools", () => {
  test("lists the catalogue that is named, with an estimated total", async () => {
    const project = repository({ "post.json": TOOLS, "other.json": [tool("weigh_crate", "Weighs a crate in grams.")] });
    const { tools, complete, tokens } = await json(project, ["tools", "--tools", "post.json"]);
    assert.deepEqual(
      tools.map(({ name }) => name),
      ["parcel_book", "track_parcel"],
    );
    assert.deepEqual([complete, tokens], [true, tools[0].tokens + tools[1].tokens]);
    const { stdout } = await run(project, ["tools"]);
    assert.match(
      stdout,
      /weigh_crate +\d+ +0 +other\.json:\d[^]*3 tools, about \d+ tokens\. Token counts are estimates/,
    );
  });

  test("counts a snapshot only when it finds nothing else", async () => {
    const project = repository({ "post.json": TOOLS });
    await run(project, ["snapshot", "--tools", "post.json"]);
    const sources = async () => (await json(project, ["tools"])).tools.map(({ path }) => path);
    assert.deepEqual(await sources(), ["post.json", "post.json"]);
    rmSync(join(project, "post.json"));
    assert.deepEqual(await sources(), [".ax-check/post.tools.json", ".ax-check/post.tools.json"]);
  });

  test("prints no control character of a server's", async () => {
    const project = folder({ "post.json": [tool("red\x1b[31m\n::error::x\x9b", "Turns the terminal red.")] });
    for (const format of ["text", "json"]) {
      const { stdout } = await run(project, ["tools", "--format", format]);
      assert.match(stdout, /red/);
      assert.ok(!stdout.includes("\x1b") && !stdout.includes("\x9b") && !stdout.includes("\n::"), stdout);
    }
  });
});

describe("snapshot", () => {
  test("stands in for its server, which replaces it when live", async (t) => {
    const project = repository({ "README.md": STALE, ".gitignore": ".ax-check\n" });
    const { url } = await serve(t, TOOLS);
    const saved = await run(project, ["snapshot", "--mcp", url, "--name", "post"]);
    assert.equal(saved.stdout, "Wrote .ax-check/post.tools.json: 2 tools.\n");
    assert.deepEqual(places(await json(project)), ["F006 README.md"]);
    assert.deepEqual(places(await json(project, ["README.md"])), ["F006 README.md"]);

    const reduced = await serve(t, TOOLS.slice(0, 1));
    const { findings } = await json(project, ["--mcp", reduced.url, "--name", "post", "--only", "AXC-F011"]);
    assert.deepEqual(
      findings.map(({ subject }) => subject),
      ["track_parcel"],
    );
  });

  test("of source has the name that a check gives it, so that changes are seen", async () => {
    const project = repository({ "package.json": { name: "post" }, "src/tools/book.ts": SOURCE });
    const saved = await run(project, ["snapshot", "--source", "src"]);
    assert.equal(saved.stdout, "Wrote .ax-check/post.tools.json: 1 tool.\n");
    write(project, { "src/tools/book.ts": SOURCE.replace("parcel_book", "parcel_send") });
    assert.deepEqual(places(await json(project, ["--source", "src"])), ["F011 .ax-check/post.tools.json"]);
  });

  test("of source in which no tool could be read is refused", async () => {
    const project = repository({ "src/index.ts": "export {};\n" });
    const { code, stderr } = await run(project, ["snapshot", "--source", "src"]);
    assert.deepEqual([code, existsSync(join(project, ".ax-check"))], [2, false]);
    assert.match(stderr, /no tool could be read from src/);
  });

  test("is not linted in a run on other paths, and keeps its place in a baseline", async () => {
    const project = repository({ "README.md": STALE });
    const input = JSON.stringify([...TOOLS, tool("weigh_crate", "TODO")]);
    await run(project, ["snapshot", "--tools", "-", "--name", "post"], { input });
    assert.deepEqual(places(await json(project)), ["D002 .ax-check/post.tools.json", "F006 README.md"]);
    assert.deepEqual(places(await json(project, [".ax-check/post.tools.json"])), ["D002 .ax-check/post.tools.json"]);
    assert.deepEqual(places(await json(project, ["README.md"])), ["F006 README.md"]);

    await run(project, ["--write-baseline", "accepted.json"]);
    await run(project, ["README.md", "--write-baseline", "accepted.json"]);
    assert.deepEqual(places(await json(project, ["--baseline", "accepted.json"])), []);
  });

  test("is left as it is when only the time differs", async () => {
    const project = repository({ "post.json": TOOLS });
    const save = () => run(project, ["snapshot", "--tools", "post.json"]);
    await save();
    const first = read(project, ".ax-check/post.tools.json")
      .replaceAll("\n", "\r\n")
      .replace(/"20\d\d-/, '"2001-');
    write(project, { ".ax-check/post.tools.json": first });
    assert.match((await save()).stdout, /up to date/);
    assert.equal(read(project, ".ax-check/post.tools.json"), first);
    write(project, { "post.json": TOOLS.slice(1) });
    assert.match((await save()).stdout, /Wrote .*1 tool\./);
  });

  test("gets a safe file name, which another server cannot take over", async () => {
    const project = repository({ "post.json": TOOLS });
    const save = (name) => run(project, ["snapshot", "--tools", "post.json", "--name", name]);
    await save("../../acme/post");
    await save("NUL");
    assert.deepEqual(readdirSync(join(project, ".ax-check")).toSorted(), [
      "NUL-server.tools.json",
      "acme-post.tools.json",
    ]);
    const clash = await save("acme post");
    assert.equal(clash.code, 2);
    assert.match(clash.stderr, /give another --name/);
  });

  test("merges catalogues of one name, from a file and from source", async () => {
    const project = repository({ "list.json": TOOLS.slice(1), "src/server.ts": SOURCE });
    await run(project, ["snapshot", "--tools", "list.json", "--name", "post", "--source", "src", "--name", "post"]);
    const { tools } = JSON.parse(read(project, ".ax-check/post.tools.json"));
    assert.deepEqual(
      tools.map(({ name }) => name),
      ["parcel_book", "track_parcel"],
    );
  });

  test("of a broken file is refused, and --output replaces no other kind of file", async () => {
    const project = repository({ "broken.json": '{"tools": [', "post.json": TOOLS, "README.md": STALE });
    const broken = await run(project, ["snapshot", "--tools", "broken.json"]);
    assert.equal(broken.code, 2);
    assert.match(broken.stderr, /broken\.json:1:\d+/);
    assert.equal(existsSync(join(project, ".ax-check")), false);
    assert.equal((await run(project, ["snapshot", "--tools", "post.json", "--output", "README.md"])).code, 2);
    assert.equal(read(project, "README.md"), STALE);
  });
});

test("--online asks the user's registry, and nothing does without it", async (t) => {
  const registry = await startRegistry((name) => (name === "parcel-labels" ? 200 : 404));
  t.after(registry.close);
  const project = repository({ "AGENTS.md": "```sh\nnpm install parcel-labels\nnpm install parcel-lables\n```\n" });
  const options = { inherit: environmentFor(registry.origin) };
  assert.deepEqual(places(await json(project, [], options)), []);
  assert.deepEqual(registry.requests, []);
  const { findings } = await json(project, ["--online", "--only", "AXC-F004"], options);
  assert.deepEqual(
    findings.map(({ subject }) => subject),
    ["parcel-lables"],
  );
});

test("serve checks its folder against the catalogue on its command line", async (t) => {
  const cwd = folder({ "app/README.md": STALE, "app/post.json": TOOLS });
  const args = [BIN, "serve", "app", "--tools", "app/post.json"];
  const client = new Client({ name: "test", version: "1.0.0" });
  await client.connect(new StdioClientTransport({ command: process.execPath, args, cwd }));
  t.after(() => client.close());
  const { structuredContent } = await client.callTool({ name: "verify", arguments: {} });
  assert.deepEqual(places(structuredContent.audit), ["F006 README.md"]);
});
