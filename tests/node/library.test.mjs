import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { describe, test } from "node:test";
import * as library from "ax-check";
import * as slim from "ax-check/slim";
import { IF_SHIPPED } from "../support/cli.mjs";

const require = createRequire(import.meta.url);
const { applyFixes, createBaseline, formatReport, inspectSurface, lintSurface, rules } = library;

const tool = (name, description) => ({ name, description, inputSchema: { type: "object" } });
const lend = tool("lend_book", "Records that a member has taken a copy home.");
const search = tool("search_shelves", "Finds titles by author, subject or year.");
const drift = { servers: [{ name: "books", tools: [lend, search] }], only: ["AXC-F006"] };
const STALE = "Call the `lend_books` tool first.";
const agents = (content) => [{ path: "AGENTS.md", content }];
const subjects = (report) => report.findings.map((finding) => finding.subject);
const utf16 = (text) => Buffer.from(`\uFEFF${text}`, "utf16le");

describe("entry points", () => {
  const LIBRARY =
    "TrapError applyFixes createBaseline createWorkspace formatReport init inspectSurface lintSurface listTools rules";
  const FULL = `${LIBRARY} compareTools formatToolChanges`;
  const EXPORTS = { "ax-check": FULL, "ax-check/slim": LIBRARY, "ax-check/node": `${FULL} checkProject verify` };

  for (const [specifier, names] of Object.entries(EXPORTS)) {
    for (const [way, load] of Object.entries({ import: () => import(specifier), require: () => require(specifier) })) {
      test(`${specifier} works through ${way}, with or without init`, async () => {
        const entry = await load();
        assert.deepEqual(Object.keys(entry).toSorted(), names.split(" ").toSorted());
        const report = entry.lintSurface(agents(STALE), drift);
        assert.deepEqual(subjects(report), ["lend_books"]);
        await entry.init();
        assert.deepEqual(entry.lintSurface(agents(STALE), drift), report);
      });
    }
  }

  test("every entry recognises the TrapError of another", () => {
    assert.ok(new (require("ax-check/node").TrapError)("stopped") instanceof slim.TrapError);
    assert.ok(!(new Error("stopped") instanceof slim.TrapError));
  });
});

describe("a wrong argument throws a TypeError that names it", () => {
  const report = lintSurface([]);
  const circular = {};
  circular.self = circular;
  const CASES = [
    ["files", () => lintSurface()],
    ["files", () => inspectSurface("AGENTS.md")],
    ["files[0]", () => lintSurface([null])],
    ["files[1].path", () => lintSurface([...agents(""), { content: "" }])],
    ["files[0].content", () => lintSurface(agents(7))],
    ["files[0].role", () => lintSurface([{ path: "a.md", content: "", role: "main" }])],
    ["options", () => lintSurface([], null)],
    ["options", () => lintSurface([], { tree: circular })],
    ["options.only", () => lintSurface([], { only: "AXC-F006" })],
    ["options.only", () => lintSurface([], { only: ["no-such-rule"] })],
    ["options.minConfidence", () => lintSurface([], { minConfidence: "some" })],
    ["options.duplicateThreshold", () => lintSurface([], { duplicateThreshold: 2 })],
    ["options.duplicateThreshold", () => lintSurface([], { duplicateThreshold: NaN })],
    ["options.packages", () => lintSurface([], { packages: new Map() })],
    ["options.tree", () => lintSurface([], { tree: { paths: [1] } })],
    ["options.servers", () => lintSurface([], { servers: {} })],
    ["options.servers[0].name", () => lintSurface([], { servers: [{ tools: [] }] })],
    ["options.servers[0].tools", () => lintSurface([], { servers: [{ name: "a", tools: [circular] }] })],
    ["options.servers[2]", () => lintSurface([], { servers: [...drift.servers, ...drift.servers, null] })],
    ["options.snapshots[0].tools", () => lintSurface([], { snapshots: [{ name: "a", tools: {} }] })],
    ["minConfidense", () => lintSurface([], { minConfidense: "low" })],
    ["report", () => formatReport(undefined, [])],
    ["report.findings", () => createBaseline({})],
    ["report.findings[0]", () => applyFixes([], { ...report, findings: [null] })],
    ["options.format", () => formatReport(report, [], { format: "pdf" })],
    ["options.unsafe", () => applyFixes([], report, { unsafe: "yes" })],
  ];
  for (const [name, call] of CASES) {
    test(String(call).slice(6), () => {
      assert.throws(call, (error) => {
        assert.ok(error instanceof TypeError, String(error));
        assert.ok(error.message.includes(name), error.message);
        return true;
      });
      assert.deepEqual(subjects(lintSurface(agents(STALE), drift)), ["lend_books"]);
    });
  }
});

