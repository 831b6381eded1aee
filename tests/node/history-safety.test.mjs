// Each repository here names a script that only leaves a marker. Ordinary git is then shown to start it.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { lstatSync, readdirSync, readFileSync, utimesSync } from "node:fs";
import { delimiter, join } from "node:path";
import { describe, test } from "node:test";
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { BIN, folder, json, link, write } from "../support/cli.mjs";
import {
  doc,
  drifted,
  ENV,
  GIT,
  GUIDE,
  messages,
  rates,
  Repo,
  script,
  UNTOLD,
  watchedGit,
  ZONES,
} from "../support/git.mjs";
import { NEEDS_ANY_NAME, NEEDS_SH } from "../support/platform.mjs";

/** The script's body, its place, the same as a shell command, and whether it has run. */
function marker() {
  const place = folder();
  const body = `: > "${place}/marker"\nexit 1`;
  const program = script(place, "mark", body);
  return { body, program, command: `"${program}"`, hasRun: () => readdirSync(place).includes("marker") };
}

/** Each file and folder, with its time and its content. */
function stateOf(root) {
  return ["", ...readdirSync(root, { recursive: true }).toSorted()].map((path) => {
    const stats = lstatSync(join(root, path));
    return [path, stats.mtimeMs, stats.isFile() && readFileSync(join(root, path), "latin1")];
  });
}

/** Runs the command, and asserts that nothing changed in the work tree or under .git. */
async function check(root, env = {}, args = []) {
  const before = stateOf(root);
  return json(root, args, { inherit: ENV, env }).finally(() => assert.deepEqual(stateOf(root), before));
}

const ordinaryGit = (cwd, args) => spawnSync(GIT, args, { cwd, env: ENV, stdio: "ignore" });

function configure(repo, settings) {
  for (const [key, value] of Object.entries(settings)) repo.git("config", key, value);
}

