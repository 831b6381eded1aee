import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { describe, test } from "node:test";
import { folder, json, read, REPOSITORY, repository, run, serverCommand } from "../support/cli.mjs";
import { closedUrl } from "../support/servers/http.mjs";
import { startScripted, tool } from "../support/servers/scripted.mjs";

const ODD = join(REPOSITORY, "tests/support/servers/odd-stdio.mjs");
const NODE = process.platform === "win32" ? "node.exe" : "node";
const originsOf = (servers) => servers.map(({ origin }) => origin);

describe("a command's origin", () => {
  async function assertOrigins(table) {
    const root = repository({ "depot.toml": "", "bin/depot": "" });
    const flags = Object.keys(table).flatMap((line) => [
      "--stdio",
      `${line.replaceAll("ROOT", root.replaceAll("\\", "/"))} otter --pwd otter`,
    ]);
    const { servers } = await json(root, ["drift", "--dry-run", ...flags]);
    assert.deepEqual(originsOf(servers), Object.values(table));
    assert.doesNotMatch(JSON.stringify(servers), /otter/);
  }

  test("is the program and what it runs", () =>
    assertOrigins({
      "npx -y @acme/pg@1.2.0 admin:123456": "npx @acme/pg@1.2.0",
      "npx --registry http://u:otter@h --cache=otter -p tools depot": "npx depot",
      "npx tsx src/server.ts": "npx tsx src/server.ts",
      "npm exec -- depot": "npm exec depot",
      "pnpm --silent dlx depot": "pnpm dlx depot",
      "bun run src/server.ts": "bun run src/server.ts",
      "deno run -A jsr:@acme/depot": "deno run jsr:@acme/depot",
      "uvx --from git+https://otter@h/depot depot": "uvx depot",
      "uvx depot[cli]==1.0": "uvx depot[cli]==1.0",
      "uv --directory /srv/api run --with mcp server.py": "uv run server.py",
      "uv run python -m depot": "uv run python -m depot",
      "python3.12 -u -m depot.server": "python3.12 -m depot.server",
      "node --env-file .env dist/index.js": "node dist/index.js",
      "go run ./cmd/depot": "go run ./cmd/depot",
      "java -Xmx1g -jar depot.jar": "java -jar depot.jar",
      "docker run -i --rm -e A=otter -v /srv:/data localhost:5000/acme/depot:2": "docker localhost:5000/acme/depot:2",
      "depot depot.toml": "depot depot.toml",
    }));

  test("is found behind a shell, cmd or env", () =>
    assertOrigins({
      "env A=otter npx depot": "npx depot",
      "cmd /c npx -y depot": "npx depot",
      "sh -c 'A=otter node server.js otter'": "node server.js",
      [`bash -lc 'cd "ROOT" && export A="otter; b"; exec uvx depot otter 2>/dev/null'`]: "uvx depot",
    }));

  test("is the program alone where that is not sure", () =>
    assertOrigins({
      "npx --otp": "npx",
      "npx --call=depot": "npx",
      "npm exec -p depot": "npm",
      "npx https://u:otter@h/depot.tgz": "npx",
      "node -e": "node",
      node: "node",
      "python -c": "python",
      "docker run --new-option": "docker",
      "docker login": "docker",
      "uv tool install": "uv",
      "env -u": "env",
      "sh -c 'echo otter | depot'": "sh",
      "sh -c 'A=$(echo a otter) depot'": "sh",
      depot: "depot",
      "'depot --pwd a/otter'": "depot",
    }));

  test("has no absolute path", () =>
    assertOrigins({
      '"ROOT/bin/depot" "ROOT/depot.toml"': "./bin/depot depot.toml",
      '/opt/otter/node "ROOT/dist/index.js"': "node dist/index.js",
      "node /home/otter/server.js": "node server.js",
      "node ../otter/server.js": "node server.js",
      [String.raw`C:\otter\python.exe C:\otter\server.py`]: "python.exe server.py",
      "sh -c 'python ~/otter/server.py'": "python server.py",
    }));

  test("is the same in a snapshot, a report and an error", async () => {
    const secrets = "--pwd otter --db-pw=otter admin:123456 otter";
    const [cwd, origin] = [folder(), `${NODE} odd-stdio.mjs`];
    const flags = ["--stdio", serverCommand("odd-stdio.mjs", "plain", secrets)];
    assert.deepEqual(originsOf((await json(cwd, ["lint", ...flags])).observations), [origin]);
    await run(cwd, ["snapshot", ...flags]);
    assert.equal(JSON.parse(read(cwd, ".ax-check/scripted.tools.json")).origin, origin);
    const { stderr } = await run(cwd, ["tools", "--stdio", serverCommand("odd-stdio.mjs", "dies", secrets)]);
    assert.ok(stderr.includes(`Could not list the tools of ${origin}: `), stderr);
  });
});

