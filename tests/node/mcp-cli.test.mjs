import assert from "node:assert/strict";
import { once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { folder, json, read, REPOSITORY, repository, run, serverCommand, start } from "../support/cli.mjs";
import { NEEDS_SIGNALS } from "../support/platform.mjs";
import { closedUrl, listen } from "../support/servers/http.mjs";
import { startSdkServer } from "../support/servers/sdk-server.mjs";

const PACKAGES = join(REPOSITORY, "node_modules/@modelcontextprotocol");
const ODD = join(REPOSITORY, "tests/support/servers/odd-stdio.mjs");
const PARCELS = ["book_parcel", "list_depots", "track_parcel"];
const TOKEN = "d3p0t-t0ken-51f7";

const odd = (...args) => serverCommand("odd-stdio.mjs", ...args);
const packaged = (name, ...args) =>
  [`"${process.execPath}"`, `"${join(PACKAGES, name, "dist/index.js")}"`, ...args].join(" ");
const names = ({ tools }) => tools.map(({ name }) => name).toSorted();

/** The catalogue as ax-check received it. */
async function listed(cwd, args, options) {
  const { code, stdout, stderr } = await run(cwd, ["snapshot", ...args, "--output", "-"], options);
  assert.equal(code, 0, stderr);
  return JSON.parse(stdout);
}

async function failure(cwd, args, options) {
  const { code, stdout, stderr } = await run(cwd, ["tools", ...args], options);
  assert.deepEqual([code, stdout], [2, ""], stderr);
  assert.doesNotMatch(stderr, /unexpectedly/);
  return stderr;
}

/** A place where odd-stdio.mjs records the processes that it starts. */
function watched() {
  const cwd = folder();
  const file = join(cwd, "pids");
  const pids = () =>
    existsSync(file) ? readFileSync(file, "utf8").trim().split("\n").filter(Boolean).map(Number) : [];
  return { cwd, pids, options: { env: { PID_FILE: file } } };
}

function isAlive(pid) {
  try {
    process.kill(pid, 0);
    // In a container that has no init, nobody collects a dead orphan.
    return process.platform !== "linux" || !/\) Z /.test(readFileSync(`/proc/${pid}/stat`, "utf8"));
  } catch {
    return false;
  }
}

async function eventually(condition, what) {
  for (let tries = 0; tries < 600 && !condition(); tries++) await sleep(50);
  assert.ok(condition(), what);
}

const assertAllEnded = (pids) => eventually(() => !pids.some(isAlive), `processes were left: ${pids}`);

describe("real servers", () => {
  test("server-everything lists the tools that depend on the client's capabilities", async () => {
    const server = await listed(folder(), ["--stdio", packaged("server-everything", "stdio")]);
    for (const name of ["echo", "get-roots-list", "trigger-sampling-request", "trigger-elicitation-request"]) {
      assert.ok(names(server).includes(name), name);
    }
    assert.ok(server.prompts.length > 0 && server.instructions.length > 0);
  });
});

describe("servers on the official SDK", () => {
  for (const era of ["legacy", "modern"]) {
    test(`over HTTP, ${era}, with a token from the environment`, async (t) => {
      const server = await startSdkServer({ era, token: TOKEN, replies: "sse" });
      t.after(server.close);
      const cwd = folder({ "README.md": "## Tools\n\nUse the `parcel_track` tool.\n" });
      const args = ["drift", "--mcp", server.url, "--header", "Authorization: Bearer ${DEPOT}"];
      const { findings, observations } = await json(cwd, args, { env: { DEPOT: TOKEN } });
      assert.deepEqual(
        findings.filter(({ rule }) => rule === "AXC-F006").map(({ subject }) => subject),
        ["parcel_track"],
      );
      assert.deepEqual(
        [observations[0].server, observations[0].origin, observations[0].tools],
        ["parcels", server.url, 3],
      );
    });

    test(`over stdio, ${era}`, async () => {
      assert.deepEqual(names(await listed(folder(), ["--stdio", serverCommand("sdk-stdio.mjs", era)])), PARCELS);
    });
  }

  test("a failure over HTTP exits 2", async (t) => {
    const [locked, silent] = await Promise.all([startSdkServer({ token: TOKEN }), listen(() => {})]);
    t.after(() => Promise.all([locked.close(), silent.close()]));
    assert.match(await failure(folder(), ["--mcp", await closedUrl()]), /refused/);
    assert.match(await failure(folder(), ["--mcp", locked.url]), /HTTP 401[^]*--header[^]*--login/);
    assert.match(await failure(folder(), ["--mcp", silent.url, "--timeout", "1"]), /within 1 s/);
    assert.match(await failure(folder(), ["--mcp", "localhost:3000"]), /must start with http/);
  });
});

