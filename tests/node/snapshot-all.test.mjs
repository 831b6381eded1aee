import assert from "node:assert/strict";
import { existsSync, readdirSync } from "node:fs";
import { join, normalize } from "node:path";
import { describe, test } from "node:test";
import { findOnPath } from "../../scripts/setup/shell.mjs";
import { read, REPOSITORY, repository, run, write } from "../support/cli.mjs";
import { NEEDS_PTY } from "../support/platform.mjs";
import { closedUrl } from "../support/servers/http.mjs";
import { startSdkServer } from "../support/servers/sdk-server.mjs";
import { answerOnTerminal } from "../support/terminal.mjs";

const ODD = join(REPOSITORY, "tests/support/servers/odd-stdio.mjs");
const SDK = join(REPOSITORY, "tests/support/servers/sdk-stdio.mjs");
const TOKEN = "d3p0t-t0ken-51f7";

/** An entry whose one tool tells how it was started. */
const echo = (...args) => ({ command: process.execPath, args: [ODD, "echo", ...args] });
const config = (mcpServers) => ({ mcpServers });
const toml = (name, { command, args }, more = "") =>
  `[mcp_servers.${name}]\ncommand = ${JSON.stringify(command)}\nargs = ${JSON.stringify(args)}\n${more}\n`;

const all = (root, env) => run(root, ["snapshot", "--all", "--yes"], { env });
const snapshot = (root, name) => JSON.parse(read(root, `.ax-check/${name}.tools.json`));
const setupOf = (root, name) => snapshot(root, name).tools[0].setup;
const saved = (root) =>
  existsSync(join(root, ".ax-check"))
    ? readdirSync(join(root, ".ax-check"))
        .map((file) => file.replace(".tools.json", ""))
        .toSorted()
    : [];

async function sdkServer(t, options) {
  const server = await startSdkServer(options);
  t.after(server.close);
  return server;
}