describe("positions count UTF-16 units", () => {
  const LEADS = {
    emoji: "👩‍💻🎉 ",
    CJK: "図書館の𠮷田さん: ",
    "a BOM": "\uFEFF",
    CRLF: "# Books\r\n\r\nOne line.\r\n",
    "a lone surrogate": "\uD83D ",
  };
  for (const [name, lead] of Object.entries(LEADS)) {
    test(`after ${name}`, () => {
      const content = lead + STALE;
      const offset = content.indexOf("lend_books");
      const lines = content.slice(0, offset).split("\n");
      const start = { line: lines.length, column: lines.at(-1).length + 1, offset };
      const end = { line: start.line, column: start.column + 10, offset: offset + 10 };
      assert.deepEqual(lintSurface(agents(content), drift).findings[0].range, { start, end });
    });
  }

  test("bytes in any encoding give the report of their text", () => {
    const text = `# Café\r\n\r\nDéjà vu. ${STALE}\r\n`;
    const expected = lintSurface(agents(text), drift);
    assert.equal(expected.findings.length, 1);
    const encodings = {
      "UTF-8": new TextEncoder().encode(text),
      "UTF-8 with a BOM": Buffer.from(`\uFEFF${text}`),
      "UTF-16LE": utf16(text),
      "UTF-16BE": utf16(text).swap16(),
      "Windows-1252": Buffer.from(text, "latin1"),
      "a view into a larger buffer": Buffer.from(`before${text}after`).subarray(6, -5),
    };
    for (const [name, bytes] of Object.entries(encodings)) {
      assert.deepEqual(lintSurface(agents(bytes), drift), expected, name);
    }
  });

  test("a finding on a served tool is in the list's indented JSON", () => {
    const tools = [tool("greet", "Waves 👋 at \uD83D a new member."), tool("renew_loan", "TODO")];
    const [{ path, range }] = lintSurface([], { servers: [{ name: "books", tools }], only: ["AXC-D002"] }).findings;
    assert.equal(path, "mcp:books");
    assert.match(JSON.stringify(tools, null, 2).slice(range.start.offset, range.end.offset), /^"?TODO"?$/);
  });
});

describe("lintSurface", () => {
  const files = [
    ...agents(STALE),
    { path: ".mcp.json", content: '{ "mcpServers": ' },
    { path: "tools.json", content: JSON.stringify([lend, lend, tool("renew_loan", "TODO")]) },
  ];

  test("reports a broken file, and checks the others", () => {
    const found = lintSurface(files, { servers: drift.servers }).findings.map(({ path, rule }) => `${path} ${rule}`);
    for (const expected of [".mcp.json AXC-S001", "AGENTS.md AXC-F006", "tools.json AXC-D002"]) {
      assert.ok(found.includes(expected), `${expected} is not in ${found}`);
    }
  });

  test("gives the same bytes for the same input, in any order, instance and build", () => {
    const bytes = (entry, input) => JSON.stringify(entry.lintSurface(input, { servers: drift.servers }));
    const expected = bytes(library, files);
    assert.equal(bytes(library, files), expected);
    assert.equal(bytes(library, files.toReversed()), expected);
    assert.equal(bytes(require("ax-check"), files), expected);
    assert.equal(bytes(slim, files), expected);
  });

  test("merges the servers that share a name", () => {
    const servers = [
      { name: "books", tools: [lend] },
      { name: "books", tools: [lend, search] },
    ];
    const given = structuredClone(servers);
    const report = lintSurface(agents("Call the `search_shelves` tool."), { servers, only: ["AXC-F006", "AXC-D014"] });
    assert.deepEqual(report.findings, []);
    assert.deepEqual(
      report.observations.map(({ server, tools }) => [server, tools]),
      [["books", 2]],
    );
    assert.deepEqual(servers, given);
  });

  test("reports a served list that is too deep to serialise", () => {
    let inputSchema = {};
    for (let depth = 0; depth < 100_000; depth++) inputSchema = { items: inputSchema };
    const { findings } = lintSurface([], { servers: [{ name: "deep", tools: [{ name: "dig", inputSchema }] }] });
    assert.deepEqual(
      findings.map(({ path, rule }) => [path, rule]),
      [["mcp:deep", "AXC-S001"]],
    );
  });
});

