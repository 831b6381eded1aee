import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { chmodSync, existsSync } from "node:fs";
import { join, relative } from "node:path";
import { describe, test } from "node:test";
import { checkProject } from "ax-check/node";
import { badSkill, folder, goodSkill, json, link, places, repository, STALE, tool, TOOLS } from "../support/cli.mjs";
import { NEEDS_FIFOS, NEEDS_MODES } from "../support/platform.mjs";

const found = async (cwd, options) => places(await checkProject({ cwd, ...options }));
const skillsAt = (...folders) =>
  Object.fromEntries(folders.map((path) => [`${path}/SKILL.md`, badSkill(path.split("/").at(-1))]));
const flagged = (...folders) => folders.map((path) => `D002 ${path}/SKILL.md`);

describe("the walk", () => {
  test("honours nested .gitignore files and info/exclude", async () => {
    const cwd = repository({
      ".git/info/exclude": "/private\n",
      ".gitignore": "\uFEFFdrafts/\r\n/top\r\n",
      "a/.gitignore": "!drafts/\nlocal\n",
      ...skillsAt(
        "private/one",
        "drafts/two",
        "top/three",
        "a/top/four",
        "a/drafts/five",
        "a/local/six",
        "b/local/seven",
      ),
    });
    assert.deepEqual(await found(cwd), flagged("a/drafts/five", "a/top/four", "b/local/seven"));
  });

  test("honours the ignore files above a project inside a repository", async () => {
    const cwd = repository({
      ".gitignore": "drafts\n",
      "app/ax-check.config.json": {},
      ...skillsAt("app/drafts/one", "app/two"),
    });
    assert.deepEqual(await found(cwd, { paths: ["app"] }), flagged("two"));
  });

  test("finds info/exclude from a worktree", async () => {
    const main = repository({ ".git/info/exclude": "private\n", ".git/worktrees/w/commondir": "../..\n" });
    const cwd = folder({ ".git": `gitdir: ${main}/.git/worktrees/w\n`, ...skillsAt("private/one", "two") });
    assert.deepEqual(await found(cwd), flagged("two"));
  });

  test("stays out of node_modules, submodules and nested repositories, and misses nothing in them", async () => {
    const cwd = repository({
      ".gitmodules": '[submodule "kit"]\n\tpath = libs/kit\n',
      "libs/clone/.git/HEAD": "",
      "AGENTS.md": "See [a](libs/kit/a.md), [b](libs/clone/b.md) and [c](libs/c.md).\n",
      ...skillsAt("node_modules/one", "libs/clone/two"),
    });
    const { findings } = await checkProject({ cwd });
    assert.deepEqual(
      findings.map(({ subject }) => subject),
      ["libs/c.md"],
    );
  });
});

