import assert from "node:assert/strict";
import { test } from "node:test";
import { checkProject } from "ax-check/node";
import { run } from "../support/cli.mjs";
import { Repo } from "../support/git.mjs";

const skill = (body = "Book it.") =>
  `---\nname: ship\ndescription: Ships goods. Use when asked to ship.\n---\n${body}\n`;
const manifest = (root, fields, client = "claude") => ({
  [`${root}/.${client}-plugin/plugin.json`]: { name: root.split("/").pop(), ...fields },
});
const MARKET = {
  ".claude-plugin/marketplace.json": {
    name: "shop",
    owner: { name: "Shop" },
    plugins: [{ name: "post", source: "./plugins/post" }],
  },
  ...manifest("plugins/post", { version: "1.10.0" }),
  "plugins/post/skills/ship/SKILL.md": skill(),
};

async function said(files, options) {
  const repo = new Repo();
  repo.commit(MARKET);
  repo.commit(files);
  const { findings } = await checkProject({ cwd: repo.root, ...options });
  return findings
    .filter(({ rule }) => rule >= "AXC-F027" && rule <= "AXC-F030")
    .map(({ rule, severity, subject }) => `${rule} ${severity} ${subject}`);
}

test("one plugin's manifests must give one version", async () => {
  assert.deepEqual(await said(manifest("plugins/post", { version: "1.9.0" }, "cursor")), ["AXC-F027 warning version"]);
  assert.deepEqual(
    await said(manifest("plugins/post", { version: "1.10.0+codex.7", description: "Other." }, "codex")),
    [],
  );
});

test("a link or a script may not leave the plugin", async () => {
  const hooks = {
    hooks: { Stop: [{ hooks: [{ type: "command", command: "bash ${CLAUDE_PLUGIN_ROOT}/../../bin/stop.sh" }] }] },
  };
  const files = {
    "plugins/post/skills/ship/SKILL.md": skill("See [rates](../../../../rates.md) and [zones](../../zones.md)."),
    "plugins/post/hooks/hooks.json": hooks,
    "plugins/post/README.md": "See [rates](../../rates.md).",
    ...Object.fromEntries(["rates.md", "plugins/post/zones.md", "bin/stop.sh"].map((path) => [path, "x\n"])),
  };
  assert.deepEqual(await said(files), ["AXC-F028 warning bin/stop.sh", "AXC-F028 warning rates.md"]);
});

test("a marketplace must list the plugins beside its own", async () => {
  const files = {
    ...manifest("plugins/rates"),
    ...manifest("plugins/plugin-template"),
    ...manifest("labs/zones"),
    ...manifest("plugins/depots", {}, "cursor"),
  };
  assert.deepEqual(await said(files), ["AXC-F029 warning rates"]);
});

test("a change to a plugin's content without a new version gets advice", async () => {
  const [edit, since] = [{ "plugins/post/skills/ship/SKILL.md": skill("Print it.") }, { since: "HEAD~1" }];
  assert.deepEqual(await said(edit, since), ["AXC-F030 info post"]);
  assert.deepEqual(await said({ ...edit, ...manifest("plugins/post", { version: "1.11.0" }) }, since), []);
  assert.deepEqual(await said({ "plugins/post/README.md": "# Post\n" }, since), []);
  assert.deepEqual(await said(edit), []);
});

test("context gives what installing a plugin costs", async () => {
  const repo = new Repo();
  repo.commit({
    ...MARKET,
    ...manifest("plugins/rates"),
    "plugins/post/agents/clerk.md": "---\nname: clerk\ndescription: Fills in customs forms.\n---\nGo.\n",
  });
  const { plugins } = JSON.parse((await run(`${repo.root}/plugins/post`, ["context", "--format", "json"])).stdout);
  assert.deepEqual(
    plugins.map(({ name, load }) => [name, load.client, load.loaded.map((one) => one.name)]),
    [["post", "claude-code", ["1 skill", "1 subagent"]]],
  );
  const { stdout, code } = await run(repo.root, ["context", "--max-tokens", "5"]);
  assert.match(stdout, /From the plugin post, Claude Code loads about \d\d tokens/);
  assert.equal(code, 1);
});
