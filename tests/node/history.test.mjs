import assert from "node:assert/strict";
import { chmodSync } from "node:fs";
import { join } from "node:path";
import { describe, test } from "node:test";
import { lintSurface } from "ax-check";
import { checkProject } from "ax-check/node";
import { folder, json, link, read, run } from "../support/cli.mjs";
import { doc, drifted, ENV, GUIDE, messages, rates, Repo, script, UNTOLD, watchedGit, ZONES } from "../support/git.mjs";
import { NEEDS_ANY_NAME, NEEDS_SH } from "../support/platform.mjs";

const check = (cwd, args = [], env = {}) => json(cwd, args, { inherit: ENV, env });

/** What a run says, when the whole history could be read. */
async function said(cwd, args) {
  const report = await check(cwd, args);
  assert.deepEqual(report.notes ?? [], []);
  return messages(report);
}

function started(files) {
  const repo = new Repo();
  repo.commit({ "src/index.js": "export {};\n", ...files });
  return repo;
}

describe("paths", () => {
  const AGENTS = doc("Zones are in `src/zones.js`.");

  test("a moved file is named with its commit, suggested, and fixed only by --unsafe-fixes", async () => {
    const repo = started({ "AGENTS.md": AGENTS, "src/zones.js": ZONES });
    const commit = repo.move("src/zones.js", "src/geo/areas.js");
    assert.match(commit, /^[0-9a-f]{7} \(2026-08-02\)$/);
    const { stdout } = await run(repo.root);
    assert.equal(
      stdout.split("\n")[0],
      `warning[AXC-F001]: \`src/zones.js\` was moved to \`src/geo/areas.js\` in ${commit}.`,
    );
    assert.deepEqual((await check(repo.root)).findings[0].suggestions, ["src/geo/areas.js"]);
    await run(repo.root, ["--fix"]);
    assert.equal(read(repo.root, "AGENTS.md"), AGENTS);
    await run(repo.root, ["--fix", "--unsafe-fixes"]);
    assert.equal(read(repo.root, "AGENTS.md"), doc("Zones are in `src/geo/areas.js`."));
  });

  test("a chain of renames is followed to its end, which may be a removal", async () => {
    const repo = started({ "AGENTS.md": AGENTS, "src/zones.js": ZONES });
    const commit = repo.move("src/zones.js", "src/regions.js");
    repo.move("src/regions.js", "lib/regions.js");
    repo.move("lib/regions.js", "lib/areas.js");
    assert.deepEqual(await said(repo.root), [`\`src/zones.js\` was moved to \`lib/areas.js\` in ${commit}.`]);
    repo.commit({ lib: null });
    assert.deepEqual(await said(repo.root), [`\`src/zones.js\` was removed in ${commit}.`]);
  });

  test("a moved folder", async () => {
    const files = { "src/maps/zones.js": ZONES, "src/maps/rates.js": rates("quoteRate") };
    const repo = started({ "AGENTS.md": doc("Maps are in `src/maps/`."), ...files });
    const commit = repo.move("src/maps", "src/geo");
    assert.deepEqual(
      (await said(repo.root)).map((text) => text.replaceAll("/`", "`")),
      [`\`src/maps\` was moved to \`src/geo\` in ${commit}.`],
    );
  });

  test("a deletion that is not committed", async () => {
    const { root } = started({ "AGENTS.md": AGENTS, "src/zones.js": ZONES }).change({ "src/zones.js": null });
    assert.deepEqual(await said(root), ["`src/zones.js` was removed in a change that is not committed."]);
  });

  test("what happened on another branch is not used", async () => {
    const repo = started({ "AGENTS.md": GUIDE });
    repo.git("switch", "--create", "other");
    drifted({}, { repo });
    repo.git("switch", "main");
    assert.deepEqual(await said(repo.root), UNTOLD);
  });
});

