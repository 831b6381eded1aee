// Lists that are kept by hand, moved files, and copies.

import assert from "node:assert/strict";
import { test } from "node:test";
import { checkProject } from "ax-check/node";
import { read, run } from "../support/cli.mjs";
import { Repo } from "../support/git.mjs";
import { BOOK, LIST, PRINT, serverOf, TRACK } from "../support/post-server.mjs";

function history(...states) {
  const repo = new Repo();
  for (const files of states) repo.commit(files);
  return repo;
}

const found = async (repo, rule, options) =>
  (await checkProject({ cwd: repo.root, ...options })).findings.filter((finding) => finding.rule === rule);
const SINCE = { since: "HEAD~1" };

const STYLES = {
  table: (name, text) => `| **${name}** | ${text} | ${name === "print_label" ? "" : "yes"} |\n`,
  items: (name, text) => `* \`${name}\` — ${text}\n`,
  sections: (name, text) => `### ${name}\n\n${text}\n\n`,
};

for (const [style, entry] of Object.entries(STYLES)) {
  const header = style === "table" ? "| Tool | Description | Free |\n|---|---|---|\n" : "";
  const page = (...tools) =>
    `# Post\n\n## Tools\n\n${header}${tools.map(([name, text]) => entry(name, text)).join("")}${style === "sections" ? "" : "\n"}## Licence\n`;

  test(`a change that adds a tool to a whole list of ${style} is a warning, and the fix writes its entry`, async () => {
    const repo = history(
      { "src/s.ts": serverOf(BOOK, LIST, TRACK), "README.md": page(BOOK, LIST, TRACK) },
      { "src/s.ts": serverOf(BOOK, LIST, TRACK, PRINT) },
    );
    assert.deepEqual(
      (await found(repo, "AXC-F009", SINCE)).map(({ severity, fix }) => [severity, fix.safe]),
      [["warning", false]],
    );
    await run(repo.root, ["--since", "HEAD~1", "--unsafe-fixes"]);
    assert.equal(read(repo.root, "README.md"), page(BOOK, LIST, PRINT, TRACK));
  });

  test(`the fix takes a removed tool out of a list of ${style}`, async () => {
    for (const flags of [[], ["--since", "HEAD~1"]]) {
      const repo = history(
        { "src/s.ts": serverOf(BOOK, LIST, TRACK, PRINT), "README.md": page(BOOK, LIST, PRINT, TRACK) },
        { "src/s.ts": serverOf(BOOK, LIST, TRACK) },
      );
      await run(repo.root, [...flags, "--unsafe-fixes"]);
      assert.equal(read(repo.root, "README.md"), page(BOOK, LIST, TRACK));
    }
  });
}

test("half of the tools make a list, unless it is called a selection; adding to it is no warning", async () => {
  const tools = ["get_rate", "get_zone", "get_depot"].map((name) => [name, `Gives the ${name}.`]);
  const files = (heading) => ({
    "src/s.ts": serverOf(BOOK, LIST, TRACK, ...tools),
    "README.md": `## ${heading}\n\n- \`book_parcel\`\n- \`list_parcels\`\n- \`track_parcel\`\n`,
  });
  assert.match((await found(history(files("Tools")), "AXC-F009"))[0].message, /lists 3 of the 6 tools/);
  assert.deepEqual(await found(history(files("Key tools")), "AXC-F009"), []);
  const grown = history(files("Tools"), { "src/s.ts": serverOf(BOOK, LIST, TRACK, PRINT, ...tools) });
  assert.deepEqual(await found(grown, "AXC-F009", SINCE), []);
});

test("a link to a file that moved has a safe fix only if the file is unchanged", async () => {
  const text = "# Rates\n\nOne.\nTwo.\nThree.\nFour.\nFive.\n";
  for (const [moved, isSafe] of [
    [text, true],
    [`${text}Six.\n`, false],
  ]) {
    const repo = history(
      { "AGENTS.md": "See [this](rates.md).\n", "rates.md": text },
      { "rates.md": null, "docs/prices.md": moved },
    );
    for (const options of [{}, SINCE]) {
      const [{ fix }] = await found(repo, "AXC-F002", options);
      assert.deepEqual([fix.safe, fix.edits[0].text], [isSafe, "docs/prices.md"]);
    }
  }
});

const GUIDE = "# Guide\n\nUse tabs.\nTest first.\nKeep it short.\n";
const EDITED = GUIDE.replace("Test first.", "Test first.\nNever push.");

test("copies that an edit left behind are reported, and the fix carries the edit over", async () => {
  const start = { "AGENTS.md": GUIDE, "CLAUDE.md": GUIDE, "GEMINI.md": GUIDE };
  const repo = history(start, { "AGENTS.md": EDITED });
  for (const options of [{}, SINCE]) {
    assert.deepEqual(
      (await found(repo, "AXC-F026", options)).map(({ path }) => path),
      ["CLAUDE.md", "GEMINI.md"],
    );
  }
  await run(repo.root, ["--unsafe-fixes"]);
  assert.deepEqual([read(repo.root, "CLAUDE.md"), read(repo.root, "GEMINI.md")], [EDITED, EDITED]);
  assert.equal((await found(history(start).change({ "CLAUDE.md": EDITED }), "AXC-F026")).length, 2);
});

test("a skill's copies are compared page by page", async () => {
  const skill = `---\nname: ship\ndescription: Ships goods. Use when asked to ship.\n---\n${GUIDE}`;
  const copy = (root) => ({ [`${root}/skills/ship/SKILL.md`]: skill, [`${root}/skills/ship/rates.md`]: GUIDE });
  const repo = history({ ...copy(".claude"), ...copy(".agents") }, { ".claude/skills/ship/rates.md": EDITED });
  assert.deepEqual(
    (await found(repo, "AXC-F026")).map(({ path }) => path),
    [".agents/skills/ship/rates.md"],
  );
  const hinted = skill.replace("name: ship", "name: ship\nargument-hint: PLACE");
  assert.deepEqual(
    await found(
      history({ ...copy(".claude"), ...copy(".agents") }, { ".claude/skills/ship/SKILL.md": hinted }),
      "AXC-F026",
    ),
    [],
  );
});

test("files that were never equal, were both edited, or now point at each other, are no copies", async () => {
  const start = { "AGENTS.md": GUIDE, "CLAUDE.md": GUIDE };
  for (const states of [
    [{ "AGENTS.md": GUIDE, "CLAUDE.md": EDITED }, { "AGENTS.md": `${GUIDE}More.\n` }],
    [start, { "AGENTS.md": EDITED, "CLAUDE.md": `${GUIDE}Use plan mode.\n` }],
    [start, { "CLAUDE.md": "@AGENTS.md\n" }],
  ]) {
    for (const options of [{}, SINCE]) assert.deepEqual(await found(history(...states), "AXC-F026", options), []);
  }
});