describe("odd servers on stdio", () => {
  for (const mode of ["noisy", "exits-on-probe", "silent-on-probe", "slow-modern"]) {
    test(`${mode}: is listed from one start`, async () => {
      const { cwd, pids, options } = watched();
      assert.deepEqual(names(await listed(cwd, ["--stdio", odd(mode), "--timeout", "3600"], options)), [
        "track_parcel",
      ]);
      assert.equal(pids().length, 1);
    });
  }

  test("a malformed tool is a finding, and the others are kept", async () => {
    const { findings, observations } = await json(folder(), ["lint", "--stdio", odd("malformed")]);
    assert.ok(findings.some(({ rule, path }) => rule === "AXC-S002" && path === "mcp:scripted"));
    assert.equal(observations[0].tools, 2);
  });

  test("roots, sampling and elicitation are declared, and declined", async () => {
    const [{ declared, answers }] = (await listed(folder(), ["--stdio", odd("asks")])).tools;
    assert.deepEqual(declared.toSorted(), ["elicitation", "roots", "sampling"]);
    assert.deepEqual(answers, [{ roots: [] }, -1, { action: "decline" }, {}, -32601]);
  });

  test("one that dies is quoted, without its control characters", async () => {
    const message = await failure(folder(), ["--stdio", odd("dies")]);
    assert.match(message, /exited with code 3[^]*\| cannot sign in with[^]*Run the command yourself/);
  });

  test("a missing program, silence and a flood each have their cause", async () => {
    assert.match(await failure(folder(), ["--stdio", "no-such-program-here"]), /not found[^]*PATH/);
    assert.match(await failure(folder(), ["--stdio", odd("hangs"), "--timeout", "1"]), /within 1 s[^]*--timeout/);
    assert.match(await failure(folder(), ["--stdio", odd("floods"), "--timeout", "170"]), /128 MB/);
  });

  for (const mode of ["leaks", "refuses", "dies"]) {
    test(`${mode}: no secret that it echoes is shown`, async () => {
      const command = `DEPOT_TOKEN=${TOKEN} ${odd(mode, "--api-key", "k3y-from-flag")}`;
      const env = { DATABASE_URL: "postgres://ops:db-passw0rd@127.0.0.1/depot" };
      const { stdout, stderr } = await run(folder(), ["snapshot", "--stdio", command, "--output", "-"], { env });
      assert.match(stdout + stderr, /(?:with|refused) \*\*\* postgres:/);
      assert.doesNotMatch(stdout + stderr, new RegExp(`${TOKEN}|k3y-from-flag|db-passw0rd`));
    });
  }
});

describe("no process is left, though all ignore SIGTERM", NEEDS_SIGNALS, () => {
  for (const [mode, code, count] of [
    ["stubborn", 0, 3],
    ["stubborn-hangs", 2, 3],
    ["stubborn-dies", 2, 2],
  ]) {
    test(mode, async () => {
      const { cwd, pids, options } = watched();
      const timeout = mode === "stubborn-hangs" ? "8" : "170";
      assert.equal((await run(cwd, ["tools", "--stdio", odd(mode), "--timeout", timeout], options)).code, code);
      assert.equal(pids().length, count);
      await assertAllEnded(pids());
    });
  }

  for (const signal of ["SIGINT", "SIGTERM"]) {
    test(`after ${signal}`, async () => {
      const { cwd, pids, options } = watched();
      const child = start(cwd, ["tools", "--stdio", odd("stubborn-hangs"), "--timeout", "170"], options);
      await eventually(() => pids().length === 3, "the server did not start");
      child.kill(signal);
      assert.deepEqual(await once(child, "exit"), [null, signal]);
      await assertAllEnded(pids());
    });
  }
});