describe("a config's variables", () => {
  const env = { DEPOT: "otter", PIN: "cedar-lamp", DB_PW: "hunter2" };
  const LEAK = /otter|cedar-lamp|hunter2/;
  const vsCode = (post) =>
    repository({ ".vscode/mcp.json": { inputs: [{ id: "pin", password: true }], servers: { post } } });
  const program = (...args) => vsCode({ command: process.execPath, args: [ODD, ...args] });

  async function outputs(root) {
    const texts = [];
    for (const args of ["snapshot --server post", "snapshot --all --yes", "drift --server post --dry-run"]) {
      const { stdout, stderr } = await run(root, args.split(" "), { env });
      texts.push(stdout + stderr);
    }
    assert.doesNotMatch(texts.join(""), LEAK);
    return texts;
  }

  test("reach no snapshot, though the server lists its passwords", async () => {
    const root = program("leaks", "${input:pin}", "${DB_PW}");
    const [, again, dryRun] = await outputs(root);
    assert.match(again, /post\.tools\.json is up to date/);
    assert.match(dryRun, /odd-stdio\.mjs"? leaks \*\*\* \*\*\*/);
    assert.match(read(root, ".ax-check/post.tools.json"), /signed in with \*\*\* \*\*\*"/);
  });

  test("are masked in a server's log, whatever their names", async () => {
    const [message] = await outputs(program("dies", "${DEPOT}", "--to=${input:pin}"));
    assert.match(message, /cannot sign in with \*\*\* --to=\*\*\*/);
  });

  test("stay as they are written in a URL", async (t) => {
    const server = await startScripted({ "tools/list": () => ({ tools: [tool("track_parcel")] }) });
    t.after(server.close);
    const root = vsCode({ url: `${server.origin}/\${DEPOT}/\${input:pin}/\${UNSET_HERE:-spare}?k=\${DB_PW}` });
    await outputs(root);
    assert.equal(server.requests[0].url, "/otter/cedar-lamp/spare?k=hunter2");
    assert.deepEqual(readdirSync(join(root, ".ax-check")), ["post.tools.json"]);
    const { origin } = JSON.parse(read(root, ".ax-check/post.tools.json"));
    assert.equal(origin, `${server.origin}/\${DEPOT}/\${input:pin}/\${UNSET_HERE}`);
  });

  test("stay as they are written in a host, a program or a package; the project's folders become paths", async () => {
    const mcpServers = {
      host: { url: "http://u:${DB_PW}@${HOST}/mcp" },
      whole: { url: "${ADDRESS}" },
      version: { command: "npx", args: ["post@${DEPOT}"] },
      home: { command: "${DEPOT}", args: [] },
      own: { command: "node", args: ["${CLAUDE_PLUGIN_ROOT}/server.js"] },
    };
    const root = repository({ "plugins/a/.claude-plugin/plugin.json": { name: "a", mcpServers } });
    const address = await closedUrl();
    const flags = Object.keys(mcpServers).flatMap((name) => ["--server", name]);
    const { servers } = await json(root, ["drift", "--dry-run", ...flags], {
      env: { ...env, ADDRESS: address, HOST: new URL(address).host },
    });
    assert.deepEqual(originsOf(servers), [
      "http://${HOST}/mcp",
      "${ADDRESS}",
      "npx post@${DEPOT}",
      "${DEPOT}",
      "node plugins/a/server.js",
    ]);
  });
});

test("a list or source outside the project is recorded by its last name", async () => {
  const files = {
    "otter/tools.json": [tool("track_parcel")],
    "otter/src/server.py": 'from fastmcp import FastMCP\nmcp = FastMCP("post")\n@mcp.tool()\ndef track(): pass\n',
  };
  const [root, outside] = [repository(files), folder(files)];
  for (const [flag, name] of [
    ["--tools", "tools.json"],
    ["--source", "src"],
  ]) {
    for (const [start, origin] of [
      [root, `otter/${name}`],
      [outside, `.../${name}`],
    ]) {
      const flags = [flag, join(start, "otter", name)];
      assert.equal(JSON.parse((await run(root, ["snapshot", "-o", "-", ...flags])).stdout).origin, origin);
      assert.ok(originsOf((await json(root, ["drift", ...flags])).observations).includes(origin));
    }
  }
});