describe("no program is started by", () => {
  const CASES = {
    fsmonitor: [({ command }) => ({ "core.fsmonitor": command }), ["status"]],
    textconv: [
      ({ command }) => ({ "diff.own.textconv": command, "diff.own.cachetextconv": "true" }),
      ["blame", "AGENTS.md"],
    ],
    "a clean filter": [({ command }) => ({ "filter.own.clean": command }), ["diff"]],
    "a smudge filter": [({ command }) => ({ "filter.own.smudge": command }), ["checkout", "--", "AGENTS.md"]],
    "a process filter": [({ command }) => ({ "filter.own.process": command, "filter.own.required": "true" }), ["diff"]],
    "an external diff": [({ command }) => ({ "diff.external": command }), ["diff"]],
    "a diff driver": [({ command }) => ({ "diff.own.command": command }), ["diff"]],
    "an alias": [({ command }) => ({ "alias.blame": `!${command}`, "alias.own": `!${command}` }), ["own"]],
    "gpg.program": [({ program }) => ({ "gpg.program": program, "log.showSignature": "true" }), ["log"]],
  };

  /** With a signed commit, and a change that is not committed for the filters to look at. */
  function armed() {
    const { repo, root, told } = drifted({ ".gitattributes": "* diff=own filter=own\n" });
    repo.commit({ "AGENTS.md": `${GUIDE}\nBe brief.\n` });
    const signature = "gpgsig -----BEGIN PGP SIGNATURE-----\n \n AAAA\n -----END PGP SIGNATURE-----";
    const signed = repo.git("cat-file", "commit", "HEAD").replace("\n\n", `\n${signature}\n\n`);
    repo.git("update-ref", "HEAD", repo.pipe(`${signed}\n`, "hash-object", "-t", "commit", "-w", "--stdin"));
    repo.change({ "AGENTS.md": `${GUIDE}\nBe short.\n` });
    return { repo, root, told, mark: marker() };
  }

  async function assertHarmless({ root, told, mark, isPartial }, trigger, env) {
    assert.deepEqual(messages(await check(root, env)), told);
    const first = new Repo(root).git("rev-list", "--max-parents=0", "HEAD");
    for (const flags of [[], ["--staged"]]) {
      const report = check(root, env, ["--since", first, ...flags]);
      if (isPartial) await assert.rejects(report, /The clone is partial/);
      else assert.notDeepEqual(messages(await report), []);
    }
    assert.equal(mark.hasRun(), false);
    trigger();
    assert.equal(mark.hasRun(), true, "ordinary use does not start it either, so this test shows nothing");
  }

  for (const [name, [settings, args]] of Object.entries(CASES)) {
    test(name, () => {
      const setup = armed();
      configure(setup.repo, settings(setup.mark));
      return assertHarmless(setup, () => ordinaryGit(setup.root, args));
    });
  }

  // Git pages only to a terminal, and util-linux's `script` gives it one.
  const hasTerminal = /util-linux/.test(spawnSync("script", ["--version"], { encoding: "utf8" }).stdout ?? "");
  test("a pager", { skip: !hasTerminal && "there is no `script` to make a terminal" }, () => {
    const setup = armed();
    for (const key of ["core.pager", "pager.blame", "pager.rev-list", "pager.diff-tree"])
      setup.repo.git("config", key, setup.mark.command);
    const options = { cwd: setup.root, env: ENV, stdio: "ignore" };
    return assertHarmless(setup, () => spawnSync("script", ["-qc", "git blame AGENTS.md", "/dev/null"], options));
  });

  for (const hooks of [".git/hooks", "hooks"]) {
    test(`a hook in ${hooks}`, () => {
      const setup = armed();
      for (const name of ["post-index-change", "reference-transaction", "post-checkout", "pre-auto-gc"]) {
        script(setup.root, `${hooks}/${name}`, setup.mark.body);
      }
      if (hooks === "hooks") setup.repo.git("config", "core.hooksPath", hooks);
      return assertHarmless(setup, () => ordinaryGit(setup.root, ["add", "AGENTS.md"]));
    });
  }

  const REMOTES = {
    uploadpack: ({ command }) => ({ "remote.origin.uploadpack": command, "protocol.file.allow": "always" }),
    "ext::": ({ program }) => ({
      "remote.origin.url": `ext::${program.replaceAll(" ", "% ")}`,
      "protocol.ext.allow": "always",
    }),
  };
  for (const [name, settings] of Object.entries(REMOTES)) {
    for (const isOld of [false, true]) {
      test(
        `a promisor remote's ${name} command${isOld ? ", with a git that lacks GIT_NO_LAZY_FETCH" : ""}`,
        isOld ? NEEDS_SH : {},
        () => {
          const [{ repo, told }, mark, place] = [drifted(), marker(), folder()];
          const clone = repo.clone("--filter=blob:none");
          configure(clone, settings(mark));
          if (isOld) script(place, "git", `unset GIT_NO_LAZY_FETCH\nexec "${GIT}" "$@"`);
          const trigger = () => ordinaryGit(clone.root, ["show", "HEAD~:src/rates.js"]);
          return assertHarmless({ root: clone.root, told: [told[0]], mark, isPartial: true }, trigger, {
            PATH: place + delimiter + ENV.PATH,
          });
        },
      );
    }
  }

  const PLACES = {
    "the project's folder": (root) => [root, root],
    "the project's folder, as `.`": (root) => [root, "."],
    "the project's folder, as an empty entry": (root) => [root, ""],
    "node_modules/.bin": (root) => Array(2).fill(join(root, "node_modules/.bin")),
    "a folder that links into the project": (root) => [root, folder({ git: link(join(root, "git")) })],
  };
  for (const [name, placeOf] of Object.entries(PLACES)) {
    test(`a \`git\` on PATH in ${name}`, NEEDS_SH, () => {
      const setup = { ...drifted(), mark: marker() };
      const [place, entry] = placeOf(setup.root);
      script(place, "git", setup.mark.body);
      const env = { PATH: entry + delimiter + ENV.PATH };
      return assertHarmless(setup, () => spawnSync("/bin/sh", ["-c", "git status"], { cwd: setup.root, env }), env);
    });
  }
});