describe("the text of --stdio and --header", () => {
  test("is split at spaces outside quotes, with no shell, and keeps Windows paths", async () => {
    const words = String.raw`'a b' "say \"hi\"" c\ d "" $HOME *.js C:\data\ "D:\my files\" \\host\share --x="1 2"`;
    const [{ setup }] = (await listed(folder(), ["--stdio", `DEPOT_REGION="far north" ${odd("echo", words)}`])).tools;
    const paths = ["C:\\data\\", "D:\\my files\\", "\\\\host\\share"];
    assert.deepEqual(setup.args, ["a b", 'say "hi"', "c d", "", "$HOME", "*.js", ...paths, "--x=1 2"]);
    assert.equal(setup.region, "far north");
  });

  test("a mistake is explained, and a header's value is not repeated", async () => {
    const url = await closedUrl();
    assert.match(await failure(folder(), ["--stdio", 'node "server.js']), /never closed/);
    assert.match(await failure(folder(), ["--stdio", "cd app && node server.js"]), /not run by a shell/);
    assert.match(
      await failure(folder(), ["--mcp", url, "--header", "A: ${UNSET_HERE}"]),
      /UNSET_HERE, which is not set/,
    );
    for (const header of [`Bearer ${TOKEN}`, `A: ${TOKEN}\nB: c`]) {
      assert.doesNotMatch(await failure(folder(), ["--mcp", url, "--header", header]), new RegExp(TOKEN));
    }
  });
});

describe("--server", () => {
  const entry = (args, more) => ({ command: process.execPath, args: [ODD, "echo", ...args], ...more });
  const setupOf = async (cwd, options) => (await listed(cwd, ["--server", "post"], options)).tools[0].setup;

  test("takes Claude Code's variables, runs in the root, and is named for its key", async () => {
    const post = entry(["${DEPOT}", "${UNSET_HERE:-spare}"], { env: { DEPOT_REGION: "${DEPOT}-1" } });
    const root = repository({ ".mcp.json": { mcpServers: { post } }, "app/notes.txt": "" });
    const server = await listed(join(root, "app"), ["--server", "post"], { env: { DEPOT: "north" } });
    assert.equal(server.name, "post");
    assert.deepEqual(server.tools[0].setup, { args: ["north", "spare"], cwd: root, region: "north-1" });
  });

  test("takes VS Code's inputs, from a file with comments", async () => {
    const post = entry(["${workspaceFolder}", "${input:depot-name}", "${input:size}"], {
      cwd: "${workspaceFolder}${/}.vscode",
    });
    const inputs = [{ id: "depot-name" }, { id: "size", default: "large" }];
    const root = repository({
      ".vscode/mcp.json": `// Servers\n${JSON.stringify({ inputs, servers: { post } }).slice(0, -1)},}`,
    });
    const { args, cwd } = await setupOf(root, { env: { DEPOT_NAME: "north" } });
    assert.deepEqual([args, cwd], [[root, "north", "large"], join(root, ".vscode")]);
    assert.match(await failure(root, ["--server", "post"]), /\$\{input:depot-name\}.*DEPOT_NAME/);
  });

  test("takes Cursor's envFile", async () => {
    const root = repository({
      ".cursor/mcp.json": { mcpServers: { post: entry([], { envFile: ".env" }) } },
      ".env": 'DEPOT_REGION="west"\n',
    });
    assert.equal((await setupOf(root)).region, "west");
  });

  test("takes a URL with its headers, and saves no token", async (t) => {
    const server = await startSdkServer({ token: TOKEN });
    t.after(server.close);
    const post = { type: "http", url: server.url, headers: { Authorization: "Bearer ${env:DEPOT}" } };
    const root = repository({ ".mcp.json": { mcpServers: { post } } });
    assert.equal((await run(root, ["snapshot", "--server", "post"], { env: { DEPOT: TOKEN } })).code, 0);
    const saved = read(root, ".ax-check/post.tools.json");
    assert.deepEqual([names(JSON.parse(saved)), saved.includes(TOKEN)], [PARCELS, false]);
  });

  test("names the servers that there are, or what is wrong with one", async () => {
    const root = repository({ ".mcp.json": { mcpServers: { empty: {}, socket: { url: "ws://127.0.0.1:1" } } } });
    assert.match(await failure(root, ["--server", "constructor"]), /no server "constructor".*empty, socket/);
    assert.match(await failure(root, ["--server", "empty"]), /neither a "command" nor a "url"/);
    assert.match(await failure(root, ["--server", "socket"]), /starts with http/);
    assert.match(await failure(repository({ ".mcp.json": "{" }), ["--server", "post"]), /\.mcp\.json/);
  });

  test("starts only the entry that is named, and none without the flag or in a dry run", async () => {
    const { pids, options } = watched();
    const root = repository({ ".mcp.json": { mcpServers: { post: entry([]), other: entry([]) } } });
    await run(root, [], options);
    await run(root, ["drift", "--server", "post", "--dry-run"], options);
    assert.deepEqual(pids(), []);
    await setupOf(root, options);
    assert.equal(pids().length, 1);
  });
});