describe("names", () => {
  const scripts = (name) => ({ scripts: { test: "node --test", ...(name && { [name]: "eslint src tests" }) } });
  const KINDS = {
    function: [
      "quoteRate",
      "quoteTariff",
      "Prices come from `quoteRate()`.",
      "src/rates.js",
      (name) => (name ? rates(name) : ""),
    ],
    variable: [
      "PARCEL_DEPOT_URL",
      "PARCEL_DEPOT_URI",
      "Set `PARCEL_DEPOT_URL` first.",
      "src/env.js",
      (name) => `export const depot = connect(${name ? `process.env.${name}` : ""});\n`,
    ],
    flag: [
      "--dry-ship",
      "--dry-send",
      "Pass `--dry-ship` to try it.",
      "src/cli.js",
      (name) => (name ? `program.option("${name}", "Books nothing");\n` : ""),
    ],
    script: ["lint:all", "lint:every", "Run `npm run lint:all`.", "package.json", scripts],
  };
  for (const [kind, [name, successor, mention, path, code]] of Object.entries(KINDS)) {
    const opening = kind === "script" ? `\`package.json\` has no script \`${name}\`. It` : `The ${kind} \`${name}\``;
    const before = () => started({ "AGENTS.md": doc(mention), [path]: code(name) });

    test(`a removed ${kind}`, async () => {
      const repo = before();
      const commit = repo.commit({ [path]: code() });
      assert.deepEqual(await said(repo.root), [`${opening} was removed from \`${path}\` in ${commit}.`]);
    });

    test(`a renamed ${kind}, before and after it is committed`, async () => {
      const repo = before().change({ [path]: code(successor) });
      const renamed = `${opening} was renamed to \`${successor}\` in`;
      assert.deepEqual(await said(repo.root), [`${renamed} a change that is not committed.`]);
      const commit = repo.commit();
      assert.deepEqual(await said(repo.root), [`${renamed} ${commit}.`]);
      await run(repo.root, ["--fix", "--unsafe-fixes"]);
      assert.equal(read(repo.root, "AGENTS.md"), doc(mention.replace(name, successor)));
    });
  }

  const AGENTS = doc("Prices come from `quoteRate()`.");

  test("a name that moved to another file, or that the project never defined, is not reported", async () => {
    const repo = started({
      "AGENTS.md": `${AGENTS}\nCall \`fetchLabel()\` next.\n`,
      "src/rates.js": rates("quoteRate"),
    });
    repo.commit({ "src/rates.js": "", "src/prices.js": rates("quoteRate") });
    assert.deepEqual(await said(repo.root), []);
  });

  test("a successor that has gone too is not offered", async () => {
    const repo = started({ "AGENTS.md": AGENTS, "src/rates.js": rates("quoteRate") });
    const commit = repo.commit({ "src/rates.js": rates("quoteTariff") });
    repo.commit({ "src/rates.js": "" });
    assert.deepEqual(await said(repo.root), [
      `The function \`quoteRate\` was removed from \`src/rates.js\` in ${commit}.`,
    ]);
  });

  test("a rename on a merged branch is not put down to a later edit beside it", async () => {
    const code = (name, limit) => `${rates(name)}${"\n".repeat(8)}export const limit = ${limit};\n`;
    const repo = started({ "AGENTS.md": AGENTS, "src/rates.js": code("quoteRate", 1) });
    repo.git("switch", "--create", "other");
    const commit = repo.commit({ "src/rates.js": code("quoteTariff", 1) });
    repo.git("switch", "main");
    repo.commit({ "src/rates.js": code("quoteRate", 2) });
    repo.git("merge", "--no-edit", "other");
    assert.deepEqual(await said(repo.root), [
      `The function \`quoteRate\` was renamed to \`quoteTariff\` in ${commit}.`,
    ]);
  });

  test("another package's script was not removed, whether or not it is checked out", async () => {
    const repo = started({
      "AGENTS.md": doc("Run `npm run lint:all`."),
      "package.json": scripts(),
      "web/package.json": scripts("lint:all"),
    });
    const everything = async () => JSON.stringify((await check(repo.root, ["--min-confidence", "low"])).findings);
    assert.doesNotMatch(await everything(), /was removed/);
    repo.git("sparse-checkout", "set", "src");
    assert.doesNotMatch(await everything(), /was removed/);
  });
});

