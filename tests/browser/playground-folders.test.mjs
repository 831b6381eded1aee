import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { badSkill, folder, goodSkill, json, link, tool } from "../support/cli.mjs";
import { committed, ENV } from "../support/git.mjs";
import { PARCELS, README, SERVER } from "../support/parcels-project.mjs";
import { PARCEL_TOOLS, startSdkServer } from "../support/servers/sdk-server.mjs";
import { assertAccessible, eventually } from "./support/page-checks.mjs";
import { usePlayground, workspaceIn } from "./support/playground.mjs";

const open = usePlayground();

const SECRET = "not-for-a-link";
const snapshot = (tools) => ({ axCheckSnapshot: 1, name: "parcels", tools });

/** Each is a folder, the rules that the command line reports there, and the ways of opening that show all of it. */
const PROJECTS = {
  "a server in source, with tests, fixtures and a config": [
    () =>
      committed({
        ...PARCELS,
        "README.md": `${README}- \`cancel_parcel\`: stops it\n- \`hold_parcel\`: behind a flag\n\nCall the \`weigh_parcel\` tool.\n`,
        "lib/scales.rb": "def weigh_parcel; end\n",
        "ax-check.config.json": {
          knownTools: ["hold_parcel"],
          severity: { "AXC-F006": "warning" },
          ignore: ["drafts"],
        },
        "drafts/skills/post/SKILL.md": badSkill("post"),
        "tests/fixtures/skills/post/SKILL.md": badSkill("post"),
        "tests/mock.test.ts": SERVER.replace("book_courier", "track_parcel"),
      }).root,
    ["AXC-F006"],
  ],
  "symlinks, a submodule and a nested repository": [
    () => {
      const repo = committed({
        "AGENTS.md":
          "See [a](CLAUDE.md), [b](engine/src/a.c), [c](.claude/skills/post/SKILL.md), [d](other/x.md), [e](src/gone.md).",
        "CLAUDE.md": link("AGENTS.md"),
        ".claude/skills/post": link("../../library/post"),
        "library/post/SKILL.md": badSkill("post"),
        "src/a.js": "",
        ".gitmodules": '[submodule "engine"]\n\tpath = engine\n',
      });
      repo.git("update-index", "--index-version", "4");
      return repo.change({ "other/.git/HEAD": "", "other/skills/x/SKILL.md": badSkill("x") }).root;
    },
    ["AXC-F002", "AXC-D002"],
    ["dropped"],
  ],
  "an ignored snapshot, and what git's own excludes ignore": [
    () =>
      committed({
        ".gitignore": ".ax-check/\nbuild/\n",
        "README.md": "Call the `parcel_track` tool.",
        "CLAUDE.md": link("./README.md"),
      }).change({
        ".ax-check/parcels.tools.json": snapshot(PARCEL_TOOLS),
        ".git/info/exclude": "mine/\n",
        "build/skills/post/SKILL.md": badSkill("post"),
        "mine/skills/post/SKILL.md": badSkill("post"),
      }).root,
    ["AXC-F006"],
  ],
  "versions and defaults": [
    () =>
      committed({
        "AGENTS.md": "Built with Rails 7.\n\n- `DESK_WAIT`: default 30\n",
        Gemfile: 'gem "rails"\n',
        "Gemfile.lock": "GEM\n  specs:\n    rails (8.0.2)\n",
        "wait.py": 'import os\nos.getenv("DESK_WAIT", "60")\n',
      }).root,
    ["AXC-F020", "AXC-F023"],
  ],
  "house rules from an installed package": [
    () =>
      committed({
        ".gitignore": "node_modules/\n",
        "ax-check.config.json": { extends: "house/ax-check.json" },
        "AGENTS.md": "Run `npm install` first.\n",
        "notes.txt": "npm install\n",
        "steps.json": ["npm install"],
      }).change({
        "node_modules/house/ax-check.json": {
          houseRules: [
            { id: "use-pnpm", files: ["*.md", "*.txt", "steps.json"], forbid: "npm install", message: "Use pnpm." },
          ],
        },
      }).root,
    ["use-pnpm"],
  ],
  "a skill's own folder": [() => join(folder({ "tests/SKILL.md": badSkill("post") }), "tests"), ["AXC-D002"]],
};

for (const [title, [lay, rules, ways = ["dropped", "picked"]]] of Object.entries(PROJECTS)) {
  test(`a folder gives the command line's report: ${title}`, async (t) => {
    const root = lay();
    const expected = await json(root, ["--no-history"], { inherit: ENV });
    const grave = expected.findings.filter(({ severity }) => severity !== "info").map(({ rule }) => rule);
    assert.deepEqual(
      rules.filter((rule) => !grave.includes(rule)),
      [],
    );

    const app = await open(t);
    for (const way of ways) {
      await app.openFolder(root, way);
      // The command line's paths start from the folder, and the page's show a skill's own.
      const text = await app.download(/^Download the report/, "JSON");
      assert.deepEqual(JSON.parse(text.replaceAll('"tests/SKILL.md"', '"SKILL.md"')), expected, way);
      await app.page.reload();
      await app.checked();
      assert.equal((await app.rulesFound()).length, expected.findings.length);
    }
  });
}

test("what the browser hides for a symlink is named, and no mention of it is stale", async (t) => {
  const outside = folder({ "a.md": "" });
  const { root } = committed({
    "AGENTS.md": "See [the notes](notes/a.md), [one](skills/post/SKILL.md) and [the other](library/post/SKILL.md).",
    notes: link(outside),
    "skills/post": link("../library/post"),
    "library/post/SKILL.md": goodSkill("post"),
  });
  const app = await open(t);
  await app.openFolder(root, "picked");
  assert.deepEqual(await app.rulesFound(), []);
  await app.notices.getByText(/not checked: notes/).waitFor();
  await app.findings.getByText("no git history").waitFor();
});

