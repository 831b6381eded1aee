// What the command must not write, and must not leave behind.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { readdirSync, watch } from "node:fs";
import { join } from "node:path";
import { describe, test } from "node:test";
import { BIN, folder, link, read, repository, run, STALE, start, tool, TOOLS } from "../support/cli.mjs";
import { script } from "../support/git.mjs";
import { NEEDS_FIFOS, NEEDS_SIGNALS } from "../support/platform.mjs";

const project = (files) => repository({ "tools.json": TOOLS, "AGENTS.md": STALE, ...files });
const SNAPSHOT = ["snapshot", "--tools", "tools.json", "--name", "parcels"];
const LINE = `${JSON.stringify({ tools: [tool("renew_loan", "TODO")] })}\n`;

describe("a symlink in the checkout", () => {
  for (const args of [
    SNAPSHOT,
    ...[[...SNAPSHOT, "-o"], ["--write-baseline"], ["-o"]].map((flags) => [...flags, ".ax-check/a.json"]),
  ]) {
    test(`does not lead ${args.join(" ")} out of the project, or into .git`, async () => {
      const outside = folder();
      for (const target of [outside, join(outside, "missing"), ".git"]) {
        const cwd = project({ ".ax-check": link(target) });
        const { code, stderr } = await run(cwd, args);
        assert.match(stderr, /cannot write \.ax-check.*: a symlink on its path leads (out of the project|nowhere)/);
        assert.deepEqual([code, readdirSync(outside), readdirSync(join(cwd, ".git"))], [2, [], ["HEAD"]]);
      }
    });
  }

  test("does not make a snapshot of another file, with or without git", async () => {
    const outside = folder({ "notes.txt": "Mine.\n" });
    for (const make of [folder, repository]) {
      for (const target of [join(outside, "notes.txt"), "../notes.txt"]) {
        const cwd = make({ "tools.json": TOOLS, "notes.txt": "Mine.\n", ".ax-check/parcels.tools.json": link(target) });
        assert.equal((await run(cwd, SNAPSHOT)).code, 2);
        assert.deepEqual([read(outside, "notes.txt"), read(cwd, "notes.txt")], ["Mine.\n", "Mine.\n"]);
      }
    }
  });

  test("is followed within the project, and a path that the user gives may lie outside it", async () => {
    const [cwd, outside] = [project({ "kept/a.txt": "", out: link("kept") }), folder()];
    for (const file of ["out/accepted.json", join(outside, "accepted.json")])
      await run(cwd, ["--write-baseline", file]);
    assert.equal(JSON.parse(read(outside, "accepted.json")).version, 1);
    assert.equal(read(cwd, "kept/accepted.json"), read(outside, "accepted.json"));
  });
});

describe("--output", () => {
  const CHECK = ["--tools", "tools.json"];
  const FORMATS = ["text", "compact", "json", "jsonl", "sarif", "github", "markdown"];
  const formats = (args, ...names) => names.map((name) => [...args, "--format", name]);

  test("writes over its own output, of every command and format", async () => {
    const cwd = project({ "all.jsonl": LINE });
    for (const args of [
      ...formats(CHECK, ...FORMATS),
      ...formats(["--only", "D017"], "text", "json"),
      ...[["verify"], ["tools"], ["context"], ["rules"], ["explain", "F006"], ["--dry-run"]].flatMap((command) =>
        formats(command, "text", "json"),
      ),
      ...formats(["explain", "F006"], "markdown"),
      ...formats(["lint", "all.jsonl"], "text", "jsonl"),
      [...CHECK, "--unsafe-fixes", "--diff"],
      [...CHECK, "--unsafe-fixes", "--diff"],
    ]) {
      // Each run meets what the one before it wrote, at a place where a check reads it as a page.
      const { code, stderr } = await run(cwd, [...args, "-o", "report.md"]);
      assert.ok(code < 2 && read(cwd, "report.md"), `${args.join(" ")}: ${stderr}`);
    }
    assert.match(read(cwd, "report.md"), /^--- a\/AGENTS\.md/);
  });

  test("leaves every other file alone, in every command", async () => {
    const cwd = project({
      "README.md": "# Parcels\n\n```text\nNo findings. Checked 1 tool.\n```\n",
      "src/index.ts": "export {};\n",
      "package.json": { version: "1.0.0" },
      "fix.patch": "--- a/src/index.ts\n+++ b/src/index.ts\n",
      "CLAUDE.md": "",
      "all.jsonl": LINE,
    });
    await run(cwd, [...CHECK, "--write-baseline", "accepted.json"]);
    await run(cwd, SNAPSHOT);
    const commands = [
      ["verify"],
      ["tools"],
      ["context"],
      ["rules"],
      ["explain", "F006"],
      ["--dry-run"],
      ["lint", "all.jsonl"],
      SNAPSHOT,
    ];
    const files = [
      "README.md",
      "package.json",
      "tools.json",
      "fix.patch",
      "CLAUDE.md",
      "accepted.json",
      ".ax-check/parcels.tools.json",
    ];
    for (const [args, file] of [...commands.map((one) => [one, "src/index.ts"]), ...files.map((one) => [[], one])]) {
      const before = read(cwd, file);
      const { code, stderr } = await run(cwd, [...args, "-o", file]);
      assert.deepEqual([code, read(cwd, file)], [2, before], `${args.join(" ")} -o ${file}`);
      assert.ok(stderr.includes(file), stderr);
    }
  });

  test("is refused before anything is fixed", async () => {
    const cwd = project({ "notes.txt": "Mine.\n" });
    const { code } = await run(cwd, [...CHECK, "--unsafe-fixes", "-o", "notes.txt"]);
    assert.deepEqual([code, read(cwd, "AGENTS.md")], [2, STALE]);
  });

  test("keeps an earlier report when a run fails with nothing to write", async () => {
    const cwd = project({ "all.jsonl": LINE, "blank.jsonl": "\n\n", "sound.jsonl": JSON.stringify({ tools: [] }) });
    const output = ["--format", "jsonl", "-o", "out/report.jsonl"];
    await run(cwd, [...CHECK, ...output]);
    const before = read(cwd, "out/report.jsonl");
    assert.match(before, /AXC-F006/);
    for (const args of [
      ["--only", "F004"],
      ["lint", "blank.jsonl"],
      ["sound.jsonl", "--only", "F004"],
      ["missing.md"],
    ]) {
      const { code } = await run(cwd, [...args, ...output]);
      assert.deepEqual([code, read(cwd, "out/report.jsonl")], [2, before], args.join(" "));
    }
    assert.deepEqual(readdirSync(join(cwd, "out")), ["report.jsonl"]);
    assert.equal((await run(cwd, ["lint", "all.jsonl", "--only", "D017", ...output])).code, 0);
    assert.equal(read(cwd, "out/report.jsonl"), "");
  });

  test("takes /dev/stdout, wherever that leads, and a named pipe", NEEDS_FIFOS, () => {
    const cwd = project({ "log.txt": "Earlier.\n" });
    const commands = `ax() { "$0" "${BIN}" "$@"; }
      ax --only D017 -o /dev/stdout | cat
      ax snapshot --tools tools.json -o /dev/stdout | grep -c axCheckSnapshot
      ax --only D017 -o /dev/stdout >> log.txt
      mkfifo pipe; ax --only D017 -o pipe & cat pipe; wait`;
    const printed = execFileSync("sh", ["-c", commands, process.execPath], {
      cwd,
      encoding: "utf8",
      stdio: "pipe",
      timeout: 60_000,
    });
    assert.match(printed, /^No findings.*\n1\nNo findings.*\n$/);
    assert.match(read(cwd, "log.txt"), /^Earlier\.\nNo findings/);
  });
});

