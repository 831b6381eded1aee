// What is said of tools: their parameters, sample calls, and how many there are. What is reported stands in «…».

import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { assertMarked, fence } from "../support/marked.mjs";

const server = ({ limit = "z.number().max(200).default(50)", more = "" } = {}) => ({
  "index.ts": `import { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
const server = new McpServer({ name: "desk", version: "1" });
server.registerTool("list_loans", {
  description: "Shows the books that one reader has out, the oldest first.",
  inputSchema: { reader: z.string(), limit: ${limit}, order: z.enum(["due", "title"]).optional(), page: z.number().optional() },
}, async ({ page = 1 }) => list(page));
server.registerTool("renew_loan", { description: "Extends one loan by a further term.", inputSchema: { loan_id: z.string() } }, renew);
server.registerTool("return_book", { description: "Ends a loan when its book is back.", inputSchema: { loan_id: z.string() } }, end);
${more}`,
});
const readme = (...parts) => ({ ...server(), "README.md": `# Desk\n\n${parts.join("\n\n")}\n` });
const table = (header, ...rows) =>
  [header, header.replace(/[^|]+/g, "---"), ...rows].map((row) => `| ${row} |`).join("\n");
const fixesOf = (findings) => findings.map(({ fix }) => fix?.edits[0].text);

describe("a tool's reference", () => {
  test("in a sentence that names the tool last", async () => {
    const said = (tool, value) => `The \`limit\` parameter of \`${tool}\` defaults to ${value}.`;
    await assertMarked(
      readme("## list_loans", said("list_loans", "«20»"), said("list_loans", 50), said("renew_loan", 20)),
    );
  });

  test("in a table", async () => {
    const findings = await assertMarked(
      readme(
        "## list_loans",
        table(
          "Parameter | Type | Required | Default | About",
          "`reader` | «int» | «No» | | Whose",
          "`limit` | number | No | «20» | How many (1-«100»)",
          "`order` | string | No | | `due` or `«author»`",
        ),
      ),
    );
    assert.deepEqual(fixesOf(findings), ["str", "Yes", "50", "200", "title"]);
  });

  test("in a list, a line and a signature, with the handler's own default", () =>
    assertMarked(
      readme(
        "- **list_loans**\n  - `reader` (string, «optional»)\n  - `page`: which, default «2»",
        "- `list_loans`: takes `limit` (default «10», max 200)",
        "### `list_loans(reader, limit=«10»)`",
      ),
    ));

  test("in another language, by its structure", () =>
    assertMarked(
      readme(
        "## list_loans",
        table(
          "Nimi | Tyyppi | Pakollinen",
          "`reader` | string | ✅",
          "`limit` | «boolean» | ❌",
          "`order` | string | ❌",
        ),
        "## renew_loan",
        table("Nimi | Valinnainen", "`loan_id` | ❌"),
      ),
    ));

  test("a result's fields and a conditional need are left alone", () =>
    assertMarked(
      readme(
        "## list_loans",
        "- `reader` (optional): required unless a card is shown",
        "Returns:",
        "- `limit` (string): as it was applied",
      ),
    ));

  test("in the tool's own description", () =>
    assertMarked({
      "server.py": `from fastmcp import FastMCP
mcp = FastMCP("desk")

@mcp.tool(description="""Shows the books that one reader has out.

- limit: how many (default: «10»)
""")
def list_loans(limit: int = 50): ...
`,
    }));
});

describe("a sample call", () => {
  const request = (given) => fence("json", `{"name": "${given[0]}", "arguments": ${given[1]}}`);

  test("that the schema refuses", async () => {
    const findings = await assertMarked(
      readme(
        request(["«list_loans»", '{"limit": 5}']),
        request(["list_loans", '{"reader": «7», "limit": «500»}']),
        'Call `list_loans(reader="a", limit="«few»")`.',
      ),
    );
    assert.match(findings[0].message, /to call `list_loans` without `reader`; index.ts:5 requires it/);
    assert.deepEqual(fixesOf(findings), [undefined, undefined, "200", undefined]);
  });

  test("that stands alone in the tool's section", () =>
    assertMarked(
      readme(
        "## list_loans",
        `Example:\n\n${fence("json", '{"reader": "a", "limit": «900», "«sort»": "due"}')}`,
        `Example response:\n\n${fence("json", '{"reader": 7}')}`,
        fence("", '«list_loans»: {"limit": 5}'),
      ),
    ));

  test("with an elision, a placeholder or a warning is left alone", () =>
    assertMarked(
      readme(
        fence("", "list_loans(..., limit=5)", 'list_loans("a", limit=5)', "list_loans()"),
        request(["list_loans", '{\n"limit": 5\n// ...\n}']),
        request(["list_loans", '{"reader": "<card>", "limit": "<how many>"}']),
        "Page with `list_loans(page=2)`.",
        fence("", "# Wrong", "list_loans(limit=900)"),
      ),
    ));

  test("that a change leaves short of an argument is sure, even in running text", () =>
    assertMarked([readme('Page with `«list_loans»(reader="a")`.'), server({ limit: "z.number()" })], { since: true }));
});

describe("a count", () => {
  test("of all, or of the list that follows", async () => {
    const findings = await assertMarked(
      readme(
        "![tools](https://img.shields.io/badge/tools-«5»-blue)",
        "This server offers «four» tools.",
        "## Loans (2 tools)",
        "- `list_loans`\n- `renew_loan`",
        "## Tools («2»)",
        "- `list_loans`\n- `renew_loan`\n- `return_book`",
      ),
    );
    assert.deepEqual(fixesOf(findings), ["3", "three", "3"]);
  });

  test("that is a bound, another's or a part is left alone", () =>
    assertMarked(
      readme(
        "This server offers 2+ tools. Some clients take up to 40 tools.",
        "These two tools change a loan:",
        "- `renew_loan`\n- `return_book`",
        "## Comparison",
        table("What | Shelf | Desk", "Tools | 9 | 3"),
      ),
    ));

  test("of skills", () => {
    const skill = (name) => `---\nname: ${name}\ndescription: Use when asked to ${name} a book.\n---\nDo it.\n`;
    return assertMarked({
      "skills/bind/SKILL.md": skill("bind"),
      "skills/shelve/SKILL.md": skill("shelve"),
      "README.md": "This plugin has «3» skills.",
    });
  });

  test("that a new tool outdates is sure", () => {
    const more = 'server.registerTool("pay_fine", { description: "Settles what a reader owes for late books." }, pay);';
    return assertMarked([readme("Agents get «3» lending tools from it."), server({ more })], { since: true });
  });
});
