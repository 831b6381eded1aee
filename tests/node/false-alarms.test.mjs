// True statements that look false, each beside a false one of its kind. What is reported stands in «…».

import assert from "node:assert/strict";
import { test } from "node:test";
import { lintSurface } from "ax-check";
import { folder, json } from "../support/cli.mjs";
import { committed, ENV } from "../support/git.mjs";
import { assertMarked, fence } from "../support/marked.mjs";

const SDK =
  'import { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";\nconst server = new McpServer({ name: "desk" });\n';
const registered = (name) =>
  `server.registerTool("${name}", { description: "Does ${name} at the desk.", inputSchema: { isbn: z.string() } }, run);\n`;

test("annotations that the project's own function takes are not those on the wire", () => {
  const rest = 'description: "Lends a copy.", annotations: { readOnly: false } }';
  const content = `${SDK}registerTool({ name: "lend", ${rest});\nserver.registerTool("renew", { ${rest}, run);`;
  const { findings } = lintSurface([{ path: "server.ts", content }], { only: ["AXC-S002"] });
  assert.deepEqual(
    findings.map(({ subject }) => subject),
    ["renew"],
  );
});

test("a tool that moved into a table which a loop registers is not gone", async () => {
  const loop =
    "for (const [name, one] of Object.entries(made())) server.tool(name, one.description, one.shape, run);\n";
  await assertMarked([
    {
      "server.ts": SDK + ["lend_copy", "renew_loan", "find_title"].map(registered).join(""),
      "README.md": "## Tools\n\n- `lend_copy`: lends\n- `«renew_loan»`: renews\n- `find_title`: finds\n",
    },
    {
      "server.ts": SDK + registered("find_title") + loop,
      "table.ts": "export const tools = {\n  lend_copy: {\n    description: words.lend,\n  },\n};\n",
    },
  ]);
});

test("a parameter that a wrapper may add is not blamed on a change that leaves it alone", async () => {
  const repo = committed({
    "server.ts": `${SDK}for (const one of await load()) server.tool(one.name, one.description, one.shape, run);`,
    "tools/lend.ts":
      'export default { name: "lend_copy", description: "Lends a copy.", inputSchema: z.object({ isbn: z.string() }), call };',
    "AGENTS.md": 'Call the `lend_copy` tool: `lend_copy(isbn="1", trace_id="2")`.',
  });
  const unsure = await json(repo.root, ["--min-confidence", "low", "--only", "AXC-F007"], { inherit: ENV });
  assert.deepEqual(
    unsure.findings.map(({ confidence }) => confidence),
    ["low"],
  );
  assert.deepEqual((await json(repo.root, ["--since", "HEAD"], { inherit: ENV })).findings, []);
});

test("a decorator's model gives the parameters, in place of the signature", async () => {
  const source =
    'from desk.registry import tool\nfrom mcp.server.fastmcp import FastMCP\nmcp = FastMCP("desk")\nclass Loan(BaseModel):\n    isbn: str\n\n@tool(input_model=Loan)\ndef lend_copy(args: Loan):\n    """Lends a copy."""\n';
  await assertMarked({
    "server.py": source,
    "AGENTS.md": 'Call the `lend_copy` tool: `lend_copy(isbn="1")`, or `lend_copy(«isbm»="1")`.',
  });
});

test("an object with a title and a function, but no schema, is no tool", () => {
  const content = `${SDK}const lendToolEval = { name: "Lend Tool Evaluation", description: "Grades it.", run: async () => 1 };`;
  assert.deepEqual(lintSurface([{ path: "grade.ts", content }], { only: ["AXC-D015"] }).findings, []);
});

test("all below a notice that it is historical is left alone", async () => {
  const notice = "> Everything below this point is kept for historical context.";
  await assertMarked({
    "src/a.js": "",
    "AGENTS.md": `See \`«src/b.js»\`.\n\n${notice}\n\n## Loans\n\nSee \`src/c.js\`.\n`,
  });
});

test("a name that several removed files had is a convention", async () => {
  const page = "Each plugin has its hooks in `plugin_hooks.py`.\n\nRates are in `«rate_table.py»`.\n";
  const files = ["src/a/plugin_hooks.py", "src/b/plugin_hooks.py", "src/a/rate_table.py"];
  const state = (content) => Object.fromEntries(files.map((path) => [path, content]));
  await assertMarked([{ ...state("x = 1"), "src/main.py": "", "AGENTS.md": page }, state(null)]);
});

test("a pull request's template links from the pull request", async () => {
  await assertMarked({ ".github/PULL_REQUEST_TEMPLATE.md": "See [others](../pulls) and [this](«gone.md»)." });
});

test("a sample that is labelled as planned may have new parameters", async () => {
  const call = (key) => fence("json", `{ "tool": "lend_copy", "arguments": { "isbn": "1", "${key}": "2" } }`);
  await assertMarked({
    "server.ts": SDK + registered("lend_copy"),
    "README.md": `Today:\n\n${call("«member»")}\n**Planned API:**\n\n${call("branch")}`,
  });
});

test("a paragraph that also gives the true version speaks of two", async () => {
  await assertMarked({
    "package.json": { dependencies: { react: "^19.1.0", vue: "^3.0.0" } },
    "AGENTS.md": "Main is built with React 19. The old branch uses React 18.\n\nThe admin page uses Vue «2».\n",
  });
});

test("a constant may hold the key of a setting", async () => {
  await assertMarked({
    "Prefs.java":
      'class Prefs {\n  static final String PREF_HOST_NAME = "desk.hostName";\n  static final String DEFAULT_HOST = "desk.local";\n}',
    "README.md":
      "| Name | Default |\n|---|---|\n| `PREF_HOST_NAME` | `localhost` |\n| `DEFAULT_HOST` | `«localhost»` |\n",
  });
});

test("a cover page's anchors and background are its site's", async () => {
  await assertMarked({ "docs/_coverpage.md": "[Start](#desk)\n\n![color](rgba(0,0,0,0))\n\n[More](«more.md»)\n" });
});

test("Go files beside a server's are read for tools, though they name no SDK", async () => {
  const made = (name) => `func F() kit.Tool { return kit.NewTool("${name}", "Does this at the desk.", shape, run) }`;
  const root = folder({
    "desk/a.go": `package desk\nimport "github.com/mark3labs/mcp-go/mcp"\n${made("lend_copy")}`,
    "desk/b.go": `package desk\n${made("renew_loan")}`,
  });
  assert.deepEqual((await json(root, ["tools"])).tools.map(({ name }) => name).toSorted(), ["lend_copy", "renew_loan"]);
});