describe("git reads this project and writes nothing, with", () => {
  test("files and mentions that are named like options", NEEDS_ANY_NAME, async () => {
    const names = ["--output=x", "-L1", ":(top)x"];
    const mentions = names.flatMap((name) => [
      `See \`${name}\`.`,
      `See [it](./${name.replace(/[():]/g, (c) => `%${c.charCodeAt(0).toString(16)}`)}/zones.js).`,
    ]);
    const files = names.flatMap((name) => [
      [`${name}/README.md`, GUIDE],
      [`${name}/zones.js`, `// ${name}\n`],
    ]);
    const { repo, root, told } = drifted({ ...Object.fromEntries(files), "CLAUDE.md": doc(...mentions) });
    repo.commit(Object.fromEntries(names.map((name) => [`${name}/zones.js`, null])));
    const { env, calls } = watchedGit();
    const report = await check(root, env);
    assert.deepEqual(report.notes ?? [], []);
    assert.ok(told.every((text) => messages(report).includes(text)));
    for (const name of names) {
      assert.ok(
        report.findings.some(({ path }) => path === `${name}/README.md`),
        `${name} has no finding`,
      );
      assert.ok(calls().every((call) => !call.split(" -- ")[0].includes(name)));
    }
    ordinaryGit(root, ["log", "--output=x"]);
    assert.ok(readdirSync(root).includes("x"));
  });

  test("GIT_DIR and its like inherited from another repository", async () => {
    const [{ root, told }, other, mark] = [drifted(), new Repo(), marker()];
    other.commit({ "notes.txt": "" });
    other.git("config", "core.fsmonitor", mark.command);
    const GIT_DIR = join(other.root, ".git");
    const env = {
      GIT_DIR,
      GIT_WORK_TREE: other.root,
      GIT_OBJECT_DIRECTORY: join(GIT_DIR, "objects"),
      GIT_TRACE: join(root, "trace"),
    };
    const before = stateOf(other.root);
    assert.deepEqual([messages(await check(root, env)), mark.hasRun(), stateOf(other.root)], [told, false, before]);
    spawnSync(GIT, ["status"], { cwd: root, env: { ...ENV, ...env } });
    assert.equal(mark.hasRun(), true);
  });

  test("a split index, which git touches when it reads it", async () => {
    const { repo, root, told } = drifted();
    repo.git("update-index", "--split-index");
    const shared = readdirSync(join(root, ".git")).find((name) => name.startsWith("sharedindex."));
    utimesSync(join(root, ".git", shared), 1e9, 1e9);
    assert.deepEqual(messages(await check(root)), told);
  });

  test("a sparse index, whose trees git writes when it lists their files", async () => {
    const { repo, root, told } = drifted({ "web/labels.js": "" });
    repo.git("sparse-checkout", "set", "--sparse-index", "src");
    assert.deepEqual(messages(await check(root)), told);
    for (const flags of [["--since", "HEAD"], ["--staged"]])
      assert.deepEqual(messages(await check(root, {}, flags)), []);
  });

  test("a config that puts the work tree elsewhere, or names files to read", async () => {
    const { repo, root, told } = drifted();
    configure(repo, {
      "blame.ignoreRevsFile": "absent",
      "diff.orderFile": "absent",
      "color.ui": "always",
      "core.worktree": join(root, ".."),
    });
    const report = await check(root);
    assert.deepEqual([messages(report), report.notes ?? []], [told, []]);
  });

  test("a .git that is no repository, inside one whose path has a colon", NEEDS_ANY_NAME, async () => {
    const outer = join(folder({ "a:b/notes.txt": "" }), "a:b");
    drifted({}, { repo: new Repo(outer) });
    const report = await check(
      write(join(outer, "inner"), { ".git/HEAD": "", "AGENTS.md": GUIDE, "src/index.js": "" }),
    );
    assert.deepEqual(messages(report), UNTOLD);
    assert.match(report.notes[0], /does not open/);
  });

  test("a few trees that list a billion files", async () => {
    const repo = new Repo().change({ "AGENTS.md": GUIDE, "src/index.js": "" });
    let entry = `100644 blob ${repo.git("hash-object", "-w", "--stdin")}`;
    for (let depth = 0; depth < 9; depth++) {
      const lines = [..."0123456789"].map((digit) => `${entry}\t${digit.repeat(200)}\n`);
      entry = `040000 tree ${repo.pipe(lines.join(""), "mktree")}`;
    }
    repo.git("update-ref", "HEAD", repo.git("commit-tree", "-m", "Grow", entry.split(" ")[2]));
    const report = await check(repo.root);
    assert.deepEqual(
      [messages(report), report.notes],
      [UNTOLD, ["git history was read in part: git printed too much"]],
    );
  });
});

