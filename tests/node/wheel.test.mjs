import assert from "node:assert/strict";
import { execFileSync, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { existsSync, readdirSync } from "node:fs";
import { basename, delimiter, dirname, join } from "node:path";
import { before, describe, test } from "node:test";
import { fileURLToPath, pathToFileURL } from "node:url";
import { buildWheel } from "../../scripts/build/wheel.mjs";
import { ensurePython } from "../../scripts/setup/python.mjs";
import { findOnPath } from "../../scripts/setup/shell.mjs";
import { badSkill, folder, link, read, REPOSITORY, repository, tool, write } from "../support/cli.mjs";
import { Repo } from "../support/git.mjs";
import { version } from "../support/init.mjs";
import { Editor } from "../support/lsp.mjs";

const SERVER = `
import json, os, sys
if "hang" in sys.argv:
    open(sys.argv[2], "w").write(str(os.getpid()))
    __import__("time").sleep(170)
for line in sys.stdin:
    request = json.loads(line)
    result = {
        "initialize": {"protocolVersion": "2025-06-18", "capabilities": {"tools": {}}, "serverInfo": {"name": "a", "version": "1"}},
        "tools/list": {"tools": [{"name": "path", "inputSchema": {"type": "object"}}]},
    }.get(request["method"])
    open(sys.argv[2], "w").write(os.environ["PATH"])
    answer = {"result": result} if result else {"error": {"code": -32601, "message": "unknown"}}
    if "id" in request:
        print(json.dumps({"jsonrpc": "2.0", "id": request["id"], **answer}), flush=True)
`;

describe("the wheel, with no node on PATH", { skip: process.platform === "win32" && "needs POSIX" }, () => {
  // As in a Node project, whose package.json must not decide how the wheel's scripts are loaded.
  const home = folder({ "package.json": { type: "module" }, "server.py": SERVER });
  const programs = folder({ git: link(findOnPath("git")) });
  const bin = join(home, "venv", "bin");
  const program = join(bin, "ax-check");
  const env = { PATH: programs, HOME: folder() };
  let wheel;

  const command = (cwd, args, options) => spawnSync(program, args, { cwd, env, encoding: "utf8", ...options });
  const server = (mode, file) => `"${join(bin, "python")}" "${join(home, "server.py")}" ${mode} "${join(home, file)}"`;

  before(async () => {
    wheel = await buildWheel(home);
    execFileSync(ensurePython(), ["-m", "venv", "--without-pip", dirname(bin)]);
    execFileSync(ensurePython(), ["-m", "pip", "--python", join(bin, "python"), "install", "--quiet", wheel]);
  });

  test("has the package's version, and its exit codes", () => {
    assert.equal(command(home, ["--version"]).stdout, `ax-check ${version}\n`);
    assert.ok(basename(wheel).startsWith(`ax_check-${version.split("-")[0]}`));
    assert.equal(command(repository({ "AGENTS.md": "# Parcels\n" }), []).status, 0);
    assert.equal(command(repository({ "skills/post/SKILL.md": badSkill("post") }), []).status, 1);
    assert.equal(command(home, ["--no-such-flag"]).status, 2);
    assert.equal(command(home, ["hook"], { input: "{" }).status, 0);
  });

  test("streams a registry through its worker", () => {
    const line = `${JSON.stringify({ name: "post", tools: [tool("step", "")] })}\n`;
    const cwd = folder({ "all.jsonl": line.repeat(8000) });
    const args = ["lint", "all.jsonl", "--format", "compact", "--only", "AXC-D001"];
    const { status, stdout } = command(cwd, args, { maxBuffer: 2 ** 26 });
    assert.deepEqual([status, stdout.match(/^all\.jsonl/gm).length], [1, 8000]);
  });

  test("makes an overview through its threads", () => {
    const { status, stdout } = command(repository({ "skills/a/SKILL.md": badSkill("a") }), ["overview"]);
    assert.equal(status, 1);
    assert.match(stdout, /1 error and 0 warnings in 1 repository/);
  });

  test("serves MCP, and lists that server's tools", () => {
    const { status, stdout, stderr } = command(repository(), ["tools", "--stdio", `"${program}" serve`]);
    assert.equal(status, 0, stderr);
    assert.match(stdout, /verify/);
  });

  test("is a language server, with the rule pages and the notices beside it", async (t) => {
    const root = repository({ "skills/post/SKILL.md": badSkill("post") });
    const editor = new Editor(root, spawn(program, ["lsp"], { cwd: root, env }));
    t.after(() => editor.child.kill());
    const published = new Promise((resolve) =>
      editor.connection.onNotification(
        "textDocument/publishDiagnostics",
        ({ diagnostics: [first] }) => first && resolve(first),
      ),
    );
    await editor.request("initialize", { processId: null, rootUri: pathToFileURL(root).href, capabilities: {} });
    await editor.notify("initialized", {});
    const pages = dirname(fileURLToPath((await published).codeDescription.href));
    assert.deepEqual(readdirSync(pages), readdirSync(join(REPOSITORY, "docs/rules")));
    for (const name of Object.keys(JSON.parse(read(REPOSITORY, "package.json")).dependencies)) {
      assert.ok(read(pages, "../NOTICES.txt").includes(`\n${name} `), name);
    }
  });

  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) {
    test(`${signal} ends it and its server`, async () => {
      const child = spawn(program, ["tools", "--stdio", server("hang", signal)], { cwd: repository(), env });
      const ended = once(child, "exit");
      while (!existsSync(join(home, signal)) || !read(home, signal)) {
        assert.equal(child.exitCode, null);
        await new Promise((resolve) => setTimeout(resolve, 20));
      }
      child.kill(signal);
      assert.deepEqual(await ended, [null, signal]);
      const state = spawnSync("ps", ["-o", "stat=", "-p", read(home, signal)], { encoding: "utf8" }).stdout;
      assert.match(state.trim(), /^(Z.*)?$/);
    });
  }

  test("init writes commands for the wheel that it came from", () => {
    const { stdout } = command(new Repo().root, ["init", "--only", "workflow,cursor"]);
    assert.ok(stdout.includes(`- run: pipx install ./tools/${basename(wheel)}\n`), stdout);
    assert.ok(stdout.includes(`This copy came from ${wheel}.`));
    assert.match(stdout, /"command": "ax-check hook"/);
  });

  test("a server sees the user's PATH: with an active environment, and without the one that uvx adds", () => {
    const PATH = bin + delimiter + programs;
    const seen = () => {
      const { status, stderr } = command(repository(), ["tools", "--stdio", server("answer", "path")], {
        env: { PATH },
      });
      assert.equal(status, 0, stderr);
      return read(home, "path");
    };
    assert.equal(seen(), PATH);
    write(home, { "CACHEDIR.TAG": "" });
    assert.equal(seen(), programs);
  });
});