for (const signal of ["SIGINT", "SIGTERM"]) {
  describe(`${signal} ends the run and leaves no temporary file`, NEEDS_SIGNALS, () => {
    test("between the writing of a fix and its renaming", async () => {
      const cwd = project({ "README.md": STALE });
      // The moment is too short to hit from outside.
      const interrupt = `const fs = require("node:fs"), { fsyncSync } = fs;
        fs.fsyncSync = (descriptor) => (process.kill(process.pid, "${signal}"), fsyncSync(descriptor));`;
      const nodeArgs = ["--require", join(folder({ "interrupt.cjs": interrupt }), "interrupt.cjs")];
      const child = start(cwd, ["--tools", "tools.json", "--unsafe-fixes"], { nodeArgs });
      assert.deepEqual(await once(child, "exit"), [null, signal]);
      assert.deepEqual(readdirSync(cwd).toSorted(), [".git", "AGENTS.md", "README.md", "tools.json"]);
      const texts = [read(cwd, "AGENTS.md"), read(cwd, "README.md")];
      assert.deepEqual(texts.toSorted(), [STALE, STALE.replace("book_parcel", "parcel_book")]);
    });

    test("while a stream is written over an earlier report", async () => {
      const cwd = folder({ "old.txt": "0 errors, 0 warnings, 0 info in 1 line.\n" });
      const [before, watcher] = [read(cwd, "old.txt"), watch(cwd)];
      const child = start(cwd, ["lint", "-", "--stdin-path", "all.jsonl", "-o", "old.txt"]);
      const feeding = setInterval(
        () => child.stdin.writableNeedDrain || child.stdin.write(LINE.replace("{", "{".padEnd(200_000))),
        1,
      );
      child.stdin.on("error", () => {});
      await once(watcher, "change");
      watcher.close();
      clearInterval(feeding);
      child.kill(signal);
      assert.deepEqual(await once(child, "exit"), [null, signal]);
      assert.deepEqual([readdirSync(cwd), read(cwd, "old.txt")], [["old.txt"], before]);
    });

    test("while a registry is asked", async () => {
      const [programs, temporary] = [folder(), folder()];
      script(programs, "npm", `kill -${signal.slice(3)} $PPID; exec /bin/sleep 30`);
      const cwd = project({ "AGENTS.md": "# Parcels\n\n```sh\nnpm install parcel-rates\n```\n" });
      const child = start(cwd, ["--online"], { env: { PATH: programs, TMPDIR: temporary } });
      assert.deepEqual(await once(child, "exit"), [null, signal]);
      assert.deepEqual(readdirSync(temporary), []);
    });
  });
}

test("a temporary folder that cannot be used is one line of error", async () => {
  const cwd = project({ "AGENTS.md": "# Parcels\n\n```sh\nnpm install parcel-rates\n```\n" });
  const { code, stderr } = await run(cwd, ["--online"], {
    env: { PATH: folder(), TMPDIR: join(cwd, "gone"), TEMP: join(cwd, "gone") },
  });
  assert.equal(code, 2);
  assert.match(stderr, /^error: cannot use .*gone.*: no such file or folder\n$/);
});