describe("serve", () => {
  /** The reply to `audit`, from a server of one folder. */
  async function audit(cwd) {
    const client = new Client({ name: "test", version: "1.0.0" });
    try {
      await client.connect(
        new StdioClientTransport({ command: process.execPath, args: [BIN, "serve"], cwd, env: ENV }),
      );
      return await client.callTool({ name: "audit", arguments: {} });
    } finally {
      await client.close();
    }
  }

  /** It has the stale mentions, and neither of the new names. */
  const STALE_FILES = { "AGENTS.md": GUIDE, "src/rates.js": "// quoteTarif\n", "ax-check.config.json": {} };

  /** The command line, which is not confined, shows that the history is within git's reach. */
  async function assertSealed(cwd) {
    assert.match(messages(await json(cwd, [], { inherit: ENV })).join("\n"), /2026-08-0/);
    const reply = await audit(cwd);
    assert.deepEqual(messages(reply.structuredContent), UNTOLD);
    assert.doesNotMatch(JSON.stringify(reply), /areas|quoteTariff|2026-08|\b[0-9a-f]{7}\b/);
  }

  test("a repository inside the served folder has its history", async () => {
    const { root, told } = drifted();
    assert.deepEqual(messages((await audit(root)).structuredContent), told);
  });

  test("a served subfolder has none of the history of the repository around it", () => {
    const { root } = drifted({ "ax-check.config.json": {} }, { under: "app/" });
    return assertSealed(join(root, "app"));
  });

  /** Each gives the files that lead to `outer`, another repository's .git. */
  const skeleton = (head, at = ".git") => ({ [`${at}/HEAD`]: `${head}\n`, [`${at}/refs/.keep`]: "" });
  const WAYS_OUT = {
    "a .git file": (outer) => ({ ".git": `gitdir: ${outer}\n` }),
    "a .git symlink": (outer) => ({ ".git": link(outer) }),
    "a commondir file": (outer, head) => ({ ...skeleton(head), ".git/commondir": `${outer}\n` }),
    alternates: (outer, head) => ({ ...skeleton(head), ".git/objects/info/alternates": `${outer}/objects\n` }),
    "a symlink for the objects": (outer, head) => ({ ...skeleton(head), ".git/objects": link(`${outer}/objects`) }),
    "symlinks among the objects": (outer, head) => ({
      ...skeleton(head),
      ...Object.fromEntries(
        readdirSync(`${outer}/objects`).map((name) => [`.git/objects/${name}`, link(`${outer}/objects/${name}`)]),
      ),
    }),
    "a common folder whose name ends in a space": (outer, head) => ({
      ...skeleton(head),
      ".git/commondir": "common \n",
      ".git/common/.keep": "",
      ...skeleton(head, ".git/common "),
      ".git/common /objects/info/alternates": `${outer}/objects\n`,
    }),
  };
  for (const [name, filesOf] of Object.entries(WAYS_OUT)) {
    test(`nothing from outside comes by way of ${name}`, name.endsWith("space") ? NEEDS_ANY_NAME : {}, () => {
      const { repo, root } = drifted();
      return assertSealed(folder({ ...STALE_FILES, ...filesOf(join(root, ".git"), repo.git("rev-parse", "HEAD")) }));
    });
  }

  test("the reply does not tell whether a .git file leads to a repository", async () => {
    const replyFor = (outer) => audit(folder({ ...STALE_FILES, ".git": `gitdir: ${outer}/.git\n` }));
    assert.deepEqual(await replyFor(drifted().root), await replyFor(folder()));
  });

  test("the reply does not tell whether a file lies behind a symlink", async () => {
    const [repo, outside] = [new Repo(), folder()];
    repo.commit({ "AGENTS.md": GUIDE, "src/zones.js": ZONES, "src/index.js": rates("quoteRate") });
    repo.move("src/zones.js", "data/private/secret.js");
    repo.commit({ data: null });
    write(repo.root, { data: link(outside) });
    const before = await audit(repo.root);
    write(outside, { "private/secret.js": "" });
    assert.deepEqual(await audit(repo.root), before);
  });
});
