import assert from "node:assert/strict";
import { existsSync, rmSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import {
  badSkill,
  folder,
  goodSkill,
  json,
  link,
  read,
  repository,
  run,
  STALE,
  TOOLS,
  write,
} from "../support/cli.mjs";
import { doc, drifted, ENV, GUIDE, rates, Repo, watchedGit } from "../support/git.mjs";
import { Editor } from "../support/lsp.mjs";
import { NEEDS_SH } from "../support/platform.mjs";
import { PARCELS, README, SERVER } from "../support/parcels-project.mjs";

const SKILL = ".claude/skills/post/SKILL.md";
const shows = (editor, places) => editor.until(() => assert.deepEqual(editor.places, places));

/** Waits for just the findings that the command line gives in `root`. */
async function agrees(editor, root) {
  const { findings } = await json(root, [], { inherit: ENV });
  const expected = findings.map(({ path, rule, range, message, help }) =>
    [path, rule, range.start.line - 1, range.start.column - 1, `${message}\n${help}`].join(" "),
  );
  const shown = () =>
    [...editor.diagnostics].flatMap(([path, list]) =>
      list.map(({ code, range, message }) => [path, code, range.start.line, range.start.character, message].join(" ")),
    );
  await editor.until(() => assert.deepEqual(shown().toSorted(), expected.toSorted()));
  return findings.map(({ message }) => message);
}

test("it gives the command line's findings, with history, for files that are not open", async (t) => {
  const { root, told } = drifted({ [SKILL]: badSkill("post") });
  const editor = await Editor.start(t, root, { env: ENV });
  const messages = await agrees(editor, root);
  assert.deepEqual(
    told.filter((one) => !messages.includes(one)),
    [],
  );

  const [{ codeDescription, source }] = editor.diagnostics.get(SKILL);
  assert.equal(source, "ax-check");
  assert.match(read(fileURLToPath(codeDescription.href), ""), /# AXC-D002/);
  assert.equal(await editor.quit(), 0);
});

test("a tool renamed in unsaved source underlines the README, until the source is closed", async (t) => {
  const repo = new Repo();
  repo.commit(PARCELS);
  const editor = await Editor.start(t, repo.root, { env: ENV });
  for (const name of ["locate_parcel", "locate_shipment"]) {
    const renamed = SERVER.replace("track_parcel", name);
    editor.type("src/server.ts", renamed);
    const messages = await agrees(editor, repo.clone().change({ "src/server.ts": renamed }).root);
    assert.match(messages.join(), new RegExp(`track_parcel.*renamed to .${name}`));
    assert.ok(editor.places.includes("F006 README.md:5"));
  }
  editor.close("src/server.ts");
  await shows(editor, []);
  assert.equal(read(repo.root, "src/server.ts"), SERVER);
});

test("after each of a run of edits it says what the command line would say of the saved text", async (t) => {
  const { repo, root } = drifted({ "src/other.js": "export {};\n" });
  const editor = await Editor.start(t, root, { env: ENV });
  const saved = repo.clone();
  const seen = new Set();
  for (const [path, text] of [
    ["AGENTS.md", `Read this first.\n\n📦 ${GUIDE}`],
    ["AGENTS.md", `${GUIDE}\nMore is in \`src/gone.js\`, and in \`src/zones.js\`.\n`],
    ["src/other.js", rates("quoteRate")],
    ["src/other.js", `import { McpServer } from "@modelcontextprotocol/sdk";\nserver.tool("a", "TODO", run);`],
    ["CLAUDE.md", doc("See `src/zones.js`.")],
    ["AGENTS.md", doc("Nothing.")],
  ]) {
    if (existsSync(join(root, path))) editor.type(path, text);
    else editor.open(path, text);
    seen.add((await agrees(editor, saved.change({ [path]: text }).root)).join());
  }
  assert.ok(seen.size >= 5, [...seen].join("\n"));
});

test("typing that names nothing new does not ask git again", NEEDS_SH, async (t) => {
  const [{ root }, git] = [drifted(), watchedGit()];
  const editor = await Editor.start(t, root, { env: { ...ENV, ...git.env } });
  await shows(editor, ["F001 AGENTS.md:3", "F013 AGENTS.md:5"]);
  const runs = () => git.calls().filter((call) => call.includes("--resolve-git-dir")).length;
  assert.equal(runs(), 1);

  editor.type("AGENTS.md", `Hello.\n\n${GUIDE}`);
  await shows(editor, ["F001 AGENTS.md:5", "F013 AGENTS.md:7"]);
  editor.type("src/rates.js", `// A note.\n${rates("quoteTariff")}`);
  // Longer than the pause after which it would ask.
  await new Promise((resolve) => setTimeout(resolve, 1000));
  assert.equal(runs(), 1);
});

test("edits that pile up are answered for the last of them", async (t) => {
  const readme = (blankLines) => `${README}${"\n".repeat(blankLines)}Call the \`parcel_track\` tool.`;
  const editor = await Editor.start(t, repository({ ...PARCELS, "README.md": readme(1) }));
  await shows(editor, ["F006 README.md:8"]);
  let last;
  for (let count = 1; count <= 100; count++) last = editor.type("README.md", readme(count));
  await shows(editor, ["F006 README.md:107"]);

  const answers = editor.published.filter(({ path, version }) => path === "README.md" && version > 1);
  assert.equal(answers.at(-1).version, last);
  assert.ok(answers.length < 50, `${answers.length} answers`);
  for (const { version, diagnostics } of answers) assert.equal(diagnostics[0].range.start.line, version + 5);
});

test("it follows files, folders and snapshots that change on disk", async (t) => {
  const root = repository({
    ".gitignore": ".ax-check\n",
    "AGENTS.md": `${STALE}\nSee \`src/zones.js\`.\n`,
    "src/a.js": "",
  });
  const editor = await Editor.start(t, root);
  await shows(editor, ["F001 AGENTS.md:5"]);

  write(root, { "src/zones.js": "", [SKILL]: badSkill("post") });
  await shows(editor, [`D002 ${SKILL}:3`]);
  write(root, { [SKILL]: goodSkill("post") });
  await shows(editor, []);

  rmSync(join(root, ".claude"), { recursive: true });
  write(root, { [SKILL]: `\n${badSkill("post")}`.trimStart().replace("name: post\n", "name: post\n# A note.\n") });
  await shows(editor, [`D002 ${SKILL}:4`]);
  write(root, { [SKILL]: goodSkill("post") });
  await shows(editor, []);

  const snapshot = (tools) =>
    write(root, { ".ax-check/parcels.tools.json": { axCheckSnapshot: 1, name: "parcels", tools } });
  snapshot(TOOLS);
  await shows(editor, ["F006 AGENTS.md:3"]);
  snapshot([{ ...TOOLS[0], name: "book_parcel" }]);
  await shows(editor, []);
});

test("a file that is deleted while it is open is missing", async (t) => {
  const root = repository({
    "AGENTS.md": doc("See `src/zones.js`, and `src/b.js`."),
    "src/zones.js": "",
    "src/a.js": "",
  });
  const editor = await Editor.start(t, root);
  editor.open("src/zones.js");
  await shows(editor, ["F001 AGENTS.md:3"]);
  rmSync(join(root, "src/zones.js"));
  await shows(editor, ["F001 AGENTS.md:3", "F001 AGENTS.md:3"]);
});

test("it follows the branch and new commits", async (t) => {
  const { repo, root } = drifted();
  repo.git("branch", "before", "HEAD~2");
  const editor = await Editor.start(t, root, { env: ENV });
  await shows(editor, ["F001 AGENTS.md:3", "F013 AGENTS.md:5"]);
  repo.git("switch", "--quiet", "before");
  await shows(editor, []);

  repo.change({ "src/rates.js": rates("quotePrice") });
  await shows(editor, ["F013 AGENTS.md:5"]);
  const commit = repo.commit();
  await editor.until(() => assert.ok(editor.diagnostics.get("AGENTS.md")[0].message.includes(commit)));
});

test("a broken config is a message, and the last good one holds until it is mended", async (t) => {
  const root = repository({ [SKILL]: badSkill("post"), "ax-check.config.json": '{ "disabel": [] }' });
  const editor = await Editor.start(t, root);
  await editor.until(() =>
    assert.match(editor.messages[0], /ax-check\.config\.json:1:4: .*Did you mean `disable`.*Nothing is checked/),
  );

  write(root, { "ax-check.config.json": { severity: { "AXC-D002": "warning" } } });
  await editor.until(() => assert.equal(editor.diagnostics.get(SKILL)[0].severity, 2));

  editor.type("ax-check.config.json", "{ ");
  editor.type(SKILL, badSkill("post").replace("name: post\n", "name: post\n# A note.\n"));
  await shows(editor, [`D002 ${SKILL}:4`]);
  assert.equal(editor.diagnostics.get(SKILL)[0].severity, 2);
  assert.equal(editor.messages.length, 1);

  write(root, { "ax-check.config.json": "{ " });
  editor.notify("textDocument/didSave", { textDocument: { uri: editor.uri("ax-check.config.json") } });
  await editor.until(() => assert.match(editor.messages[1], /json:1:.*The last settings/));

  editor.type("ax-check.config.json", '{ "baseline": "known.json" }');
  write(root, { "known.json": { version: 1, findings: [] } });
  await editor.until(() => assert.equal(editor.diagnostics.get(SKILL)[0].severity, 1));
  editor.type("ax-check.config.json", '{ "disable": ["AXC-D002"] }');
  await shows(editor, []);
});

test("it serves several folders, each by its own config, as they come and go", async (t) => {
  const bad = { [SKILL]: badSkill("post") };
  const root = folder();
  write(join(root, "a"), { ...bad, "ax-check.config.json": {} });
  write(join(root, "b"), { ...bad, "ax-check.config.json": { severity: { "AXC-D002": "warning" } } });
  const editor = await Editor.start(t, root, { folders: [join(root, "a"), join(root, "a/.claude")] });
  await shows(editor, [`D002 a/${SKILL}:3`]);

  const named = (...paths) => paths.map((path) => ({ uri: editor.uri(path), name: path }));
  editor.notify("workspace/didChangeWorkspaceFolders", {
    event: { added: named("b"), removed: named("a", "a/.claude") },
  });
  await shows(editor, [`D002 b/${SKILL}:3`]);
  assert.equal(editor.diagnostics.get(`b/${SKILL}`)[0].severity, 2);
});

test("a file in no folder, or in a repository inside one, is checked while it is open", async (t) => {
  const root = folder({ "inner/.git/HEAD": "", [`inner/${SKILL}`]: badSkill("post") });
  for (const folders of [[], [root]]) {
    const editor = await Editor.start(t, root, { folders });
    editor.open(`inner/${SKILL}`);
    await shows(editor, [`D002 inner/${SKILL}:3`]);
    editor.close(`inner/${SKILL}`);
    await shows(editor, []);
  }
});

test("findings are shown under the editor's own spelling of a path", async (t) => {
  const real = repository({
    "AGENTS.md": doc("See `src/zones.js`."),
    "CLAUDE.md": link("AGENTS.md"),
    "src/a.js": "",
  });
  const root = join(folder({ via: link(real) }), "via");
  const editor = await Editor.start(t, root);
  await shows(editor, ["F001 AGENTS.md:3"]);
  editor.type("CLAUDE.md", doc("Hello.", "See `src/zones.js`."));
  await shows(editor, ["F001 CLAUDE.md:5"]);
});

test("it starts no server of the project, and takes no flag that names one", async (t) => {
  const marker = join(folder(), "started");
  const server = { command: process.execPath, args: ["-e", `fs.writeFileSync(${JSON.stringify(marker)}, "")`] };
  const root = repository({ ".mcp.json": { mcpServers: { parcels: server } }, [SKILL]: badSkill("post") });
  const editor = await Editor.start(t, root, { args: ["--stdio", `--clientProcessId=${process.pid}`] });
  await shows(editor, [`D002 ${SKILL}:3`]);
  await editor.quit();
  assert.equal(existsSync(marker), false);

  const { code, stderr } = await run(root, ["lsp", "--server", "parcels"]);
  assert.deepEqual([code, /lsp does not take --server/.test(stderr)], [2, true]);
});

test("other commands do not load the language server's library", async () => {
  const spy = join(
    folder({ "spy.cjs": 'process.on("exit", () => console.error(Object.keys(require.cache).join("\\n")));' }),
    "spy.cjs",
  );
  const loaded = async (args) => (await run(repository(PARCELS), args, { nodeArgs: ["--require", spy] })).stderr;
  assert.doesNotMatch(await loaded([]), /vscode-/);
  assert.match(await loaded(["lsp"]), /vscode-languageserver/);
});
