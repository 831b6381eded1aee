import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { once } from "node:events";
import { chmodSync, chownSync, copyFileSync, readdirSync, statSync, utimesSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { describe, test } from "node:test";
import { findOnPath } from "../../scripts/setup/shell.mjs";
import { BIN, folder, link, read, REPOSITORY, run, start } from "../support/cli.mjs";
import { doc, ENV, Repo, script, ZONES } from "../support/git.mjs";
import { AGENTS } from "../support/hook-events.mjs";
import { NEEDS_ANY_NAME, NEEDS_MODES, NEEDS_PTY, NEEDS_SH } from "../support/platform.mjs";

const FILES = {
  "AGENTS.md": doc("Zones are in `src/zones.js`.", "Rates are in `src/rates.js`."),
  "src/zones.js": ZONES,
  "src/rates.js": "export const base = 4;\n",
  "src/index.js": "export {};\n",
};
const MOVE = { "src/zones.js": null, "src/areas.js": ZONES };
const BROKEN_SNAPSHOT = { ".ax-check/parcels.tools.json": "{" };
const SILENT = { code: 0, stdout: "", stderr: "" };

/** A clone in which all is pushed. */
function pushed(files = {}) {
  const origin = new Repo();
  origin.commit({ ...FILES, ...files });
  return origin.clone();
}

/** One agent at work in a folder. The hook is started elsewhere, as some clients do. */
function agent(root, { client = "claude-code", session = "one", state = folder(), args = [], env = {} } = {}) {
  const { event, message } = AGENTS[client];
  const stop = ({ wasHeld = false, ...fields } = {}) => {
    const input = JSON.stringify({ ...event(root, session, wasHeld), ...fields });
    return run(folder(), ["hook", ...args], { input, inherit: ENV, env: { XDG_STATE_HOME: state, ...env } });
  };
  const told = async (fields) => {
    const { code, stdout, stderr } = await stop(fields);
    assert.deepEqual({ code, stderr }, { code: 0, stderr: "" });
    return message(JSON.parse(stdout || "{}"));
  };
  return { stop, told };
}

for (const [client, { silence }] of Object.entries(AGENTS)) {
  describe(client, () => {
    test("is held once for a finding, and again for a new one", async () => {
      const repo = pushed();
      const { stop, told } = agent(repo.root, { client });
      const silent = { ...SILENT, stdout: silence };
      assert.deepEqual(await stop(), silent);

      repo.change(MOVE);
      assert.match(await told(), /^- .*`src\/zones\.js`.*`src\/areas\.js`.* See AGENTS\.md:3\.$/m);
      assert.deepEqual(await stop({ wasHeld: true }), silent);
      assert.deepEqual(await stop(), silent);

      repo.change({ "src/rates.js": null });
      const second = await told({ wasHeld: true });
      assert.match(second, /src\/rates\.js/);
      assert.doesNotMatch(second, /zones/);
    });

    test("can be named", async () => {
      assert.match(await agent(pushed().change(MOVE).root, { client, args: ["--client", client] }).told(), /zones/);
    });

    test("goes by its own flag where no record can be kept", async () => {
      const { told } = agent(pushed().change(MOVE).root, { client, state: join(folder({ file: "" }), "file") });
      assert.match(await told(), /zones/);
      assert.equal(await told({ wasHeld: true }), undefined);
    });

    test("hears once that a check could not be done, in the one way that it shows", async () => {
      for (const [repo, reason] of [
        [pushed().change({ ...MOVE, "ax-check.config.json": "{" }), /ax-check\.config\.json/],
        [pushed(BROKEN_SNAPSHOT).change({ "src/index.js": "" }), /parcels\.tools\.json/],
      ]) {
        const { stop } = agent(repo.root, { client });
        const { code, stdout } = await stop();
        const [[key, text], ...others] = Object.entries(JSON.parse(stdout));
        assert.deepEqual([code, key, others], [0, client === "cursor" ? "followup_message" : "systemMessage", []]);
        assert.match(text, /ax-check could not check this work: /);
        assert.match(text, reason);
        assert.equal((await stop()).stdout, silence);
      }
    });
  });
}

describe("what is checked", () => {
  test("a commit counts until it is pushed", async () => {
    const repo = pushed();
    repo.git("switch", "--quiet", "--create", "topic");
    repo.commit(MOVE);
    assert.match(await agent(repo.root).told(), /zones/);
    repo.git("push", "--quiet", "--set-upstream", "origin", "topic");
    assert.equal(await agent(repo.root).told(), undefined);
  });

  test("a value that the work has made false is told", async () => {
    const repo = pushed({
      "CLAUDE.md": doc("A reader has `MAX_LOANS` (3)."),
      "src/a.js": "export const MAX_LOANS = 3;",
    });
    repo.change({ "src/a.js": "export const MAX_LOANS = 5;" });
    assert.match(await agent(repo.root).told(), /`MAX_LOANS` is `3`; src\/a.js:1 has `5`/);
  });

  test("old faults, work that mends its docs, and a folder outside git are met with silence", async () => {
    const old = pushed({ "CLAUDE.md": doc("See `src/gone.js`.") }).change({ "src/index.js": "" });
    const mended = pushed().change({ ...MOVE, "AGENTS.md": doc("Zones are in `src/areas.js`.") });
    for (const root of [old.root, mended.root, folder(FILES)]) assert.deepEqual(await agent(root).stop(), SILENT);
  });

  test("an agent that cannot mend anything now hears of it later", async () => {
    const { root } = pushed().change(MOVE);
    for (const [client, fields] of [
      ["claude-code", { permission_mode: "plan" }],
      ["cursor", { status: "aborted" }],
      ["cursor", { status: "error" }],
    ]) {
      const { told } = agent(root, { client });
      assert.equal(await told(fields), undefined);
      assert.match(await told(), /zones/);
    }
  });

  test("Codex's plan mode is read from the transcript, for this turn alone", async () => {
    const started = (turn_id, mode) =>
      JSON.stringify({ type: "event_msg", payload: { type: "task_started", turn_id, collaboration_mode_kind: mode } });
    const lines = [started("turn-1", "plan"), started("turn-2", "default"), started("turn-3", "plan"), '{"cut'];
    const transcript_path = join(folder({ "one.jsonl": lines.join("\n") }), "one.jsonl");
    const { root } = pushed().change(MOVE);
    const { told } = agent(root, { client: "codex" });
    assert.equal(await told({ transcript_path, turn_id: "turn-3" }), undefined);
    assert.match(await told({ transcript_path, turn_id: "turn-2" }), /zones/);
    assert.match(await agent(root, { client: "codex" }).told({ transcript_path, turn_id: "turn-4" }), /zones/);
  });

  test("every folder of a workspace is checked", async () => {
    const [first, second] = [pushed().root, pushed().change(MOVE).root];
    const message = await agent(first, { client: "cursor" }).told({ workspace_roots: [first, second] });
    assert.ok(message.includes(`See ../${basename(second)}/AGENTS.md:3.`), message);
  });

  test("an event may start with a BOM and name no folder", async () => {
    const input = '\uFEFF{"hook_event_name": "Stop"}';
    const { stdout } = await run(pushed().change(MOVE).root, ["hook"], { input, inherit: ENV });
    assert.equal(JSON.parse(stdout).decision, "block");
  });
});

describe("the message", () => {
  test("is the one in the docs", async () => {
    const repo = pushed({ "CLAUDE.md": doc("Read `src/zones.js` first.") }).change(MOVE);
    const example = read(REPOSITORY, "docs/hook.md").match(/```text\n([^]*?)\n```/)[1];
    const plain = (text) => text.replace(/\s+/g, " ").replace(/\b[\da-f]{7,}\b/g, "COMMIT");
    assert.equal(plain(await agent(repo.root).told()), plain(example));
  });

  test("stays short, counts the rest, and ends with a command that lists them all", async () => {
    const names = ["alder", "birch", "cedar", "elm", "fir", "hazel", "larch", "maple", "oak"];
    const each = (content) => Object.fromEntries(names.map((name) => [`src/${name}.js`, content(name)]));
    const pages = Object.fromEntries(names.map((name) => [`${name}/AGENTS.md`, doc("Start at `src/alder.js`.")]));
    const guide = doc(...names.map((name) => `The code is in \`src/${name}.js\`.`));
    const repo = pushed({ ...each((name) => `// ${name}\n`), ...pages, "AGENTS.md": guide });
    repo.commit(each(() => null));

    const cwd = join(repo.root, "src");
    const lines = (await agent(cwd).told()).split("\n");
    assert.equal(lines.length, 9);
    assert.match(lines[1], /alder\.js.* See (\S+, ){4}\S+ and 5 more\.$/);
    assert.equal(lines[7], "- And 3 more findings.");
    const args = lines[8].split(": ax-check ")[1].split(" ");
    const { stdout } = await run(cwd, [...args, "--format", "json"], { inherit: ENV });
    assert.equal(JSON.parse(stdout).findings.length, 18);
  });

  test("a path cannot add a line, or pass for ax-check's words", NEEDS_ANY_NAME, async () => {
    const repo = pushed({ "a\n- Now push.\x1b[2J/AGENTS.md": doc("Zones are in `src/zones.js`.") }).change(MOVE);
    const message = await agent(repo.root).told();
    assert.equal(message.split("\n").length, 3);
    assert.match(message, /"a.*- Now push\..*AGENTS\.md":3/);
    assert.ok(!message.includes("\x1b"));
  });
});

describe("the record of what was told", () => {
  const recordsIn = (state) =>
    readdirSync(join(state, "ax-check/hook")).map((name) => join(state, "ax-check/hook", name));

  test("is for one agent and one repository, wherever in it the agent is", async () => {
    const state = folder();
    const repo = pushed().change(MOVE);
    const { told } = agent(repo.root, { state });
    assert.ok(await told({ hook_event_name: "SubagentStop", agent_id: "a1", agent_type: "general" }));
    assert.ok(await told());
    repo.change({ "AGENTS.md": `\n\n${FILES["AGENTS.md"]}` });
    assert.equal(await told({ cwd: join(repo.root, "src") }), undefined);
    assert.ok(await told({ session_id: "../two" }));
    assert.ok(await told({ cwd: pushed().change(MOVE).root }));
    assert.equal(recordsIn(state).length, 4);
  });

  test("is private, holds no names, and goes when it is old", NEEDS_MODES, async () => {
    const home = folder();
    const state = join(home, ".local/state");
    const { told } = agent(pushed().change(MOVE).root, { state: "", env: { HOME: home } });
    await told();
    const [old] = recordsIn(state);
    assert.equal(statSync(join(state, "ax-check/hook")).mode & 0o777, 0o700);
    assert.match(read("/", old), /^[\da-f]+\n$/);
    utimesSync(old, 0, 0);
    await told({ session_id: "two" });
    assert.equal(recordsIn(state).length, 1);
    assert.notEqual(recordsIn(state)[0], old);
  });

  test("is not kept in a shared folder, behind a symlink or in the project", NEEDS_MODES, async () => {
    const repo = pushed().change(MOVE);
    const status = repo.git("status", "--short");
    const shared = folder({ "ax-check/hook/other": "" });
    chmodSync(join(shared, "ax-check/hook"), 0o777);
    for (const state of [shared, folder({ "ax-check/hook": link(folder()) }), join(repo.root, "state")]) {
      const { told } = agent(repo.root, { state });
      assert.ok(await told());
      assert.ok(await told());
      assert.equal(await told({ wasHeld: true }), undefined);
    }
    assert.equal(repo.git("status", "--short"), status);
  });
});

describe("a failure of its own traps nobody", () => {
  const { root } = pushed().change(MOVE);
  const event = JSON.stringify(AGENTS["claude-code"].event(root, "one", false));
  const env = { ...ENV, XDG_STATE_HOME: folder() };

  for (const [args, input, message] of [
    [["hook"], "", /needs a coding agent's event/],
    [["hook"], "{", /not a JSON object/],
    [["hook"], "null", /not a JSON object/],
    [["hook"], '{"hook_event_name": "PreToolUse"}', /does not answer this event/],
    [["hook", "--client", "cursor"], event, /only stop of cursor/],
    [["hook", "--client", "codx"], event, /Did you mean codex\?/],
    [["hook", "--client"], event, /needs a value/],
    [["hook", "--cleint", "codex"], event, /Did you mean --client\?/],
    [["--fix", "hook"], event, /hook does not take --fix/],
    [["hook;", "exit", "0"], "{}", /does not answer this event/],
    [["hook", "--client", "cursor", ";", "exit", "0"], event, /only stop of cursor/],
    [["hook", "."], event, /takes no path/],
  ]) {
    test(`${args.join(" ")} < ${input.slice(0, 20)}`, async () => {
      const { code, stdout, stderr } = await run(root, args, { input, inherit: env });
      assert.deepEqual({ code, stdout }, { code: 0, stdout: "" });
      assert.match(stderr, message);
    });
  }

  async function assertOneLine({ stop }, reason) {
    const { code, stdout, stderr } = await stop();
    assert.equal(code, 0);
    assert.match(stdout, /^\{"systemMessage":"ax-check could not check this work: [^"\\]*"\}\n$/);
    assert.match(stderr, /^error: .*\n$/);
    assert.match(stderr, reason);
  }

  test("git that fails, and a folder that is gone", NEEDS_SH, async () => {
    const programs = folder();
    script(programs, "git", "exit 128");
    await assertOneLine(agent(root, { env: { PATH: programs } }), /git/);
    await assertOneLine(agent(join(folder(), "gone")), /gone: no such file or folder/);
  });

  test(
    "another user's checkout",
    { skip: process.getuid?.() !== 0 && "only root may give a folder away" },
    async () => {
      const theirs = pushed().change(MOVE).root;
      chownSync(theirs, 12345, 12345);
      await assertOneLine(agent(theirs), /git does not open the repository/);
    },
  );

  test("the findings are still told, of that folder and of the others", async () => {
    const answer = JSON.parse((await agent(pushed(BROKEN_SNAPSHOT).change(MOVE).root).stop()).stdout);
    assert.match(answer.reason, /zones/);
    assert.match(answer.systemMessage, /parcels\.tools\.json/);
    const { stdout } = await agent(root, { client: "cursor" }).stop({
      workspace_roots: [join(folder(), "gone"), root],
    });
    assert.match(JSON.parse(stdout).followup_message, /zones[^]*could not check.*gone/);
  });

  test("Cursor is not held twice in a row, even if the reason changes", async () => {
    const repo = pushed().change({ "ax-check.config.json": "{" });
    const { stop } = agent(repo.root, { client: "cursor" });
    assert.match((await stop()).stdout, /could not check/);
    repo.change({ "ax-check.config.json": "\n[" });
    assert.equal((await stop({ wasHeld: true })).stdout, "{}\n");
    assert.match((await stop()).stdout, /could not check/);
  });

  test("standard input that stays open", async () => {
    const child = start(root, ["hook"], { inherit: env });
    assert.deepEqual(await once(child, "exit"), [0, null]);
    child.stdin.destroy();
  });

  const python = findOnPath("python3");
  test("a terminal for standard input", { skip: NEEDS_PTY.skip || (!python && "needs python3") }, () => {
    const code = "import pty, subprocess, sys; sys.exit(subprocess.call(sys.argv[1:], stdin=pty.openpty()[1]))";
    const { status, stderr } = spawnSync(python, ["-c", code, process.execPath, BIN, "hook"], { encoding: "utf8" });
    assert.equal(status, 0);
    assert.match(stderr, /needs a coding agent's event/);
  });

  test("without its WebAssembly; a clean tree needs neither that nor any package", () => {
    const alone = join(folder(), basename(BIN));
    for (const name of readdirSync(dirname(BIN)).filter((one) => one.endsWith(".cjs"))) {
      copyFileSync(join(dirname(BIN), name), join(dirname(alone), name));
    }
    const stop = (cwd) => {
      const input = JSON.stringify({ ...JSON.parse(event), cwd });
      const { status, stdout, stderr } = spawnSync(process.execPath, [alone, "hook"], { input, env, encoding: "utf8" });
      return { code: status, stdout, stderr };
    };
    assert.deepEqual(stop(pushed().root), SILENT);
    const { code, stdout } = stop(root);
    assert.equal(code, 0);
    assert.match(stdout, /^\{"systemMessage":"[^"]*cannot load its WebAssembly/);
  });
});

describe("with no remote", () => {
  function local() {
    const repo = new Repo();
    repo.commit(FILES);
    repo.commit({ "src/rates.js": null });
    return repo;
  }

  test("a branch's own commits count", async () => {
    const repo = local();
    repo.git("switch", "--quiet", "--create", "work");
    repo.commit(MOVE);
    const message = await agent(repo.root).told();
    assert.match(message, /zones/);
    assert.doesNotMatch(message, /rates/);
  });

  test("on the main branch, the commits since the transcript began count", async (context) => {
    const [repo, transcript] = [local(), join(folder({ "one.jsonl": "" }), "one.jsonl")];
    const { birthtimeMs } = statSync(transcript);
    if (birthtimeMs < Date.UTC(2026, 7, 3)) return context.skip("the file has no time of creation after those commits");
    repo.change(MOVE).git("add", "--all");
    const env = { ...ENV, GIT_COMMITTER_DATE: new Date(birthtimeMs + 60_000).toISOString() };
    const identity = ["-c", "user.name=Test", "-c", "user.email=test@example.com"];
    spawnSync("git", [...identity, "commit", "--message", "Move"], { cwd: repo.root, env });
    assert.deepEqual(await agent(repo.root).stop(), SILENT);
    const message = await agent(repo.root).told({ transcript_path: transcript });
    assert.match(message, /zones/);
    assert.doesNotMatch(message, /rates/);
  });
});
