import assert from "node:assert/strict";
import { test } from "node:test";
import { compareTools, formatToolChanges } from "ax-check";
import { checkProject } from "ax-check/node";
import { run } from "../support/cli.mjs";
import { Repo } from "../support/git.mjs";
import { BOOK, LIST, PRINT, serverOf, TRACK } from "../support/post-server.mjs";

const withFields = ([name, description], fields) => [name, description, fields];

function released(...versions) {
  const repo = new Repo();
  for (const [index, tools] of versions.entries()) {
    repo.commit({ "src/server.ts": typeof tools === "string" ? tools : serverOf(...tools) });
    repo.git("tag", `v${index + 1}`);
  }
  return repo;
}

const changesIn = async (repo, since) =>
  JSON.parse((await run(repo.root, ["tools", "--since", since, "--format", "json"])).stdout);

test("release notes group the changes by tool, and advise a version", async () => {
  const book = withFields(
    BOOK,
    'speed: z.enum(["fast", "air"]).default("fast"), to: z.string().describe("An address."), note: z.string().optional()',
  );
  const repo = released(
    [BOOK, TRACK, LIST],
    [book, ["find_parcel", TRACK[1], "id: z.number()"], ["print_label", "Prints <b>for</b> @you. More.", PRINT[2]]],
  );
  const { stdout, code } = await run(repo.root, ["tools", "--since", "v1", "--format", "markdown"]);
  assert.equal(code, 0);
  assert.equal(
    stdout.replace(/about .* tokens \(.*?\)/, "about N tokens"),
    `### What changed in the tools since v1

#### Breaking changes

- \`book_parcel\`
  - **Breaking:** \`speed\` no longer takes \`slow\`.
  - \`speed\` now also takes \`air\`.
  - \`speed\` has the default \`fast\`, in place of \`slow\`.
  - \`note\` is new.
- \`track_parcel\` is now \`find_parcel\`.
  - **Breaking:** \`id\` was of type string, and is now number.
- \`list_parcels\` is removed.

#### New tools

- \`print_label\`: Prints \\<b>for\\</b> \`@you\`.

3 tools, about N tokens. Some calls that worked may now fail, so this is a major release.
`,
  );
});

test("two tags are compared, whatever is checked out", async () => {
  const reworded = [TRACK[0], "Tells where a parcel is.", TRACK[2]];
  const repo = released([TRACK], [TRACK, LIST], [reworded, LIST], [BOOK]);
  repo.git("checkout", "--quiet", "v1");
  const bumps = await Promise.all(
    ["v1..v1", "v1..v2", "v2..v3", "v3..v4"].map(async (range) => (await changesIn(repo, range)).bump),
  );
  assert.deepEqual(bumps, ["none", "minor", "patch", "major"]);
  assert.equal(repo.git("status", "--porcelain"), "");
  assert.match((await run(repo.root, ["tools", "--since", "v1..v9"])).stderr, /has no commit v9/);
});

test("what was not read is no change", async () => {
  const hidden = `${serverOf(withFields(BOOK, "...shared(), to: address()"))}for (const name of namesOf("track_parcel")) server.registerTool(name, {}, run);`;
  const { bump, tools, gaps } = await changesIn(released([BOOK, TRACK], hidden), "v1");
  assert.deepEqual([bump, tools.map(({ name, status }) => [name, status])], ["none", [["track_parcel", "unread"]]]);
  assert.equal(gaps.length, 1);
});

test("a project without tools adds nothing to a job's summary", async () => {
  const { stdout, code } = await run(released("", "export {};").root, [
    "tools",
    "--since",
    "v1",
    "--format",
    "markdown",
  ]);
  assert.deepEqual([stdout, code], ["", 0]);
});

test("the library compares a server with its snapshot", () => {
  const server = (...names) => [{ name: "post", tools: names.map((name) => ({ name, description: `Does ${name}.` })) }];
  const changes = compareTools([], { servers: server("book", "print"), snapshots: server("book") });
  assert.deepEqual([changes.bump, changes.count], ["minor", { before: 1, after: 2 }]);
  assert.match(formatToolChanges(changes), /New tools\n {2}`print`: Does print\./);
  assert.throws(() => compareTools([], {}), /nothing to compare with/);
});

test("plain `tools` has a Markdown form", async () => {
  const { stdout } = await run(released([TRACK]).root, ["tools", "--format", "markdown"]);
  assert.match(
    stdout,
    /^### post\n\n\| Tool .*\n.*\n\| `track_parcel` \| \d+ +\| Gives the last scan of a parcel\. \|\n\n1 tool, about/,
  );
});

test("against a snapshot of the source, what both sides state is sure", async () => {
  const repo = released([BOOK, TRACK, withFields(PRINT, "pages: count()")]);
  assert.equal((await run(repo.root, ["snapshot", "--source", "src", "--name", "post"])).code, 0);
  const book = withFields(BOOK, 'speed: z.enum(["slow"]).default("slow"), to: z.string(), weight: z.number()');
  repo.commit({
    "src/server.ts": serverOf(book, withFields(TRACK, "id: z.number()"), withFields(PRINT, 'pages: z.enum(["one"])')),
  });
  const { findings } = await checkProject({ cwd: repo.root, only: ["AXC-F011"] });
  assert.deepEqual(
    findings.map(({ message }) => message),
    [
      "The parameter `speed` of `book_parcel` no longer takes `fast`.",
      "The parameter `weight` of `book_parcel` is new, and required.",
      "The parameter `id` of `track_parcel` was of type string, and is now number.",
    ],
  );
});
