import assert from "node:assert/strict";
import { test } from "node:test";
import { applyFixes, lintSurface } from "ax-check";
import { checkProject } from "ax-check/node";
import MarkdownIt from "markdown-it";
import { format } from "prettier";
import { folder, link, read, run } from "../support/cli.mjs";
import { Repo } from "../support/git.mjs";
import { BOOK, LIST, serverOf, TRACK } from "../support/post-server.mjs";

const marked = (marker, body = "\n") => `<!-- ax-check:${marker} -->${body}<!-- /ax-check:${marker.split(" ")[0]} -->`;
const SERVER = { "src/server.ts": serverOf(TRACK, BOOK) };
const TABLE = `| Tool           | Description                      |
| -------------- | -------------------------------- |
| \`book_parcel\`  | Books a courier.                 |
| \`track_parcel\` | Gives the last scan of a parcel. |`;

async function findingsIn(files, options) {
  const repo = new Repo();
  repo.commit(files);
  const { findings } = await checkProject({ cwd: repo.root, ...options });
  return findings.filter(({ rule }) => /F0|S018/.test(rule));
}

/** What `--fix` puts between a marker and its end. A second run must find nothing. */
async function written(marker, files, body) {
  const repo = new Repo();
  repo.commit({ ...files, "README.md": `# Post\n\n## Parts\n\n${marked(marker, body)}\n\nThe end.\n` });
  await run(repo.root, ["--fix"]);
  const { findings } = await checkProject({ cwd: repo.root });
  assert.deepEqual(
    findings.filter(({ rule, severity }) => /F025|S018/.test(rule) && severity !== "info"),
    [],
  );
  const page = read(repo.root, "README.md");
  assert.equal(await format(page, { parser: "markdown", embeddedLanguageFormatting: "off" }), page);
  return /^# Post\n\n## Parts\n\n<!--.*?-->(.*)<!--.*?-->\n\nThe end\.\n$/s.exec(page)[1].trim();
}

test("tools are written as a table, a list or sections, and as a number", async () => {
  assert.equal(await written("tools", SERVER), TABLE);
  assert.equal(await written('tools as=list match="*_parcel, !track*"', SERVER), "- `book_parcel`: Books a courier.");
  assert.equal(await written("tool-count server=post", SERVER, "9"), "2");
  assert.equal(
    await written("tools as=sections match=book*", SERVER),
    `### \`book_parcel\`

Books a courier. It costs money.

| Parameter | Type           | Required | Default | Description |
| --------- | -------------- | -------- | ------- | ----------- |
| \`to\`      | string         | yes      |         | An address. |
| \`speed\`   | \`slow\`, \`fast\` | no       | \`slow\`  |             |`,
  );
});

test("a stale passage is one warning, and a formatter's layout is not stale", async () => {
  const stale = await findingsIn({
    "src/server.ts": serverOf(BOOK, LIST),
    "README.md": marked("tools", `\n\n${TABLE}\n\n`),
  });
  assert.deepEqual(
    stale.map(({ severity, message, fix }) => [severity, message, fix.safe]),
    [["warning", "This `tools` passage is out of date: it lacks `list_parcels`, and still has `track_parcel`.", true]],
  );
  assert.deepEqual(
    await findingsIn({ ...SERVER, "README.md": marked("tools", `\n${TABLE.replaceAll(/ +/g, " ")}\n\n`) }),
    [],
  );
});

test("a page that is no manual is read for its markers", async () => {
  const [finding] = await findingsIn({ ...SERVER, "src/TOOLS.md": marked("tools") });
  assert.equal(finding.path, "src/TOOLS.md");
});