describe("when a line was written", () => {
  test("a README is reported only for what git shows to be gone", async () => {
    const { root, told } = drifted({
      "AGENTS.md": doc("Be brief."),
      "README.md": `${GUIDE}\nRoutes are in \`src/routes.js\`.\n`,
    });
    assert.deepEqual(await said(root), told);
    assert.deepEqual(await said(root, ["--no-history"]), []);
  });

  test("a README line from after the removal is not reported, committed or not", async () => {
    const { repo, root } = drifted({ "AGENTS.md": doc("Be brief.") });
    repo.change({ "README.md": GUIDE });
    assert.deepEqual(await said(root), []);
    repo.commit();
    assert.deepEqual(await said(root), []);
  });

  const inReadme = (content) => drifted({ "AGENTS.md": doc("Be brief."), "README.md": content });

  test("a line keeps its age when others are added above it", async () => {
    const { repo, root, told } = inReadme(GUIDE);
    repo.change({ "README.md": `Welcome.\n\n${GUIDE}` });
    assert.deepEqual(await said(root), told);
  });

  test("a line keeps its age when its page is moved and edited", async () => {
    const { repo, root, told } = inReadme(GUIDE);
    repo.commit({ "README.md": null, "docs/guide.mdx": `${GUIDE}Be brief.\n` });
    assert.deepEqual(await said(root), told);
  });

  const SENTENCE = "Prices come from `quoteRate()`.";
  const removal = (repo) =>
    `The function \`quoteRate\` was removed from \`src/rates.js\` in ${repo.commit({ "src/rates.js": "" })}.`;

  test("a very long line has its age", async () => {
    const line = `${"Parcels go by road. ".repeat(100)}${SENTENCE}`;
    const repo = started({ "AGENTS.md": doc(line), "src/rates.js": rates("quoteRate") });
    const told = removal(repo);
    repo.commit({ "notes.txt": "" });
    assert.deepEqual(await said(repo.root), [told]);
  });

  test("a line that a merge brought is as old as the merge", async () => {
    const repo = started({ "AGENTS.md": doc("Be brief."), "src/rates.js": rates("quoteRate") });
    repo.git("switch", "--create", "other");
    repo.commit({ "a.txt": "" });
    repo.git("switch", "main");
    repo.commit({ "b.txt": "" });
    repo.git("merge", "--no-commit", "other");
    repo.commit({ "AGENTS.md": doc("Be brief.", SENTENCE) });
    const told = removal(repo);
    assert.deepEqual(await said(repo.root), [told]);
  });

  test("a second mention of a stale name is a fault of the change that adds it", async () => {
    const repo = started({ "AGENTS.md": doc(SENTENCE), "src/rates.js": rates("quoteRate") });
    const told = removal(repo);
    repo.change({ "AGENTS.md": doc(SENTENCE, "Call `quoteRate()` first.") });
    assert.deepEqual(await said(repo.root, ["--since", "HEAD"]), [told]);
  });

  test("an edit counts though git cannot see it", async () => {
    const repo = started({ "AGENTS.md": doc(SENTENCE), "src/rates.js": rates("quoteRate") });
    const told = ["The function `quoteRate` was removed from `src/rates.js` in a change that is not committed."];
    const files = [{ path: "src/rates.js", content: "" }];
    assert.deepEqual(messages(await checkProject({ cwd: repo.root, paths: ["."], files })), told);
    repo.git("update-index", "--assume-unchanged", "src/rates.js");
    assert.deepEqual(await said(repo.change({ "src/rates.js": "" }).root), told);
  });

  const utf16 = (text) => Buffer.from(`\uFEFF${text}`, "utf16le");
  const ENCODINGS = {
    CRLF: (text) => text.replaceAll("\n", "\r\n"),
    "Latin-1": (text) => Buffer.from(text.replaceAll("`.", "`, voilà."), "latin1"),
    // One of the two bytes of 上 is a line feed's.
    "UTF-16LE": (text) => utf16(text.replace("Parcels", "上上上").replaceAll("\n", "\r\n")),
    "UTF-16BE": (text) => utf16(text.replace("Parcels", "上上上")).swap16(),
  };
  for (const [name, encode] of Object.entries(ENCODINGS)) {
    test(`the lines of a ${name} file each have their own age`, async () => {
      const { repo, root, told } = inReadme(encode(GUIDE));
      assert.deepEqual(await said(root), told);
      repo.commit({ "README.md": encode(GUIDE.replace("Prices", "All prices")) });
      assert.deepEqual(await said(root), [told[0]]);
    });
  }

  test("a file that git checks out with CRLF", async () => {
    const { repo, root, told } = inReadme(GUIDE);
    repo.change({ "README.md": ENCODINGS.CRLF(GUIDE) }).git("config", "core.autocrlf", "true");
    assert.deepEqual(await said(root), told);
  });

  test("a commit whose subject holds a line separator", async () => {
    const repo = new Repo();
    repo.commit({ "README.md": GUIDE.slice(GUIDE.indexOf("Zones")) }, "Add\u2028a guide");
    const { root, told } = drifted({ "AGENTS.md": doc("Be brief.") }, { repo });
    assert.deepEqual(await said(root), told);
  });

  test("a symlink's lines are as old as its target's", async () => {
    const verdicts = async ({ root }) => (await check(root)).findings.map(({ rule, evidence }) => [rule, evidence]);
    const linked = drifted({ "AGENTS.md": link("guide.txt"), "guide.txt": GUIDE });
    assert.deepEqual(await verdicts(linked), await verdicts(drifted()));
  });
});

