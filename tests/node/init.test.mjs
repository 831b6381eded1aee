import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { existsSync, lstatSync, readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { describe, test } from "node:test";
import { parse as parseJsonc } from "jsonc-parser";
import { parse as parseYaml } from "yaml";
import { findOnPath } from "../../scripts/setup/shell.mjs";
import { folder, link, read, repository, run, write } from "../support/cli.mjs";
import { Repo, script } from "../support/git.mjs";
import { DEPENDS, version, WORKFLOW } from "../support/init.mjs";
import { answerOnTerminal } from "../support/terminal.mjs";
import { NEEDS_PTY, NEEDS_SH } from "../support/platform.mjs";

const CLAUDE = ".claude/settings.json";
const PRE_COMMIT = ".pre-commit-config.yaml";
const EVERY_PART = "workflow,gitlab,claude-code,codex,cursor,gemini-cli,pre-commit,husky,lefthook";

const init = (root, ...args) => run(root, ["init", "--yes", ...args]);

function contents(root) {
  const paths = readdirSync(root, { recursive: true }).filter((path) => lstatSync(join(root, path)).isFile());
  return Object.fromEntries(paths.filter((path) => !path.startsWith(".git/")).map((path) => [path, read(root, path)]));
}

/** What init makes of one file. Every character of it has to survive, and a second run has to change nothing. */
async function edited(path, before, others = {}) {
  const root = repository({ ...others, [path]: before });
  const first = await init(root);
  assert.equal(first.code, 0, first.stderr);
  const after = read(root, path);
  const lost = [...after].reduce((rest, letter) => (rest.startsWith(letter) ? rest.slice(1) : rest), before);
  assert.equal(lost, "");
  assert.match((await init(root)).stdout, /Nothing to write/);
  assert.equal(read(root, path), after);
  return after;
}

describe("what fits", () => {
  const cases = [
    [{ "go.mod": "module parcels\n" }, []],
    [{ ".github/CODEOWNERS": "" }, [WORKFLOW]],
    [{ ".git/config": '[remote "origin"]\n\turl = git@github.com:acme/parcels.git\n' }, [WORKFLOW]],
    [{ ".git/config": '[remote "origin"]\n\turl = https://git.example/acme/github.git\n' }, []],
    [{ "CLAUDE.md": "" }, [CLAUDE]],
    [{ ".codex/config.toml": "" }, [".codex/hooks.json"]],
    [{ ".cursor/rules/style.mdc": "" }, [".cursor/hooks.json"]],
    [{ "GEMINI.md": "" }, [".gemini/settings.json"]],
    [{ ".husky/commit-msg": "" }, [".husky/pre-commit"]],
  ];
  for (const [files, created] of cases) {
    test(JSON.stringify(files), async () => {
      const root = repository(files);
      assert.equal((await init(root)).code, 0);
      assert.deepEqual(
        Object.keys(contents(root)).filter((path) => !(path in files)),
        created,
      );
    });
  }

  test("--only sets up what it names and nothing else", async () => {
    const root = repository({ "CLAUDE.md": "" });
    await init(root, "--only", "cursor,pre-commit");
    assert.deepEqual(Object.keys(contents(root)).toSorted(), [".cursor/hooks.json", PRE_COMMIT, "CLAUDE.md"]);
    assert.deepEqual(JSON.parse(read(root, ".cursor/hooks.json")), {
      version: 1,
      hooks: { stop: [{ command: "ax-check hook", timeout: 60 }] },
    });
  });

  test("from a folder inside, the top of the repository is set up", async () => {
    const root = repository({ "CLAUDE.md": "", "api/ax-check.config.json": "{}" });
    await init(join(root, "api"));
    assert.ok(existsSync(join(root, CLAUDE)));
  });

  test("a second run changes nothing, and ax-check finds no fault in what was written", async () => {
    for (const files of [DEPENDS, {}]) {
      const { root } = new Repo().change({ ...files, "AGENTS.md": "# Parcels\n" });
      await init(root, "--only", EVERY_PART);
      const first = contents(root);
      const { code, stdout } = await init(root);
      assert.equal(code, 0);
      assert.equal(stdout.match(/already in/g).length, 9);
      assert.deepEqual(contents(root), first);
      assert.equal((await run(root, ["--fail-on", "warning"])).code, 0);
    }
  });

  test("bad usage is exit 2", async () => {
    for (const [root, args, message] of [
      [folder(), [], /needs a git repository/],
      [repository(), ["--only", "claude"], /Did you mean claude-code\?/],
      [repository(), ["a", "b"], /takes one project/],
      [repository({ "package.json": "{" }), [], /package\.json is not valid JSON/],
    ]) {
      const { code, stderr } = await init(root, ...args);
      assert.equal(code, 2);
      assert.match(stderr, message);
    }
  });
});

describe("asking", () => {
  test("without a terminal it shows the diff, writes nothing and says how to go on", async () => {
    const root = repository({ "CLAUDE.md": "" });
    const { code, stdout } = await run(root, ["init"], { input: "y\n" });
    assert.equal(code, 0);
    assert.match(stdout, /\+\+\+ b\/\.claude\/settings\.json\n[^]*\n\+ +"command": "ax-check hook ; exit 0"/);
    assert.match(stdout, /Nothing was written\..*--yes/);
    assert.ok(!existsSync(join(root, ".claude")));
  });

  const python = findOnPath("python3");
  const answering = (root, answer, meanwhile) => answerOnTerminal(python, root, ["init"], answer, meanwhile);

  for (const [answer, writes] of [
    ["y\n", true],
    ["YES\n", true],
    ["n\n", false],
    ["\n", false],
    ["\x04", false],
  ]) {
    test(
      `on a terminal, ${JSON.stringify(answer)}`,
      { skip: NEEDS_PTY.skip || (!python && "needs python3") },
      async () => {
        const root = repository({ "CLAUDE.md": "" });
        const { code, screen } = await answering(root, answer);
        assert.equal(code, 0);
        assert.match(screen, /ax-check hook[^]*Write 1 file\? \[y\/N\]/);
        assert.equal(existsSync(join(root, CLAUDE)), writes);
      },
    );
  }

  test("a file that changes while it asks is left alone", { skip: !python && "needs python3" }, async () => {
    const root = repository({ [CLAUDE]: "{}" });
    const { code, screen } = await answering(root, "y\n", () => write(root, { [CLAUDE]: '{"model":"a"}' }));
    assert.equal(code, 2);
    assert.match(screen, /changed since it was read/);
    assert.equal(read(root, CLAUDE), '{"model":"a"}');
  });
});

describe("merging into JSON", () => {
  const ENTRY = { hooks: [{ type: "command", command: "ax-check hook ; exit 0", timeout: 60 }] };
  const OTHER = '{ "hooks": [{ "type": "command", "command": "make test" }] }';

  test("comments, tabs, CRLF and a BOM stay", async () => {
    const before = '\uFEFF{\r\n\t// Ours.\r\n\t"env": { "A": "1" } // Keep.\r\n}';
    const added = JSON.stringify({ hooks: { Stop: [ENTRY] } }, null, "\t").slice(1);
    const expected = `\uFEFF{\r\n\t// Ours.\r\n\t"env": { "A": "1" }, // Keep.${added.replaceAll("\n", "\r\n")}`;
    assert.equal(await edited(CLAUDE, before), expected);
  });

  test("a plain file comes out as if it had been written whole", async () => {
    for (const indent of [2, 4]) {
      const text = (...entries) => `${JSON.stringify({ hooks: { Stop: entries }, model: "a" }, null, indent)}\n`;
      assert.equal(await edited(CLAUDE, text()), text(ENTRY));
      assert.equal(await edited(CLAUDE, text(JSON.parse(OTHER))), text(JSON.parse(OTHER), ENTRY));
    }
  });

  for (const before of [
    "",
    "// Nothing yet.",
    "{}",
    "{ /* none */ }",
    "{\n  // None, so far.\n}\n",
    `{"hooks":{"Stop":[${OTHER}]}}`,
    `{"hooks":{"Stop":[${OTHER},]}}`,
    `{\n  "hooks": {\n    "Stop": [\n      ${OTHER}, // Tests.\n    ],\n  },\n}\n`,
    `{\n  "hooks": {} // a, b\n  /* c,\n  d */ }\n`,
    `{\n  "model": "a" // a, b\n  /* c,\n  d */ }\n`,
    '{"hooks": {"Stop": []}, "hooks": {}}',
    '{"permissions": {"allow": ["Bash(ax-check hook)"]}}',
  ]) {
    test(JSON.stringify(before), async () => {
      const errors = [];
      const data = parseJsonc(await edited(CLAUDE, before), errors, { allowTrailingComma: true });
      const old = parseJsonc(before) ?? {};
      assert.deepEqual(errors, []);
      assert.deepEqual(data, { ...old, hooks: { Stop: [...(old.hooks?.Stop ?? []), ENTRY] } });
    });
  }
});

describe("merging into YAML", () => {
  const LOCAL = {
    repo: "local",
    hooks: [
      {
        id: "ax-check",
        name: "ax-check",
        entry: "ax-check --staged",
        language: "node",
        additional_dependencies: [`ax-check@${version}`],
        always_run: true,
        pass_filenames: false,
        stages: ["pre-commit"],
      },
    ],
  };

  for (const before of [
    "",
    "# Nothing yet.",
    "---\n",
    "repos:",
    "repos: # None.\nfail_fast: true\n",
    "repos: []\n",
    "repos: [{ repo: meta, hooks: [{ id: identity }] }, ]\n",
    "{ fail_fast: true }\n",
    "fail_fast: true",
    "repos:\n- repo: meta\n  hooks:\n  - id: identity # Why not.\n\n# The service.\nci:\n  autofix_prs: false\n",
    "repos:\n-   repo: meta\n    hooks:\n    -   id: identity\n        exclude: |\n            (?x)^(\n              a\n            )$\n",
    "\uFEFFrepos:\r\n    - repo: 'meta'\r\n      hooks: [{id: identity}]\r\n    # - repo: ax-check\r\n",
    "repos:\n  - &first\n    repo: meta\n  - <<: *first\n...\n",
  ]) {
    test(JSON.stringify(before), async () => {
      const after = await edited(PRE_COMMIT, before);
      const old = parseYaml(before.replace("\uFEFF", "")) ?? {};
      assert.deepEqual(parseYaml(after.replace("\uFEFF", "")), { ...old, repos: [...(old.repos ?? []), LOCAL] });
      if (before.includes("\r")) assert.doesNotMatch(after, /[^\r]\n/);
    });
  }

  test("the new lines are indented as the old ones, and a comment stays with the key below it", async () => {
    const after = await edited(PRE_COMMIT, "repos:\n- repo: meta\n\n# The service.\nci: {}\n");
    assert.match(after, /^- repo: local\n {2}hooks:\n {2}- id: ax-check\n[^]*\n\n# The service\.\nci: \{\}\n$/m);
  });

  test("lefthook gets a command, or a job where it has jobs", async () => {
    const line = "npx --no-install ax-check --staged";
    assert.equal(
      await edited("lefthook.yml", "pre-push:\n    parallel: true\n", DEPENDS),
      `pre-push:\n    parallel: true\npre-commit:\n    commands:\n        ax-check:\n            run: ${line}\n`,
    );
    assert.equal(
      await edited(".lefthook.yaml", "pre-commit:\n  jobs:\n    - run: make\n", DEPENDS),
      `pre-commit:\n  jobs:\n    - run: make\n    - name: ax-check\n      run: ${line}\n`,
    );
    assert.deepEqual(JSON.parse(await edited("lefthook.json", "{}", DEPENDS)), {
      "pre-commit": { commands: { "ax-check": { run: line } } },
    });
  });
});

describe("husky", () => {
  const LINE = "npx --no-install ax-check --staged\n";

  test("the line comes last, unless the script may not get there", async () => {
    assert.equal(await edited(".husky/pre-commit", "pnpm exec lint\n", DEPENDS), `pnpm exec lint\n${LINE}`);
    const top = '#!/usr/bin/env sh\n. "$(dirname -- "$0")/_/husky.sh"\n\n';
    for (const rest of ["exec make\n", '[ -n "$CI" ] && exit 0\n', "cd web\nnpm test\n"]) {
      assert.equal(await edited(".husky/pre-commit", top + rest, DEPENDS), top + LINE + rest);
    }
  });

  test("a new script can be run, and lets a commit through where ax-check is missing", NEEDS_SH, async () => {
    const root = repository();
    await init(root, "--only", "husky");
    const location = join(root, ".husky/pre-commit");
    assert.equal(statSync(location).mode & 0o111, 0o111);
    const programs = folder();
    const status = () => spawnSync("/bin/sh", ["-e", location], { env: { PATH: programs } }).status;
    assert.equal(status(), 0);
    script(programs, "ax-check", '[ "$1" = --staged ] && exit 1');
    assert.equal(status(), 1);
  });
});

describe("what the user has set up by hand stays as it is", () => {
  const scripts = { "package.json": { scripts: { lint: "npm run lint:docs", "lint:docs": "ax-check" } } };
  const hooks = (hook) => ({ hooks: { Stop: [{ hooks: [{ type: "command", ...hook }] }] } });
  for (const files of [
    { ".github/workflows/ci.yaml": "jobs:\n  a:\n    steps:\n      - run: npx ax-check@0.1.0\n" },
    { ".github/workflows/ci.yml": "jobs:\n  a:\n    steps:\n      - run: npm run lint\n", ...scripts },
    { [CLAUDE]: hooks({ command: "npx -y ax-check hook" }) },
    { [CLAUDE]: hooks({ command: "node", args: ["node_modules/ax-check/dist/cli.cjs", "hook"] }) },
    { ".claude/settings.local.json": hooks({ command: "ax-check hook" }) },
    { ".codex/config.toml": '[[hooks.Stop.hooks]]\ncommand = "ax-check hook"\n' },
    { [PRE_COMMIT]: "repos:\n  - repo: https://git.example/tools\n    hooks:\n      - id: ax-check\n" },
    { ".husky/pre-commit": "yarn lint\n", ...scripts },
    { "lefthook.yml": "pre-commit:\n  commands:\n    docs:\n      run: ax-check --staged\n" },
    { "lefthook.toml": '[pre-commit.commands.docs]\nrun = "ax-check --staged"\n' },
  ]) {
    const [path] = Object.keys(files);
    test(path, async () => {
      const root = repository(files);
      const before = contents(root);
      assert.ok((await init(root)).stdout.includes(`already in ${path}\n`));
      assert.deepEqual(contents(root), before);
    });
  }

  test("a comment, the config file and the snapshots are no setup", async () => {
    const root = repository({
      ".github/workflows/ci.yml": "# One day: ax-check\non:\n  push:\n    paths: [.ax-check/*, ax-check.config.json]\n",
    });
    await init(root);
    assert.ok(existsSync(join(root, WORKFLOW)));
  });
});

describe("a file that cannot be edited is named, and the others are still done", () => {
  for (const [path, content, message] of [
    [CLAUDE, '{\n  "a": 1\n  "b": 2\n}', ":3:3: not valid JSON: comma expected"],
    [CLAUDE, '{ "hooks": { "Stop": {} } }', ":1:22: `hooks.Stop` is not an array"],
    [CLAUDE, "[]", ":1:1: the top level is not an object"],
    [CLAUDE, Buffer.from("\uFEFF{}", "utf16le"), ": it is not UTF-8 text"],
    [PRE_COMMIT, "repos:\n\t- a\n", ":2:1: not valid YAML: Tabs are not allowed"],
    [PRE_COMMIT, "repos: 3\n", ":1:8: `repos` is not a list"],
    [PRE_COMMIT, "a: &a []\nrepos: *a\n", ":2:8: `repos` is an alias"],
    ["lefthook.yml", "pre-commit: &a\n  parallel: true\npre-push: *a\n", ": an entry cannot be added without"],
    ["lefthook.toml", "", ": init does not edit TOML"],
    [".husky/pre-commit", "#!/usr/bin/env node\n", ":1:1: not a shell script"],
    [WORKFLOW, "name: Other\n", ": it is there already"],
  ]) {
    test(path + message, async () => {
      const root = repository({ [path]: content, "GEMINI.md": "" });
      const before = read(root, path);
      const { code, stderr } = await init(root);
      assert.equal(code, 2);
      assert.ok(stderr.startsWith(`error: ${path}${message}`), stderr);
      assert.equal(read(root, path), before);
      assert.ok(existsSync(join(root, ".gemini/settings.json")));
    });
  }
});

describe("symlinks", () => {
  test("nothing is written or shown through one that leaves the project", async () => {
    const outside = folder({ "settings.json": '{ "private": 1 }' });
    for (const files of [
      { ".claude": link(outside) },
      { [CLAUDE]: link(join(outside, "settings.json")) },
      { [CLAUDE]: link(join(outside, "new.json")) },
      { ".github": link(outside) },
      { ".husky": link(".git") },
    ]) {
      const { code, stdout, stderr } = await init(repository(files));
      assert.equal(code, 2);
      assert.match(stderr, /a symlink on its path leads (out of the project|nowhere)/);
      assert.doesNotMatch(stdout, /private/);
      assert.deepEqual(contents(outside), { "settings.json": '{ "private": 1 }' });
    }
  });

  test("one that stays inside is followed, and kept", async () => {
    const root = repository({ "config/claude.json": "{}", [CLAUDE]: link("../config/claude.json") });
    await init(root);
    assert.match(read(root, "config/claude.json"), /ax-check hook/);
    assert.ok(lstatSync(join(root, CLAUDE)).isSymbolicLink());
  });
});