test("a partial scan adds entries, removes none, and says what it needs", async () => {
  const files = { "src/server.ts": `${serverOf(BOOK, LIST)}server.registerTool(nameOf(), { description: "x" }, run);` };
  assert.match(
    await written("tools", files, `\n\n${TABLE}\n\n`),
    /book_parcel.*list_parcels.*track_parcel` +\| Gives the last/s,
  );
  const findings = await findingsIn({
    ...files,
    "README.md": `${marked("tools", `\n\n${TABLE}\n\n`)}\n\nAll ${marked("tool-count", "7")}.`,
  });
  const notes = findings.filter(({ severity }) => severity === "info");
  assert.equal(notes.length, 2);
  for (const { help } of notes) assert.match(help, /src\/server\.ts:6.*--stdio/);
});

test("skills, variables and commands are written", async () => {
  const skill = (name) => `---\nname: ${name}\ndescription: Does the ${name}. Use when asked.\n---\nText.\n`;
  const skills = { "skills/ship/SKILL.md": skill("ship"), ".claude/skills/release/SKILL.md": skill("release") };
  assert.equal(await written("skills as=list", skills), "- [`ship`](skills/ship/SKILL.md): Does the ship.");
  assert.match(await written("skills path=.claude/skills", skills), /\[`release`]/);

  const code = {
    "src/a.ts":
      "export const port = process.env.POST_PORT ?? 8080, key = process.env.POST_KEY, home = process.env.HOME;",
  };
  assert.equal(
    await written("variables", code, "\n\n| Variable |\n|---|\n| `POST_GONE` |\n\n"),
    "| Variable    | Default |\n| ----------- | ------- |\n| `POST_KEY`  |         |\n| `POST_PORT` | `8080`  |",
  );

  const program = {
    "package.json": { name: "post", bin: { post: "cli.js" } },
    "cli.js":
      'import { Command } from "commander";\nconst program = new Command();\nprogram.option("-q, --quiet");\nprogram.command("book").option("--to <place>");\nprogram.parse();',
  };
  assert.match(await written("commands as=list", program), /^- `post`: .*`--quiet`.*\n- `post book`: .*`--to VALUE`/);
});

test("include takes a file or a section, with links that still work", async () => {
  const guide = `# Guide\n\n## Rates\n\nSee [zones](zones.md) and [below](#more).\n\n### Heavy\n\nThere are ${marked("tool-count", "2")}.\n\n## More\n\nNo.\n`;
  const files = { ...SERVER, "docs/guide.md": guide, "docs/zones.md": "# Zones\n", "conf/a.toml": 'fence = "```"\n' };
  assert.equal(
    await written("include docs/guide.md#rates", files),
    "See [zones](docs/zones.md) and [below](docs/guide.md#more).\n\n### Heavy\n\nThere are 2.",
  );
  assert.equal(await written('include path="conf/a.toml"', files), '````toml\nfence = "```"\n````');
});

test("a wrong marker is an error at its place, with no fix", async () => {
  const outside = folder({ "secret.md": "Secret.\n" });
  const files = {
    ...SERVER,
    ".gitignore": ".env\n",
    ".env": "A=1",
    "out.md": link(`${outside}/secret.md`),
    "open.md": "```\ncode\n",
    "docs/b.md": marked("include ../README.md"),
  };
  for (const [page, said] of [
    ["<!-- ax-check:tools -->\n", /No `\/ax-check:tools` closes/],
    ["<!-- /ax-check:tools -->\n", /is not open/],
    ["<!-- ax-check:tols -->\n<!-- /ax-check:tools -->\n", /Did you mean `ax-check:tools`/],
    ["<!-- ax-check-tools -->\n<!-- /ax-check:tools -->\n", /Did you mean `ax-check:tools`/],
    [`<!-- ax-check:tools -->\nMine.\n\n${marked("skills")}\n<!-- /ax-check:tools -->`, /cannot nest/],
    [marked("tools as=tabel"), /`as` takes table, list or sections/],
    [marked("tools servr=post"), /no setting `servr`/],
    [`Text ${marked("tools", "")}`, /must start its line/],
    [marked("include ../secret.md"), /outside the project/],
    [marked("include out.md"), /no part of the project/],
    [marked("include .env"), /git ignores it/],
    [marked("include open.md"), /not closed/],
    [marked("include docs/b.md"), /includes itself: `README.md` → `docs\/b.md` → `README.md`/],
  ]) {
    const findings = (await findingsIn({ ...files, "README.md": page })).filter(({ path }) => path === "README.md");
    assert.deepEqual(
      findings.map(({ rule, severity, fix }) => [rule, severity, fix]),
      [["AXC-S018", "error", undefined]],
      page,
    );
    assert.match(findings[0].message, said);
  }
  const examples =
    "`<!-- ax-check:tools -->`\n\n```md\n<!-- ax-check:tools -->\n```\n\n<!-- ax-check: runs in CI -->\n";
  assert.deepEqual(await findingsIn({ ...SERVER, "README.md": examples }), []);
});

test("a change that outdates a passage is told so", async () => {
  const repo = new Repo();
  repo.commit({ ...SERVER, "README.md": marked("tools", `\n\n${TABLE}\n\n`) });
  repo.commit({ "src/server.ts": serverOf(BOOK) });
  const { findings } = await checkProject({ cwd: repo.root, since: "HEAD~1" });
  assert.deepEqual(
    findings.map(({ rule }) => rule),
    ["AXC-F025"],
  );
});

test("in MDX, a comment of its own silences a rule", async () => {
  const page = (comment) => ({ ...SERVER, "docs/a.mdx": `${comment}\n\nSee [rates](./rates.md).\n` });
  assert.equal((await findingsIn(page("{/* Rates */}"))).length, 1);
  assert.deepEqual(await findingsIn(page("{/* ax-check-ignore AXC-F002: built later */}")), []);
});

test("whatever the descriptions hold, they stay text, a second fix changes nothing, and the rest of the page is kept", async () => {
  const PIECES = [
    "|",
    "`",
    "``",
    "\\",
    "*",
    "_",
    "<b>",
    "</td>",
    "[a](b)",
    "![a](b)",
    "\n",
    "\n\n",
    "# ",
    "- ",
    "1. ",
    "```",
    "{x}",
    "&amp;",
    "https://a.b",
    "@you",
    " ",
    " ",
    "word",
    "日本",
    ". ",
    "-->",
    "<!--",
    "import a",
    "\u202e",
    "~~",
    "<!-- /ax-check:tools -->",
    "{/* /ax-check:tools */}",
    "`{/* /ax-check:tools */}`",
  ];
  let seed = 24;
  const below = (limit) => (seed = (seed * 48271) % 2147483647) % limit;
  const pick = (items) => items[below(items.length)];
  const noise = () => Array.from({ length: below(9) }, () => pick(PIECES)).join("");
  const allowed = /^(table|thead|tbody|tr|th|td|p|code|ul|li|h2)$/;
  for (let round = 0; round < 400; round++) {
    const tools = Array.from({ length: 1 + below(3) }, (_, index) => ({
      name: `tool_${index}${below(5) ? "" : noise()}`,
      description: noise(),
      inputSchema: {
        type: "object",
        properties: { [`p${noise()}`]: { type: "string", description: noise(), default: noise() } },
      },
    }));
    const [isMdx, end, margin, as] = [
      below(3) === 0,
      pick(["\n", "\r\n"]),
      pick(["", "", "> "]),
      pick(["table", "list", "sections"]),
    ];
    const comment = (text) => (isMdx ? `{/* ${text} */}` : `<!-- ${text} -->`);
    const head = `${pick(["", "\ufeff"])}# Mine${end}${end}Before *é*.${end}${end}${margin}${comment(`ax-check:tools as=${as}`)}`;
    const tail = `${comment("/ax-check:tools")}${end}${end}After \`this\`.${pick(["", end])}`;
    const [path, options] = [
      isMdx ? "README.mdx" : "README.md",
      { servers: [{ name: "post", tools }], only: ["AXC-F", "AXC-S018"] },
    ];
    const files = [{ path, content: `${head}${end}${margin}old${end}${margin}${tail}` }];
    const fixed = applyFixes(files, lintSurface(files, options));
    const told = JSON.stringify({ tools, content: fixed[0]?.content });
    const { content } = fixed[0] ?? assert.fail(told);
    assert.ok(content.startsWith(head) && content.endsWith(tail), told);
    assert.deepEqual(
      lintSurface(fixed, options).findings.filter((one) => one.path === path),
      [],
      told,
    );
    assert.equal(content.replaceAll(end, "").includes("\n"), false, told);
    const body = content.slice(head.length, -tail.length).replaceAll(/^> ?/gm, "");
    const html = new MarkdownIt({ html: true }).render(body);
    for (const [, tag] of html.matchAll(/<\/?([^\s>]+)/g)) assert.match(tag, allowed, told);
    assert.equal(
      html.split({ table: "<tr>", list: "<li>", sections: "<h2>" }[as]).length - 1,
      tools.length + (as === "table" ? 1 : 0),
      told,
    );
  }
});

test("a wrapper whose every call was read leaves the scan whole", async () => {
  const source = (more) => `import { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
export function create() {
  const server = new McpServer({ name: "post" });
  const tool = (name, description, run) => server.registerTool(name, { description }, run);
  tool("book_parcel", "Books a courier.", book);
  ${more}
}`;
  const fixed = (more) => written("tools", { "src/server.ts": source(more) }, `\n\n${TABLE}\n\n`);
  assert.doesNotMatch(await fixed(""), /track_parcel/);
  assert.match(await fixed("addMore(tool);"), /track_parcel/);
  assert.match(await fixed('tool(nameOf(), "Tracks a parcel.", track);'), /track_parcel/);
});