describe("named paths", () => {
  const cwd = repository({
    ".git/info/exclude": "drafts\n",
    "drafts/four/SKILL.md": goodSkill("four", "See [rates](rates.md) and [zones](zones.md)."),
    "drafts/four/rates.md": "# Rates\n",
    ...skillsAt("skills/one", "node_modules/kit/two", "tests/fixtures/three"),
  });

  test("are read even where a scan would not go", async () => {
    assert.deepEqual(await found(cwd), flagged("skills/one"));
    assert.deepEqual(await found(cwd, { paths: ["node_modules/kit"] }), flagged("node_modules/kit/two"));
    assert.deepEqual(await found(cwd, { paths: ["tests/fixtures"] }), flagged("tests/fixtures/three"));
    const { findings } = await checkProject({ cwd, paths: ["drafts/four/SKILL.md"], only: ["AXC-F002"] });
    assert.deepEqual(
      findings.map(({ subject }) => subject),
      ["zones.md"],
    );
  });

  test("may have backslashes, and overlap", async () => {
    assert.deepEqual(await found(cwd, { paths: [".\\skills\\one\\SKILL.md", "skills/", "."] }), flagged("skills/one"));
  });

  test("may lie outside the project", async () => {
    const other = folder(skillsAt("five"));
    const outside = flagged(`${relative(cwd, other).replaceAll("\\", "/")}/five`);
    assert.deepEqual(await found(cwd, { paths: [".", other] }), [...outside, ...flagged("skills/one")]);
    assert.deepEqual(places(await json(cwd, [join(other, "five/SKILL.md")])), outside);
  });

  test("in two projects are refused", async () => {
    await assert.rejects(found(cwd, { paths: [".", repository()] }), /separate projects/);
  });

  test("still get the project's context", async () => {
    const project = repository({
      "package.json": { scripts: { test: "node --test" } },
      "AGENTS.md": "Run `npm run lint`.\n",
      ...skillsAt("one"),
    });
    assert.deepEqual(await found(project, { paths: ["AGENTS.md"] }), ["F003 AGENTS.md"]);
  });

  test("keep the folder names that say what a file is, outside any project", async () => {
    const home = folder({ ".claude/agents/scout.md": badSkill("scout"), "ship/SKILL.md": goodSkill("post") });
    assert.deepEqual(await found(home, { paths: [".claude/agents"] }), ["D002 .claude/agents/scout.md"]);
    // A lone skill gets its folder when it is installed.
    assert.deepEqual(await found(join(home, "ship")), []);
    const pack = folder({ "ship/SKILL.md": goodSkill("post"), "stow/SKILL.md": goodSkill("stow") });
    assert.deepEqual(await found(pack, { only: ["S009"] }), ["S009 ship/SKILL.md"]);
  });

  test("do not make a large folder around them be walked to the end", async () => {
    const clutter = Object.fromEntries(Array.from({ length: 2100 }, (_, index) => [`downloads/${index}`, ""]));
    const home = folder({ ...clutter, "work/deep/a.md": "", "AGENTS.md": "See [b](work/deep/b.md) and [c](c.md).\n" });
    const missing = async (paths) => (await checkProject({ cwd: home, paths })).findings.map(({ subject }) => subject);
    assert.deepEqual(await missing(["AGENTS.md"]), ["c.md"]);
    assert.deepEqual(await missing(["."]), ["work/deep/b.md", "c.md"]);
  });
});

describe("symlinks", () => {
  const BROKEN = "See [the rates](rates.md).\n";

  test("a linked file is read once, under its real path", async () => {
    const cwd = repository({ "CLAUDE.md": BROKEN, "AGENTS.md": link("CLAUDE.md"), "GEMINI.md": link("AGENTS.md") });
    assert.deepEqual(await found(cwd), ["F002 CLAUDE.md"]);
    assert.deepEqual(await found(cwd, { paths: ["GEMINI.md"] }), ["F002 CLAUDE.md"]);
  });

  test("a link keeps its name if only that says what the file is", async () => {
    assert.deepEqual(await found(repository({ "notes/a.md": BROKEN, "AGENTS.md": link("notes/a.md") })), [
      "F002 AGENTS.md",
    ]);
  });

  test("linked skill folders are read once, in the project or out of it", async () => {
    const cwd = repository({
      ...skillsAt(".agents/skills/one"),
      ".agents/skills/two": link(join(folder(skillsAt("two")), "two")),
      ".claude/skills": link("../.agents/skills"),
      data: link(folder(skillsAt("deep/three"))),
    });
    assert.deepEqual(await found(cwd), flagged(".agents/skills/one", ".agents/skills/two"));
    assert.deepEqual(
      await found(cwd, { paths: [".claude/skills"] }),
      flagged(".agents/skills/one", ".agents/skills/two"),
    );
  });
});

describe("what cannot be read is named, and the run goes on", () => {
  test("loops, a dangling link, a binary file and a FIFO", NEEDS_FIFOS, async () => {
    const cwd = repository({
      "AGENTS.md": link("gone.md"),
      "GEMINI.md": Buffer.from([0x89, 0x50, 0x4e, 0x47, 0, 0, 0, 0x0d, 0, 1, 2, 3]),
      "skills/self": link("self"),
      "skills/up": link(".."),
      ...skillsAt("skills/one"),
    });
    execFileSync("mkfifo", [join(cwd, "CLAUDE.md")]);
    const unread = ["S001 AGENTS.md", "S001 CLAUDE.md", "S001 GEMINI.md"];
    assert.deepEqual(places(await json(cwd)), [
      ...unread,
      ...flagged("skills/one"),
      "S001 skills/self",
      "S001 skills/up",
    ]);
    assert.deepEqual(await found(cwd, { paths: ["skills/one"] }), flagged("skills/one"));
  });

  test(
    "a file and a folder without permission",
    { skip: NEEDS_MODES.skip || (process.getuid?.() === 0 && "root may read any file") },
    async (t) => {
      const cwd = repository({ "AGENTS.md": "# Notes\n", ...skillsAt("locked/one", "two") });
      for (const path of ["AGENTS.md", "locked"]) chmodSync(join(cwd, path), 0);
      t.after(() => chmodSync(join(cwd, "locked"), 0o755));
      assert.deepEqual(await found(cwd), ["S001 AGENTS.md", "S001 locked", ...flagged("two")]);
    },
  );
});