test("only what is read is kept, and a link holds only the files that are ticked", async (t) => {
  const app = await open(t);
  await app.openFolder(
    folder({
      ...PARCELS,
      ".env": `TOKEN=${SECRET}`,
      "config/secrets.ts": `export const KEY = "${SECRET}";`,
      "notes/private.md": SECRET,
      "data/export.json": { parameters: SECRET },
      "src/keys.ts": `export const KEY = "beside-the-server";`,
    }),
  );
  await app.page.reload();
  assert.ok(!JSON.stringify(await app.page.context().storageState({ indexedDB: true })).includes(SECRET));

  await app.button("Share").click();
  await app.page.getByText("The link itself will hold").waitFor();
  assert.equal(await app.page.getByRole("checkbox", { name: /keys\.ts.*code with no tools/ }).isChecked(), false);
  assert.equal(await app.page.getByLabel("Share link").count(), 0);
  await app.page.getByRole("checkbox", { name: "README.md" }).uncheck();
  await app.button("Make the link").click();
  const { files, tree } = workspaceIn(await app.page.getByLabel("Share link").inputValue());
  assert.deepEqual(files.map(({ path }) => path).toSorted(), [
    ".claude/skills/chase/SKILL.md",
    "package.json",
    "src/server.ts",
  ]);
  assert.ok(tree.includes("README.md"));
  await assertAccessible(app.page, "the share dialog");
});

test("a server that is connected is compared with the folder's snapshot of it", async (t) => {
  const [first, ...others] = PARCEL_TOOLS;
  const server = await startSdkServer({ cors: true, tools: [{ ...first, name: "renamed_tool" }, ...others] });
  t.after(server.close);
  const app = await open(t);
  await app.openFolder(
    folder({ "README.md": `Call the \`${first.name}\` tool.`, ".ax-check/parcels.tools.json": snapshot(PARCEL_TOOLS) }),
  );
  assert.deepEqual(await app.rulesFound(), []);
  await app.connect(server.url);
  await eventually(
    async () => (await app.rulesFound()).filter((rule) => /F006|F011/.test(rule)).toSorted(),
    ["AXC-F006", "AXC-F011"],
  );
});

test("edits of the source, the config and the known tools apply", async (t) => {
  const app = await open(t);
  await app.openFolder(folder({ ...PARCELS, "ax-check.config.json": "{}" }));
  const tools = app.page.getByRole("list", { name: "Tools read from source" });
  await tools.getByRole("button", { name: /^book_courier/ }).click();
  await eventually(() => app.page.evaluate(() => String(getSelection()).replaceAll('"', "")), "book_courier");
  await app.editor("src/server.ts").fill(SERVER.replace("book_courier", "order_courier"));
  await eventually(() => app.rulesFound(), ["AXC-F006"]);

  const setConfig = async (text) => {
    await app.page.getByRole("treeitem", { name: "ax-check.config.json" }).click();
    await app.editor("ax-check.config.json").fill(text);
  };
  await setConfig('{ "disabel": [] }');
  await app.findings.getByText(/ax-check\.config\.json:1:4/).waitFor();
  await setConfig('{ "disable": ["AXC-F006"] }');
  await app.findings.getByText("No findings").waitFor();
  await app.button("Rules").click();
  await app.page.getByRole("switch", { name: "Run AXC-F006" }).check();
  await eventually(() => app.page.locator(".rule-groups .badge").count(), 1);
  await app.page.getByLabel("knownTools").fill("other, book_*");
  await eventually(() => app.page.locator(".rule-groups .badge").count(), 0);
});

test("a project opens on its first finding, in a tree that the arrow keys work", async (t) => {
  const skills = Array.from({ length: 30 }, (_, n) => [`docs/part-${n}/README.md`, "# Part"]);
  const app = await open(t);
  await app.openFolder(folder({ ...Object.fromEntries(skills), "skills/post/SKILL.md": badSkill("post") }));
  await eventually(() => app.page.evaluate(() => String(getSelection())), "TODO");
  const rows = () => app.page.getByRole("treeitem").allTextContents();
  assert.deepEqual(await rows(), ["docs", "skills/post", "SKILL.md1 found"]);

  await app.page.getByRole("treeitem", { name: "docs" }).focus();
  for (const key of ["ArrowRight", "ArrowDown", "ArrowRight", "ArrowRight", "Enter"])
    await app.page.keyboard.press(key, { delay: 30 });
  await app.editor("docs/part-0/README.md").waitFor();
  await assertAccessible(app.page, "the tree");
});

test("source and its snapshot count once in the catalogue, which charts the cost at the start", async (t) => {
  const tools = [tool("track_parcel", "Gives the last scan."), tool("book_courier", "Books a courier.")];
  const root = folder({
    ...PARCELS,
    "CLAUDE.md": "Be brief. ".repeat(200),
    "generated.json": { tools },
    ".ax-check/parcels.tools.json": snapshot(tools),
  });
  const app = await open(t);
  await app.openFolder(root);
  await app.button("Catalogue").click();
  assert.equal(await app.page.locator(".totals dd").first().textContent(), "2");
  const { title, tokens } = (await json(root, ["context"])).clients[0];
  await app.page
    .locator(".client-cost summary", { hasText: title })
    .getByText(new RegExp(`^${tokens.toLocaleString("en")} `))
    .waitFor();
});
