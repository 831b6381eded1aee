import assert from "node:assert/strict";
import { test } from "node:test";
import { folder, json, repository, run, tool } from "../support/cli.mjs";
import { messages, Repo } from "../support/git.mjs";

const BOOKS = "Books a courier to collect a parcel from a door.";
const TRACKS = "Gives the last scan and the expected delivery time.";

const go = (book) => `package main

func main() {
\ts := server.NewMCPServer("parcels", "1.0.0")
\ts.AddTool(mcp.NewTool(${book}, mcp.WithDescription("${BOOKS}")), book)
\ts.AddTool(mcp.NewTool("track_parcel", mcp.WithDescription("${TRACKS}")), track)
}
`;
const python = (mark) =>
  `mcp = FastMCP("parcels")\n@mcp.tool\ndef track_parcel():\n    "${TRACKS}"\n${mark}def book_parcel():\n    "${BOOKS}"\n`;
const readme = (...names) =>
  `# Parcels\n\n## Tools\n\n${names.map((name) => `- \`${name}\`: see the help.\n`).join("")}`;
const serious = ({ findings }) => findings.filter(({ severity }) => severity !== "info");

test("with no flags and no git, the README is checked against the source, and the report says so", async () => {
  const names = 'package main\n\nconst book = "book_parcel"\n';
  const root = folder({ "main.go": go("book"), "lock.go": names, "README.md": readme("book_parcel", "track_parcel") });
  const { code, stdout } = await run(root);
  assert.equal(code, 0);
  assert.match(stdout, /^No findings\. Checked 2 tools against 1 page, and 2 paths and names\.$/m);
  assert.doesNotMatch(stdout, /AXC-/);
  assert.match((await run(root, ["--verbose"])).stdout, /^skipped AXC-F004: /m);
});

test("a page that is named alone, and a prompt, are checked against the source too", async () => {
  const claim = "Call `track_parcel`, then call `weigh_parcel`.\n";
  const root = folder({ "main.go": go('"book_parcel"'), "README.md": claim, "prompts/ship.md": claim });
  const paths = async (args) => serious(await json(root, args)).map(({ path }) => path);
  assert.deepEqual(await paths([]), ["README.md", "prompts/ship.md"]);
  assert.deepEqual(await paths(["README.md"]), ["README.md"]);
});

test("in a large project, the source is read for a named page only if that may name a tool", async () => {
  const root = folder({
    ...Object.fromEntries(Array.from({ length: 5001 }, (_, index) => [`data/${index}.txt`, ""])),
    "ax-check.config.json": "{}",
    "main.go": go('"book_parcel"'),
    "README.md": "Call `track_parcel`, then call `weigh_parcel`.\n",
    "AGENTS.md": "Be brief.\n",
  });
  const hasNoCatalogue = ({ skipped }) => skipped.some(({ rule }) => rule === "AXC-F006");
  const [claims, prose] = [await json(root, ["README.md"]), await json(root, ["AGENTS.md"])];
  assert.deepEqual(
    serious(claims).map(({ subject }) => subject),
    ["weigh_parcel"],
  );
  assert.deepEqual([claims, prose].map(hasNoCatalogue), [false, true]);
});

test("a tool that is renamed after a snapshot from source fails the docs, and names the snapshot", async () => {
  const repo = new Repo();
  repo.commit({ "src/main.go": go('"book_parcel"'), "README.md": readme("book_parcel", "track_parcel") });
  assert.equal((await run(repo.root, ["snapshot", "--source", "src"])).code, 0);
  repo.commit();
  assert.deepEqual(serious(await json(repo.root)), []);

  repo.commit({ "src/main.go": go('"send_parcel"') });
  const found = serious(await json(repo.root)).map(({ rule, path, subject }) => [rule, path.split("/")[0], subject]);
  assert.deepEqual(found, [
    ["AXC-F011", ".ax-check", "book_parcel"],
    ["AXC-F006", "README.md", "book_parcel"],
  ]);
});

test("a retired tool is reported though it lives on as a helper", async () => {
  const repo = new Repo();
  repo.commit({ "server.py": python("@mcp.tool\n"), "docs/usage.md": "Goods go through `book_parcel`.\n" });
  const commit = repo.commit({ "server.py": python("") });
  assert.deepEqual(messages({ findings: serious(await json(repo.root)) }), [
    `\`book_parcel\` is not a tool of this project. It was removed from \`server.py\` in ${commit}.`,
  ]);
});

test("a server in a language that is not read is checked by the names in its code", async () => {
  const repo = new Repo();
  const swift = `import MCP\nlet tools = [\n  Tool(name: "book_parcel"),\n  Tool(name: "track_parcel"),\n]\n`;
  repo.commit({ "Server.swift": swift, "README.md": readme("book_parcel", "track_parcel", "weigh_parcel") });
  const report = await json(repo.root);
  assert.deepEqual(messages(report), ["`weigh_parcel` is not a tool of this project. It is nowhere in the code."]);
  assert.equal(report.nextSteps[0].command, 'ax-check snapshot --stdio "COMMAND"');
});

test("the config file states a server's role", async () => {
  const files = {
    ".mcp.json": JSON.stringify({ mcpServers: { parcels: { type: "http", url: "https://parcels.example/mcp" } } }),
    ".ax-check/parcels.tools.json": JSON.stringify({
      axCheckSnapshot: 1,
      name: "parcels",
      tools: [tool("book_parcel", BOOKS)],
    }),
    "README.md": "Call the `weigh_parcel` tool.\n",
  };
  const config = (servers) => folder({ ...files, "ax-check.config.json": JSON.stringify({ servers }) });
  assert.equal((await run(folder(files))).code, 0);
  assert.equal((await run(config({ parcels: { role: "published" } }))).code, 1);
  assert.match(
    (await run(config({ parcles: { role: "used" } }))).stdout,
    /`parcles`, which was not found. Did you mean `parcels`/,
  );
  const { code, stderr } = await run(config({ parcels: { role: "mine" } }));
  assert.equal(code, 2);
  assert.match(stderr, /ax-check\.config\.json:1:\d+: servers\.parcels\.role: unknown variant `mine`/);
});

test("tools that a file of data lists are read, and their parameters are unknown", async () => {
  const cwd = repository({
    "src/server.ts": `import { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import rows from "./endpoints.json";
const server = new McpServer({ name: "desk" });
for (const row of rows) server.tool(row.toolName, row.text, schemaOf(row), run);`,
    "src/endpoints.json": [{ toolName: "list-loans" }, { toolName: "renew-loan" }],
  });
  assert.match((await run(cwd, ["tools"])).stdout, /list-loans +\d+ +unknown +src\/endpoints\.json/);
});

test("an OpenAPI file is a catalogue", async () => {
  const cwd = repository({
    "api.yaml":
      "openapi: 3.1.0\npaths:\n  /loans:\n    get:\n      operationId: list_loans\n      summary: Lists loans.\n",
    "README.md": "Call the `list_loans` tool, or the `renew_loan` tool.\n",
  });
  const { findings } = await json(cwd, ["drift", "--tools", "api.yaml"]);
  assert.deepEqual(
    findings.map(({ subject }) => subject),
    ["renew_loan"],
  );
});

test("a server of which no tool was read does not just pass", async () => {
  const page = '# Desk MCP server\n\n```json\n{ "mcpServers": { "desk": { "command": "desk" } } }\n```\n';
  const { stdout } = await run(repository({ "README.md": page, "src/Main.hs": "main = serve" }));
  assert.match(stdout, /no tool of this server could be read/);
  assert.match(stdout, /ax-check snapshot/);
});