describe("checkouts", () => {
  test("what a sparse checkout leaves out was not removed", async () => {
    const more = {
      "AGENTS.md": `${GUIDE}\nLabels come from \`printLabel()\` in \`web/labels.js\`.\n`,
      "web/labels.js": rates("printLabel"),
    };
    const { repo, root, told } = drifted(more);
    repo.git("sparse-checkout", "set", "src");
    assert.deepEqual(await said(root), told);
  });

  for (const name of ["app", "caf\u00e9", "cafe\u0301", ":(top)[a]*"]) {
    test(
      `a project in the subfolder ${encodeURI(name)} has its own paths and its own past`,
      name.includes(":") ? NEEDS_ANY_NAME : {},
      async () => {
        const repo = started({ "src/labels.js": rates("printLabel") });
        const files = { "ax-check.config.json": {}, "AGENTS.md": `${GUIDE}\nLabels come from \`printLabel()\`.\n` };
        const { root, told } = drifted(files, { repo, under: `packages/${name}/` });
        repo.commit({ "src/labels.js": null });
        assert.deepEqual(await said(join(root, "packages", name)), told);
      },
    );
  }

  test("a linked worktree has the history of its own HEAD", async () => {
    const { repo, told } = drifted();
    const linked = folder();
    repo.git("worktree", "add", "--detach", linked, "HEAD~");
    assert.deepEqual(await said(linked), [told[0]]);
  });

  for (const form of ["NFC", "NFD"]) {
    test(`paths beyond ASCII, in ${form}`, async () => {
      const [guide, from, to, code] = ["docs/é/README.md", "src/zoné.js", "src/géo/区域.js", "src/tarifé.js"].map(
        (path) => path.normalize(form),
      );
      const repo = started({
        [guide]: doc("Zones are in `src/zoné.js`.", "Prices come from `quoteRate()`."),
        [from]: ZONES,
        [code]: rates("quoteRate"),
      });
      const [moved, renamed] = [repo.move(from, to), repo.commit({ [code]: rates("quoteTariff") })];
      assert.deepEqual(await said(repo.root), [
        `\`src/zoné.js\` was moved to \`src/géo/区域.js\` in ${moved}.`,
        `The function \`quoteRate\` was renamed to \`quoteTariff\` in ${renamed}.`,
      ]);
    });
  }
});