describe("what is found", () => {
  const CLIENTS = {
    ".mcp.json": { copilot: { type: "local", ...echo("copilot") } },
    ".vscode/mcp.json": { servers: { vscode: echo("vscode") } },
    ".cursor/mcp.json": config({ cursor: echo("cursor") }),
    ".gemini/settings.json": config({ gemini: { ...echo("gemini"), env: { DEPOT_REGION: "$DEPOT" } } }),
    "opencode.json": {
      mcp: {
        opencode: {
          type: "local",
          command: [process.execPath, ODD, "echo"],
          environment: { DEPOT_REGION: "{env:DEPOT}" },
        },
      },
    },
    ".codex/config.toml": toml("codex", echo("${DEPOT}"), 'env_vars = ["UNSET_HERE", { name = "DEPOT" }]'),
    "packages/app/.mcp.json": { servers: { inner: echo("inner") } },
    ".gitignore": ".cursor\n",
  };

  test("every client's config, with its own variables", async () => {
    const root = repository(CLIENTS);
    const { code, stderr } = await all(root, { DEPOT: "north" });
    assert.equal(code, 0, stderr);
    assert.deepEqual(saved(root), ["codex", "copilot", "cursor", "gemini", "inner", "opencode", "vscode"]);
    assert.deepEqual([setupOf(root, "gemini").region, setupOf(root, "opencode").region], ["north", "north"]);
    assert.deepEqual(setupOf(root, "codex").args, ["${DEPOT}"]);
    assert.equal(setupOf(root, "inner").cwd, join(root, "packages/app"));
  });

  test("--server finds them too, and prefers the entries under a root key", async () => {
    const root = repository({ ...CLIENTS, ".mcp.json": { vscode: echo("bare") }, "a/.mcp.json": "{" });
    for (const name of ["vscode", "codex", "inner"])
      assert.equal((await run(root, ["snapshot", "--server", name])).code, 0);
    assert.deepEqual(setupOf(root, "vscode").args, ["vscode"]);
    assert.match((await run(root, ["tools", "--server", "post"])).stderr, /no server "post".*codex[^]*a\/\.mcp\.json/);
  });

  for (const file of ["opencode.json", ".opencode/opencode.jsonc"]) {
    test(`the command that is suggested for mcp.servers in ${file} works`, async () => {
      const local = (word) => ({ type: "local", command: [process.execPath, ODD, "echo", word] });
      const servers = { post: local("{env:DEPOT}"), off: { ...local("off"), disabled: true } };
      const root = repository({
        [file]: { mcp: { timeout: { startup: 5000 }, servers, older: local("older") } },
        "AGENTS.md": "# Parcels\n\nAsk the post server about parcels.\n",
      });
      const [, suggested] = /run: ax-check (.*)/.exec((await run(root)).stdout);
      const { code, stderr } = await run(root, suggested.split(" "), { env: { DEPOT: "north" } });
      assert.equal(code, 0, stderr);
      assert.deepEqual(setupOf(root, "post"), { args: ["north"], cwd: root });
      assert.match((await all(root, { DEPOT: "north" })).stdout, /Saved 2 of 2 servers\. Skipped 1\./);
    });
  }

  test("plugins' servers, wherever they are declared", async () => {
    const own = (name) => ({ [name]: echo(`\${CLAUDE_PLUGIN_ROOT}/${name}`) });
    const root = repository({
      ".claude-plugin/marketplace.json": {
        metadata: { pluginRoot: "./plugins" },
        plugins: [
          { name: "listed", source: "listed", mcpServers: own("market") },
          { name: "far", source: { source: "github", repo: "a/b" }, mcpServers: own("far") },
        ],
      },
      "plugins/e2e/.claude-plugin/plugin.json": {
        name: "e2e",
        userConfig: { size: { default: "large" } },
        mcpServers: { inline: echo("${user_config.size}") },
      },
      "plugins/e2e/.mcp.json": own("beside"),
      "plugins/b/.claude-plugin/plugin.json": { name: "b", mcpServers: ["./conf/.mcp.json"] },
      "plugins/b/conf/.mcp.json": config(own("pointed")),
      "plugins/c/.codex-plugin/plugin.json": { name: "c", mcpServers: "./.mcp.json" },
      "plugins/c/.mcp.json": config({ codex: { ...echo(), cwd: "." } }),
    });
    const { code, stderr } = await all(root);
    assert.equal(code, 0, stderr);
    assert.deepEqual(saved(root), ["beside", "codex", "inline", "market", "pointed"]);
    assert.deepEqual(
      ["beside", "market", "pointed", "inline"].map((name) => normalize(setupOf(root, name).args[0])),
      [...["e2e/beside", "listed/market", "b/pointed"].map((path) => join(root, "plugins", path)), "large"],
    );
    assert.deepEqual([setupOf(root, "codex").cwd, setupOf(root, "beside").cwd], [join(root, "plugins/c"), root]);
  });

  test("a whole line in Cursor's command is split", async () => {
    const root = repository({
      ".mcp.json": config({ post: { command: "npx", args: ["-y", "post"] } }),
      ".cursor/mcp.json": config({ post: { command: "npx post@latest" } }),
    });
    assert.match((await run(root, ["snapshot", "--all", "--dry-run"])).stdout, /same as +post in \.cursor/);
  });

  test("nothing in tests, fixtures or examples", async () => {
    const folders = ["tests/a", "src/__fixtures__", "examples/a", "node_modules/a"];
    const root = repository(
      Object.fromEntries(folders.map((folder) => [`${folder}/.mcp.json`, config({ a: echo() })])),
    );
    const { code, stderr } = await all(root);
    assert.deepEqual([code, saved(root)], [2, []]);
    assert.match(stderr, /no MCP config/);
  });

  test("remote servers, with the variables that each is sent", async (t) => {
    const [gemini, codex] = [await sdkServer(t, { token: TOKEN }), await sdkServer(t, { token: TOKEN })];
    const root = repository({
      ".gemini/settings.json": config({ gemini: { httpUrl: gemini.url, headers: { Authorization: "Bearer $DEPOT" } } }),
      ".codex/config.toml": [
        `[mcp_servers.codex]\nurl = "${codex.url}"\nbearer_token_env_var = "DEPOT"`,
        'http_headers = { X-Size = "large" }\nenv_http_headers = { X-Region = "REGION", X-None = "UNSET_HERE" }',
      ].join("\n"),
    });
    const { code, stdout, stderr } = await all(root, { DEPOT: TOKEN, REGION: "north" });
    assert.equal(code, 0, stderr);
    assert.ok(stdout.includes(`$DEPOT to ${new URL(gemini.url).host}\n`), stdout);
    assert.ok(stdout.includes(`$REGION, $DEPOT to ${new URL(codex.url).host}\n`), stdout);
    assert.ok(!stdout.includes(TOKEN));
    const { headers } = codex.requests[0];
    assert.deepEqual([headers["x-size"], headers["x-region"], headers["x-none"]], ["large", "north", undefined]);
  });
});