describe("files as people save them", () => {
  const catalogue = JSON.stringify({ tools: [...TOOLS, tool("caf\u00e9_find", "")] }, null, 2);
  const texts = {
    "AGENTS.md": `Caf\u00e9.\n\n${STALE}`,
    "list.json": catalogue,
    "skills/ship/SKILL.md": badSkill("ship"),
  };
  const check = async (save) => {
    const cwd = repository(Object.fromEntries(Object.entries(texts).map(([path, text]) => [path, save(text)])));
    const { findings } = await checkProject({ cwd, servers: [{ name: "post", tools: TOOLS }] });
    return findings.map(({ rule, path, range: { start } }) => `${rule} ${path}:${start.line}:${start.column}`);
  };
  const ways = {
    "a BOM": (text) => `\uFEFF${text}`,
    CRLF: (text) => text.replaceAll("\n", "\r\n"),
    "UTF-16 from PowerShell": (text) => Buffer.from(`\uFEFF${text.replaceAll("\n", "\r\n")}`, "utf16le"),
    "big-endian UTF-16": (text) => Buffer.from(`\uFEFF${text}`, "utf16le").swap16(),
    "Windows-1252": (text) => Buffer.from(text, "latin1"),
  };
  for (const [name, save] of Object.entries(ways)) {
    test(name, async () => {
      const plain = await check((text) => text);
      for (const path of Object.keys(texts))
        assert.ok(
          plain.some((place) => place.includes(path)),
          path,
        );
      assert.deepEqual(await check(save), plain);
    });
  }

  test("accents in a path match however they are composed, and the printed path opens", async () => {
    const cwd = repository({
      "cafe\u0301 menu/AGENTS.md": "See [a](r\u00e9sum\u00e9.md) and [b](b.md).\n",
      "cafe\u0301 menu/re\u0301sume\u0301.md": "",
    });
    const { findings } = await json(cwd, ["caf\u00e9 menu"]);
    assert.deepEqual(
      findings.map(({ subject }) => subject),
      ["b.md"],
    );
    assert.ok(existsSync(join(cwd, findings[0].path)));
  });
});

describe("checkProject", () => {
  test("takes catalogues, and reads README files only then", async () => {
    const cwd = repository({ "README.md": STALE, "list.json": TOOLS });
    assert.deepEqual(await found(cwd), []);
    assert.deepEqual(await found(cwd, { catalogues: [{ tools: "list.json" }] }), ["F006 README.md"]);
  });

  test("names a wrong argument in a TypeError", async () => {
    await assert.rejects(checkProject({ paths: "." }), { name: "TypeError", message: /options\.paths/ });
    await assert.rejects(checkProject({ catalogues: [{}] }), { name: "TypeError", message: /options\.catalogues/ });
    await assert.rejects(checkProject({ cwd: folder(), path: "." }), {
      name: "TypeError",
      message: /options\.path is/,
    });
  });

  test("reads nothing outside confineTo, through a link, a parent's config or a baseline", async () => {
    const outer = repository({
      "ax-check.config.json": { disable: ["AXC-D002"] },
      "secret.md": "See [x](hidden-name.md).\n",
      "accepted.json": { version: 1, findings: [] },
      "app/AGENTS.md": link("../secret.md"),
      "app/.claude/skills": link("../../skills"),
      "app/own/ax-check.config.json": { baseline: "../../accepted.json" },
      ...skillsAt("skills/one", "app/two"),
    });
    const cwd = join(outer, "app");
    const confineTo = [cwd];
    assert.deepEqual(await found(cwd, { confineTo }), ["S001 AGENTS.md", ...flagged("two")]);
    for (const path of ["../secret.md", "../missing.md", "AGENTS.md", ".claude/skills", "own"]) {
      await assert.rejects(checkProject({ cwd, confineTo, paths: [path] }), /outside the folders that may be read/);
    }
  });
});