describe("options", () => {
  const ONLY_LISTING = /^.* ls-files .*$/;

  test(
    "history is read for a mention that does not resolve, and no git is started with --no-history",
    NEEDS_SH,
    async () => {
      const [{ root }, { env, calls }] = [drifted(), watchedGit()];
      const report = await check(root, ["--no-history"], env);
      assert.deepEqual([messages(report), report.notes ?? [], calls()], [UNTOLD, [], []]);
      await check(root, ["--only", "AXC-D"], env);
      assert.match(calls().join("\n"), ONLY_LISTING);
      await check(root, [], env);
      assert.match(calls().join("\n"), / rev-list /);
    },
  );

  test("git only lists its index when everything resolves", NEEDS_SH, async () => {
    const { root } = started({
      "AGENTS.md": GUIDE,
      "README.md": GUIDE,
      "src/zones.js": ZONES,
      "src/rates.js": rates("quoteRate"),
    });
    const { env, calls } = watchedGit();
    assert.deepEqual(messages(await check(root, [], env)), []);
    assert.match(calls().join("\n"), ONLY_LISTING);
  });

  test(
    "git's log is not read for a name on a line that is not committed, unless guesses are shown",
    NEEDS_SH,
    async () => {
      const { root } = started({}).change({ "AGENTS.md": doc("Prices come from `quoteRate()`.") });
      const { env, calls } = watchedGit();
      await check(root, [], env);
      assert.doesNotMatch(calls().join("\n"), / rev-list /);
      await check(root, ["--min-confidence", "low"], env);
      assert.match(calls().join("\n"), / rev-list /);
    },
  );

  test("in a long history, a name is followed from the file that had it when the line was written", async () => {
    const filler = (round) =>
      Object.fromEntries(Array.from({ length: 5001 }, (_, n) => [`lib/${n}.js`, `// ${round}\n`]));
    const repo = started({
      "AGENTS.md": doc("Prices come from `quoteRate()`."),
      "src/rates.js": rates("quoteRate"),
      ...filler(0),
    });
    repo.commit({ "src/rates.js": "", "src/prices.js": rates("quoteRate"), ...filler(1) });
    const commit = repo.commit({ "src/prices.js": rates("quoteTariff"), lib: null });
    assert.deepEqual(await said(repo.root), [
      `The function \`quoteRate\` was renamed to \`quoteTariff\` in ${commit}.`,
    ]);
  });

  test("checkProject asks git unless `history` is false", async () => {
    const { root: cwd, told } = drifted();
    assert.deepEqual(messages(await checkProject({ cwd })), told);
    assert.deepEqual(messages(await checkProject({ cwd, history: false })), UNTOLD);
  });

  test("checkProject takes any time limit above 0", async () => {
    const { root: cwd, told } = drifted();
    for (const timeoutMs of [30_000.5, Infinity])
      assert.deepEqual(messages(await checkProject({ cwd, timeoutMs })), told);
  });

  test("checkProject asks git about the names that `code` says are absent", async () => {
    const { root: cwd, told } = drifted();
    assert.deepEqual(messages(await checkProject({ cwd, code: { absent: ["quoteRate"] } })), told);
  });

  test("checkProject takes facts in place of git's, and lintSurface takes the same", async () => {
    const commit = { id: "3f2a91c".padEnd(40, "0"), date: "2026-08-04T12:00:00Z" };
    const history = {
      paths: [{ path: "src/zones.js", to: "src/rates.js", commit }],
      names: [{ name: "quoteRate", kind: "function", path: "src/rates.js", commit }],
    };
    const report = await checkProject({ cwd: drifted().root, history });
    assert.deepEqual(messages(report), [
      "`src/zones.js` was moved to `src/rates.js` in 3f2a91c (2026-08-04).",
      "The function `quoteRate` was removed from `src/rates.js` in 3f2a91c (2026-08-04).",
    ]);
    const tree = { paths: ["AGENTS.md", "src/geo/areas.js", "src/rates.js"] };
    assert.deepEqual(lintSurface([{ path: "AGENTS.md", content: GUIDE }], { tree, history }).findings, report.findings);
  });

  for (const baseline of ["ax-check.baseline.json", "config/accepted.json"]) {
    test(`a baseline in ${baseline} still matches once it is committed`, async () => {
      const { repo, root, told } = drifted({ "config/notes.txt": "" });
      await run(root, ["--write-baseline", baseline]);
      repo.commit();
      const { findings, summary } = await check(root, ["--baseline", baseline]);
      assert.deepEqual([findings, summary.suppressed], [[], 2]);
      // The baseline names the function, and that does not make it part of the code.
      assert.deepEqual(await said(root), told);
    });
  }
});