describe("the other operations", () => {
  test("applyFixes returns only the changed files: text as text, bytes in their encoding", () => {
    const text = `\uFEFF🎉 ${STALE}\r\n`;
    const fixed = text.replace("lend_books", "lend_book");
    const files = [
      { path: "README.md", content: "Nothing to mend." },
      { path: "AGENTS.md", content: text },
      { path: "docs\\guide.md", content: utf16(text.slice(1)) },
    ];
    const report = lintSurface(files, drift);
    assert.deepEqual(applyFixes(files, report, { unsafe: true }), [
      { path: "AGENTS.md", content: fixed },
      { path: "docs\\guide.md", content: new Uint8Array(utf16(fixed.slice(1))) },
    ]);
  });

  test("formatReport shows the line of a finding, however the path was spelt", () => {
    for (const path of ["docs/guide.md", "./docs/guide.md", "docs\\guide.md"]) {
      const files = [{ path, content: STALE }];
      assert.ok(formatReport(lintSurface(files, drift), files).includes(STALE), path);
    }
  });

  test("formatReport takes a report that has been through JSON", () => {
    const report = JSON.parse(JSON.stringify(lintSurface(agents(STALE), drift)));
    const { runs } = JSON.parse(formatReport(report, agents(STALE), { format: "sarif" }));
    assert.deepEqual(
      runs[0].results.map((result) => result.ruleId),
      ["AXC-F006"],
    );
  });

  test("a baseline accepts its findings after their lines move, and no others", () => {
    const baseline = createBaseline(lintSurface(agents(STALE), drift));
    const report = lintSurface(agents(`Call the \`search_shelf\` tool.\n\n${STALE}`), { ...drift, baseline });
    assert.deepEqual(subjects(report), ["search_shelf"]);
    assert.equal(report.summary.suppressed, 1);
  });

  test("inspectSurface gives the tools and the claims", () => {
    const { tools, claims } = inspectSurface(agents(STALE), drift);
    assert.deepEqual(
      tools.map(({ name }) => name),
      ["lend_book", "search_shelves"],
    );
    assert.ok(tools.every(({ tokens }) => tokens > 0));
    assert.deepEqual(
      claims.map(({ name, served }) => [name, served]),
      [["lend_books", false]],
    );
  });

  test("rules gives examples that fire through the library", () => {
    const all = rules();
    assert.equal(all.find(({ id }) => id === "AXC-F006").name, "claimed-tool-not-served");
    for (const { id, example } of all) {
      const fires = (files) => lintSurface(files, { ...example.options, only: [id] }).findings.length > 0;
      assert.deepEqual([id, fires(example.before), fires(example.after)], [id, true, false]);
    }
  });
});

describe("the slim build", () => {
  const sources = [
    { path: "server.py", content: '@mcp.tool()\ndef renew_loan(loan_id: str):\n    """TODO"""\n' },
    { path: "server.ts", content: 'server.registerTool("renew_loan", { description: "TODO" }, renew);\n' },
  ];
  const paths = (items) => items.flatMap(({ path }) => path ?? []);

  test("lists as skipped the source that the full build reads", IF_SHIPPED, () => {
    assert.deepEqual(paths(lintSurface(sources, { only: ["AXC-D002"] }).findings), paths(sources));
    const report = slim.lintSurface(sources, { only: ["AXC-D002"] });
    assert.deepEqual(report.findings, []);
    assert.deepEqual(paths(report.skipped), paths(sources));
  });

  test("holds neither parser", IF_SHIPPED, () => {
    const [full, small] = ["ax-check.wasm", "ax-check.slim.wasm"].map((name) =>
      readFileSync(require.resolve(`ax-check/${name}`)),
    );
    // A crate's name is in the places of its panics.
    for (const crate of ["oxc_parser", "ruff_python_parser"]) {
      assert.deepEqual([crate, full.includes(crate), small.includes(crate)], [crate, true, false]);
    }
  });
});