describe("asking first", () => {
  /** Its server writes the file `pids` as it starts. */
  const watched = (more) =>
    repository({ ".mcp.json": config({ post: { ...echo(), env: { PID_FILE: "pids" } }, ...more }) });
  const hasStarted = (root) => existsSync(join(root, "pids"));

  test("with no terminal and no --yes, and in a dry run, nothing is started or contacted", async (t) => {
    const server = await sdkServer(t);
    const root = watched({ far: { url: server.url } });
    const { code, stdout, stderr } = await run(root, ["snapshot", "--all"], { input: "y\n" });
    assert.equal(code, 2);
    assert.match(stdout, /post in \.mcp\.json\n +starts .*odd-stdio\.mjs"? echo\n +sets +PID_FILE=pids/);
    assert.match(stderr, /--yes/);
    assert.equal((await run(root, ["snapshot", "--all", "--yes", "--dry-run"])).code, 0);
    assert.deepEqual([hasStarted(root), server.requests, saved(root)], [false, [], []]);
  });

  const python = findOnPath("python3");
  for (const [answer, starts] of [
    ["y\n", true],
    ["\n", false],
  ]) {
    test(
      `on a terminal, after ${JSON.stringify(answer)}`,
      { skip: NEEDS_PTY.skip || (!python && "needs python3") },
      async () => {
        const root = watched();
        const { code } = await answerOnTerminal(python, root, ["snapshot", "--all"], answer);
        assert.deepEqual([code, hasStarted(root)], [0, starts]);
      },
    );
  }

  test("the list masks secrets, shows where it did, and spells out control characters", async () => {
    const args = ["--api-key", "s1-literal", "--key=${DEPOT_TOKEN}", "http://u:s2@127.0.0.1/x?k=s3", "a\nb\x1b[2K"];
    const env = { API_KEY: "$s4", DATABASE: "${DEPOT}", NODE_OPTIONS: "--require ./x.js" };
    const root = repository({ ".mcp.json": config({ "po\rst": { command: "node", args, env } }) });
    const { stdout } = await run(root, ["snapshot", "--all"], { env: { DEPOT_TOKEN: TOKEN, DEPOT: "s5" } });
    assert.deepEqual(
      stdout
        .split("\n")
        .slice(1, 5)
        .map((line) => line.trim().replace(/ +/g, " ")),
      [
        String.raw`po\u{d}st in .mcp.json`,
        String.raw`starts node --api-key *** --key=*** http://***@127.0.0.1/x?*** "a\nb\u{1b}[2K"`,
        'sets API_KEY=*** DATABASE=${DEPOT} "NODE_OPTIONS=--require ./x.js"',
        "passes $DEPOT_TOKEN, $DEPOT",
      ],
    );
  });

  test("flags for one server are refused", async () => {
    for (const flag of ["--server", "--name", "--output"]) {
      assert.match((await run(watched(), ["snapshot", "--all", flag, "post"])).stderr, /cannot be used together/);
    }
  });
});

describe("what goes wrong", () => {
  test("an entry that is off, or lacks a value, is skipped with the cause", async () => {
    const root = repository({
      ".mcp.json": config({ post: echo(), unset: echo("${UNSET_HERE}"), refused: echo("r"), empty: {} }),
      ".claude/settings.local.json": { disabledMcpjsonServers: ["refused"] },
      ".vscode/mcp.json": { servers: { asks: echo("${input:depot-key}") } },
      ".gemini/settings.json": { mcp: { excluded: ["out"] }, ...config({ out: echo("o") }) },
      ".codex/config.toml": `${toml("off", echo("off"), "enabled = false")}[mcp_servers.keyed]\nurl = "${await closedUrl()}"\nbearer_token_env_var = "UNSET_HERE"`,
    });
    const { code, stdout } = await all(root);
    assert.deepEqual([code, saved(root)], [0, ["post"]]);
    for (const line of [
      /unset in .* uses \$\{UNSET_HERE\}/,
      /refused in .* disabledMcpjsonServers/,
      /empty in .* neither/,
      /asks in .* uses \$\{input:depot-key\}.*DEPOT_KEY/,
      /out in .* mcp\.excluded/,
      /off in .* enabled = false/,
      /keyed in .* UNSET_HERE/,
    ]) {
      assert.match(stdout, line);
    }
  });

  test("a server that fails does not stop the rest", async () => {
    const servers = { gone: { command: "no-such-program-here" }, shut: { url: await closedUrl() }, post: echo() };
    const root = repository({ ".mcp.json": config(servers) });
    const { code, stdout, stderr } = await all(root);
    assert.deepEqual([code, saved(root)], [2, ["post"]]);
    assert.match(stderr, /gone: .*not found/);
    assert.match(stdout, /Saved 1 of 3 servers\. Failed: gone, shut\.\n$/);
  });

  test("nor does a broken config, which is not quoted", async () => {
    const root = repository({
      ".mcp.json": config({ post: echo() }),
      ".codex/config.toml": `[mcp_servers.a]\nkey = "${TOKEN}\n`,
      "p/.claude-plugin/plugin.json": { mcpServers: ["./gone.json", "../.mcp.json"] },
    });
    const { code, stderr } = await all(root);
    assert.deepEqual([code, saved(root), stderr.includes(TOKEN)], [2, ["post"], false]);
    assert.match(stderr, /config\.toml:2:[^]*not there: \.\/gone\.json[^]*outside its plugin/);
  });
});

describe("names", () => {
  test("one server in several configs is one snapshot, by the entry that has credentials", async (t) => {
    const { url } = await sdkServer(t, { token: TOKEN });
    const root = repository({
      ".mcp.json": config({ post: echo(), far: { url } }),
      ".cursor/mcp.json": config({ mail: echo(), far: { url, headers: { Authorization: `Bearer ${TOKEN}` } } }),
      ".codex/config.toml": toml("post", echo()),
    });
    const { code, stdout } = await all(root);
    assert.deepEqual([code, saved(root)], [0, ["far", "post"]]);
    assert.match(stdout, /same as +mail in \.cursor\/mcp\.json, post in \.codex/);
  });

  test("different servers with one name keep their own files, even after the first has gone", async () => {
    const root = repository({
      ".mcp.json": config({ post: echo("a"), Post: echo("b") }),
      ".cursor/mcp.json": config({ post: { ...echo("a"), env: { DEPOT_REGION: "west" } } }),
    });
    await all(root);
    assert.deepEqual(saved(root), ["Post-mcp", "post", "post-cursor"]);
    assert.equal((await all(root)).stdout.match(/is up to date/g).length, 3);
    await all(write(root, { ".mcp.json": config({}) }));
    assert.deepEqual([setupOf(root, "post").region, setupOf(root, "post-cursor").region], [undefined, "west"]);
  });

  test("another server's snapshot is kept, and so is a damaged one", async () => {
    const root = repository({
      ".mcp.json": config({ post: { command: process.execPath, args: [SDK] } }),
      ".ax-check/mail.tools.json": "<<<<<<<",
    });
    await run(root, ["snapshot", "--server", "post"]);
    const { stdout } = await all(write(root, { ".mcp.json": config({ post: echo("new"), mail: echo("mail") }) }));
    assert.match(stdout, /keeps +\.ax-check\/post\.tools\.json, which is from node.* sdk-stdio\.mjs/);
    assert.deepEqual([snapshot(root, "post").tools.length, setupOf(root, "post-mcp").args], [3, ["new"]]);
    assert.equal(read(root, ".ax-check/mail.tools.json"), "<<<<<<<");
  });

  test("a server's own snapshot is replaced after a change to its arguments", async () => {
    const root = repository({ ".mcp.json": config({ post: echo("old") }) });
    await run(root, ["snapshot", "--server", "post"]);
    await all(write(root, { ".mcp.json": config({ post: echo("new") }) }));
    assert.deepEqual([saved(root), setupOf(root, "post").args], [["post"], ["new"]]);
  });

  describe("two servers with one name and one origin", () => {
    const FIRST = { ".mcp.json": config({ db: echo("${ORDERS}") }) };
    const SECOND = { ".cursor/mcp.json": config({ db: echo("billing") }) };
    const held = (root) => saved(root).map((name) => `${name} ${setupOf(root, name).args}`);

    for (const [first, second] of [
      [{ ORDERS: "orders" }, {}],
      [{}, { ORDERS: "orders" }],
    ]) {
      test(`keep their files, though one is skipped ${first.ORDERS ? "later" : "at first"}`, async () => {
        const root = repository({ ...FIRST, ...SECOND });
        for (const env of [first, second, first]) await all(root, env);
        assert.deepEqual(held(root), ["db orders", "db-cursor billing"]);
      });
    }

    test("the second does not take the file of one that is skipped", async () => {
      const root = repository(FIRST);
      await all(root, { ORDERS: "orders" });
      await all(write(root, SECOND));
      assert.deepEqual(held(root), ["db orders", "db-cursor billing"]);
    });

    test("a file that may be either's is replaced by neither", async () => {
      const root = repository(SECOND);
      await all(root);
      const { stdout } = await all(write(root, FIRST), { ORDERS: "orders" });
      assert.match(stdout, /keeps +\.ax-check\/db\.tools\.json/);
      await all(root, { ORDERS: "orders" });
      assert.deepEqual(held(root), ["db billing", "db-cursor billing", "db-mcp orders"]);
    });
  });

  test("a snapshot is known by an origin of another version, or by one that has the arguments", async () => {
    const line = (text) => ({ command: text.split(" ")[0], args: text.split(" ").slice(1) });
    const cases = [
      [true, "npx @depot/post@1.2.0", line("npx -y @depot/post@1.3.0 north")],
      [
        true,
        "npx -y pg@1.0.0 postgres://h/orders --api-key ***",
        line("npx pg postgres://u:p@h/orders?a=b --api-key k"),
      ],
      [true, "uvx ***", line("uvx post==1.0")],
      [
        true,
        "/opt/node/bin/node ./dist/a.js --zone north",
        line("/opt/node/bin/node ${workspaceFolder}/dist/a.js --zone ${ZONE}"),
      ],
      [true, "docker run -i --rm -e KEY depot/post:1.2 stdio", line("docker run -i --rm -e KEY depot/post:1.3 stdio")],
      [true, 'sh -c "cd app && node a.js -p ***"', { command: "sh", args: ["-c", "cd app && node a.js -p otter"] }],
      [true, "https://depot.example/north/***/mcp", { url: "https://depot.example/${ZONE}/${DEPOT_TOKEN}/mcp?a=b" }],
      [false, "npx -y pg postgres://h/billing", line("npx -y pg postgres://h/orders")],
      [false, "npx mail", line("npx post --api-key k")],
      [false, "npx", line("npx post")],
      [false, "node mail/index.js", line("node post/index.js")],
    ];
    const root = repository({
      ".mcp.json": config(Object.fromEntries(cases.map(([, , entry], at) => [`s${at}`, entry]))),
    });
    for (const [at, [, origin]] of cases.entries()) {
      write(root, { [`.ax-check/s${at}.tools.json`]: { axCheckSnapshot: 1, name: `s${at}`, origin, tools: [] } });
    }
    const { stdout } = await run(root, ["snapshot", "--all", "--dry-run"], {
      env: { ZONE: "north", DEPOT_TOKEN: TOKEN },
    });
    assert.deepEqual(
      [...stdout.matchAll(/saves +\.ax-check\/([\w-]+)/g)].map(([, name]) => name),
      cases.map(([isOwn], at) => (isOwn ? `s${at}` : `s${at}-mcp`)),
    );
  });
});