describe("the run goes on, and says so in one line, with", () => {
  async function assertNote(cwd, pattern, { env = {}, expected = UNTOLD } = {}) {
    const { code, stdout, stderr } = await run(cwd, [], { inherit: ENV, env });
    const notes = stdout.split("\n").filter((line) => line.startsWith("note: "));
    assert.deepEqual([code, stderr, notes.length], [0, "", 1], stdout);
    assert.match(notes[0], pattern);
    assert.deepEqual(messages(await check(cwd, [], env)), expected);
  }
  const FILES = { "AGENTS.md": GUIDE, "src/rates.js": rates("quoteTariff") };

  test("no git on PATH", () =>
    assertNote(drifted().root, /not read: git is not on PATH$/, { env: { PATH: folder() } }));

  test("a git that cannot be started", { ...NEEDS_SH, timeout: 25_000 }, () => {
    const PATH = folder({ git: "#!/no/such/shell\n" });
    chmodSync(join(PATH, "git"), 0o755);
    return assertNote(drifted().root, /not read: git does not open/, { env: { PATH } });
  });

  test("a git that hangs", { ...NEEDS_SH, timeout: 15_000 }, async (t) => {
    const [{ root: cwd }, place, { PATH }] = [drifted(), folder(), process.env];
    // As on Windows, what hangs is not the program that was started, but its child.
    script(place, "git", "sleep 20; exit 1");
    t.after(() => (process.env.PATH = PATH));
    process.env.PATH = `${place}:${PATH}`;
    const report = await checkProject({ cwd, timeoutMs: 100 });
    assert.deepEqual([messages(report), report.notes], [UNTOLD, ["git history was not read: git took too long"]]);
  });

  test("no repository", () =>
    assertNote(folder({ ...FILES, "ax-check.config.json": {} }), /not read: this is no git repository$/));

  test("no commit", () => assertNote(new Repo().change(FILES).root, /not read: the repository has no commit/));

  test("a shallow clone", () => {
    const { repo, told } = drifted();
    return assertNote(repo.clone("--depth=2").root, /in part: the clone is shallow/, {
      expected: [...UNTOLD, told[1]],
    });
  });

  test("a partial clone", () => {
    const { repo, told } = drifted();
    return assertNote(repo.clone("--filter=blob:none").root, /in part: .*missing/, { expected: [told[0]] });
  });

  test("a partial clone that lacks the blobs to compare in a later commit", () => {
    const { repo, told } = drifted({
      "AGENTS.md": `${GUIDE}\nMaps are in \`src/maps.js\`.\n`,
      "src/maps.js": "old();\n",
    });
    const commit = repo.commit({ "src/maps.js": null, "src/other.js": "next();\n" });
    const expected = [told[0], `\`src/maps.js\` was removed in ${commit}.`];
    return assertNote(repo.clone("--filter=blob:none").root, /in part: .*missing/, { expected });
  });

  test("a deleted blob", () => {
    const { repo, root, told } = drifted();
    repo.lose("HEAD~:src/rates.js");
    return assertNote(root, /in part: .*missing/, { expected: [told[0]] });
  });

  test("a deleted commit", () => {
    const { repo, root } = drifted();
    repo.lose("HEAD~2");
    return assertNote(root, /git history was (not read|read in part)/);
  });
});
