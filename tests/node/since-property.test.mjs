// What a plain run reports after a change and not before, `--since` reports too, under any `--only`.

import assert from "node:assert/strict";
import { test } from "node:test";
import { checkProject } from "../../dist/node.js";
import { Random } from "../../scripts/bench/random.mjs";
import { link } from "../support/cli.mjs";
import { doc, Repo, ZONES } from "../support/git.mjs";

const json = (value) => JSON.stringify(value, null, 2);
const server = (...names) =>
  `mcp = FastMCP("post")\n${names.map((name) => `@mcp.tool\ndef ${name}():\n    """Does ${name} for the sender's account."""\n`).join("")}`;
const hook = json({ hooks: { Stop: [{ hooks: [{ type: "command", command: "sh tools/tidy.sh" }] }] } });
const guide = ({
  stale = "src/a/index.js",
  title = "Planned",
  silence = "<!-- ax-check-ignore F001: later -->",
} = {}) =>
  doc(
    "Zones are in `src/zones.js`, and `quoteRate()` prices them. Run `make lint` and `npm run check`.",
    `See \`${stale}\`, [the maps](libs/maps/README.md) and [the notes](notes/local.md).`,
    `${silence}\nRates are in \`src/a/rates.js\`.`,
    `## ${title}\n\n- \`src/b/cache.js\``,
  );

const PROJECT = {
  "AGENTS.md": guide(),
  "desk/AGENTS.md": "Be brief.\n",
  "desk/CLAUDE.md": link("AGENTS.md"),
  "README.md": doc(
    "## Tools",
    "- `book_parcel`\n- `track_parcel`\n- `hold_parcel`\n- `burn_parcel`",
    "Run `tools/old.sh`.",
  ),
  ".claude/settings.json": hook,
  ".claude/rules/web.md": "---\npaths: web/**\n---\nBe tidy.\n",
  ".gitignore": "notes/\ntools/old.sh\n",
  "ax-check.config.json": json({ knownTools: ["hold_parcel"] }),
  Makefile: "lint:\n\ttrue\n",
  "package.json": json({ scripts: { check: "tsc" } }),
  "src/zones.js": ZONES,
  "src/a/k.js": "legacy.quoteRate();\n",
  "src/b/k.js": "",
  "tools/tidy.sh": "true\n",
  "web/index.html": "",
};
const SERVER = { "server.py": server("book_parcel", "track_parcel") };

/** Each makes a fault, in the project with what it needs. */
const CHANGES = {
  "leaves a symlink dangling": { change: { "desk/AGENTS.md": null } },
  "deletes the only Makefile": { change: { Makefile: null } },
  "deletes the only package.json": { change: { "package.json": null } },
  "removes a submodule": { change: { "libs/maps": null } },
  "adds the first server": { change: SERVER },
  "drops a known tool": { needs: SERVER, change: { "ax-check.config.json": "{}" } },
  "changes one stale path into another": { change: { "AGENTS.md": guide({ stale: "src/b/index.js" }) } },
  "turns a plan into a statement": { change: { "AGENTS.md": guide({ title: "Files" }) } },
  "removes a comment that silenced a fault": { change: { "AGENTS.md": guide({ silence: "" }) } },
  "stops ignoring a path": { change: { ".gitignore": "" } },
  "removes the last trace of a name": { change: { "src/a/k.js": "" } },
  "deletes a hook's script": { change: { "tools/tidy.sh": null } },
  "empties a rule's folder": { change: { web: null } },
  "moves a file": { change: { "src/zones.js": null, "src/geo/zones.js": ZONES } },
};

function started(needs) {
  const repo = new Repo().change({ ...PROJECT, ...needs, ".gitignore": "" });
  const maps = new Repo(`${repo.change({ "libs/maps/README.md": "Maps\n" }).root}/libs/maps`);
  maps.commit();
  repo.commit({ "src/rates.js": "export function quoteRate() {}\n", "tools/old.sh": "true\n" });
  repo.commit({ "src/rates.js": null, "tools/old.sh": null, ".gitignore": PROJECT[".gitignore"] });
  return repo;
}

async function faults({ root }, options) {
  const { findings } = await checkProject({ cwd: root, ...options });
  return findings.map(({ rule, path, subject = "" }) => `${rule} ${path} ${subject}`);
}

async function assertCaught(steps) {
  const repo = started(Object.assign({}, ...steps.map(({ needs }) => needs)));
  const before = await faults(repo);
  repo.commit(Object.assign({}, ...steps.map(({ change }) => change)));
  const made = (await faults(repo)).filter((fault) => !before.includes(fault));
  assert.notDeepEqual(made, []);
  for (const only of [undefined, ...new Set(made.map((fault) => fault.split(" ")[0]))]) {
    const reported = await faults(repo, { since: "HEAD~1", only: only && [only] });
    const missed = made.filter((fault) => fault.startsWith(only ?? "") && !reported.includes(fault));
    assert.deepEqual(missed, [], `under --only ${only}`);
    assert.deepEqual(
      reported.filter((fault) => before.includes(fault)),
      [],
    );
  }
}

for (const [what, step] of Object.entries(CHANGES)) test(`a change that ${what}`, () => assertCaught([step]));

test("several at once", async () => {
  const random = new Random(20);
  for (let round = 0; round < 4; round++) await assertCaught(Object.values(CHANGES).filter(() => random.next() < 0.4));
});

test("a server that is renamed under its deny rule", async () => {
  const config = (name) => ({
    ".mcp.json": json({ mcpServers: { [name]: { command: "npx", args: ["db-mcp@1.0.0"] } } }),
  });
  const repo = new Repo();
  repo.commit({ ...config("db"), ".claude/settings.json": json({ permissions: { deny: ["mcp__db__drop_table"] } }) });
  repo.commit(config("postgres"));
  const [{ rule, severity, suggestions }] = (await checkProject({ cwd: repo.root, since: "HEAD~1" })).findings;
  assert.deepEqual([rule, severity, suggestions], ["AXC-F016", "error", ["postgres"]]);
});
