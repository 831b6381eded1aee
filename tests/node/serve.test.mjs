import assert from "node:assert/strict";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { describe, test } from "node:test";
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import {
  badSkill,
  BIN,
  folder,
  json,
  link,
  read,
  REPOSITORY,
  repository,
  run,
  serverCommand,
  STALE,
  start,
  tool,
  TOOLS,
  write,
} from "../support/cli.mjs";
import { listen } from "../support/servers/http.mjs";

const ERAS = { legacy: "legacy", modern: { pin: "2026-07-28" } };
const FAULTY = { ".claude/skills/ship/SKILL.md": badSkill("ship") };
const MAX_REPLY_BYTES = 40_000;

const rulesOf = ({ findings }) => findings.map(({ rule }) => rule);

/** The official client, on a fresh `ax-check serve`. Having listed the tools, it checks replies against their schemas. */
async function connect(t, cwd, { args = [], era = "modern", env } = {}) {
  const client = new Client({ name: "test", version: "1.0.0" }, { versionNegotiation: { mode: ERAS[era] } });
  t.after(() => client.close());
  await client.connect(
    new StdioClientTransport({ command: process.execPath, args: [BIN, "serve", ...args], cwd, env }),
  );
  const { tools } = await client.listTools();
  async function call(name, input = {}) {
    const result = await client.callTool({ name, arguments: input });
    const bytes = Buffer.byteLength(
      JSON.stringify({ content: result.content, structuredContent: result.structuredContent }),
    );
    return { isError: result.isError ?? false, text: result.content[0].text, data: result.structuredContent, bytes };
  }
  return { client, tools, call };
}

for (const era of Object.keys(ERAS)) {
  describe(`with a ${era} client`, () => {
    test("lists three read-only tools with output schemas", async (t) => {
      const { client, tools } = await connect(t, folder(), { era });
      assert.equal(client.getNegotiatedProtocolVersion(), era === "modern" ? "2026-07-28" : "2025-11-25");
      assert.deepEqual(
        tools.map(({ name }) => name),
        ["verify", "audit", "explain_rule"],
      );
      for (const { annotations, outputSchema } of tools) {
        assert.deepEqual(
          [annotations.readOnlyHint, annotations.openWorldHint, outputSchema.type],
          [true, false, "object"],
        );
      }
    });

    test("each tool answers with text and data", async (t) => {
      const { call } = await connect(t, repository(FAULTY), { era });
      const verified = await call("verify");
      assert.deepEqual([verified.isError, Object.keys(verified.data)], [false, ["audit", "governance"]]);
      assert.deepEqual([rulesOf(verified.data.audit), rulesOf(verified.data.governance)], [["AXC-D002"], ["AXC-V001"]]);
      assert.match(verified.text, /audit:[^]*AXC-D002[^]*governance:[^]*AXC-V001/);

      const audited = await call("audit", { path: ".claude", rules: ["AXC-D"] });
      assert.deepEqual(rulesOf(audited.data), ["AXC-D002"]);
      assert.match(audited.text, /SKILL\.md:3/);

      const explained = await call("explain_rule", { rule: "placeholder-description" });
      assert.deepEqual([explained.data.id, explained.text.includes("AXC-D002")], ["AXC-D002", true]);
    });

    test("a failed call names the next step, and the server keeps serving", async (t) => {
      const { client, call } = await connect(t, repository({ ...FAULTY, "empty/notes.txt": "" }), { era });
      for (const [name, input, pattern] of [
        ["verify", { path: "gone" }, /gone[^]*call `verify` again/],
        ["verify", { path: "a\0b" }, /NUL/],
        ["verify", { path: 7 }, /path/],
        ["verify", { stdio: "node server.js" }, /additional/],
        ["audit", { rules: ["AXC-Q9"] }, /AXC-Q9[^]*call `audit` again/],
        ["audit", { path: "empty" }, /Nothing was checked/],
        ["explain_rule", { rule: "AXC-G" }, /AXC-G001[^]*one rule/],
        ["explain_rule", { rule: "nonsense" }, /nonsense[^]*one rule/],
      ]) {
        const { isError, text } = await call(name, input);
        assert.ok(isError, JSON.stringify(input));
        assert.match(text, pattern);
      }
      await assert.rejects(client.callTool({ name: "fix" }), /fix/);
      assert.deepEqual(rulesOf((await call("verify")).data.audit), ["AXC-D002"]);
    });
  });
}

test("ax-check finds nothing in its own catalogue, at any level or confidence", async () => {
  const command = `"${process.execPath}" "${BIN}" serve`;
  for (const rules of ["lint", "drift", "audit"]) {
    const report = await json(folder(), [rules, "--stdio", command, "--min-confidence", "low"]);
    assert.deepEqual(
      [report.findings, report.observations[0].server, report.observations[0].tools],
      [[], "ax-check", 3],
    );
  }
});

test("it exits 0 when its input ends, and 2 for a folder that is not there", async () => {
  assert.deepEqual(await run(folder(), ["serve"]), { code: 0, stdout: "", stderr: "" });
  assert.equal((await run(folder(), ["serve", "gone"])).code, 2);
});

test("verify succeeds with skipped and failed sections", async (t) => {
  const skipped = await (await connect(t, folder())).call("verify");
  assert.deepEqual([skipped.isError, skipped.data], [false, { audit: null, governance: null }]);
  assert.match(skipped.text, /audit: skipped/);

  const { call } = await connect(t, repository(FAULTY), { args: ["--stdio", serverCommand("odd-stdio.mjs", "dies")] });
  const { isError, data } = await call("verify");
  assert.deepEqual([isError, rulesOf(data.governance)], [false, ["AXC-V001"]]);
  assert.match(data.audit.error, /exited with code 3/);
});

test("each call sees the files and the catalogue as they are now", async (t) => {
  const cwd = repository({ "tools.json": TOOLS, "README.md": STALE });
  const { call } = await connect(t, cwd, { args: ["--tools", "tools.json"] });
  const stale = async () => (await call("verify")).data.audit.findings.filter(({ rule }) => rule === "AXC-F006");
  assert.deepEqual((await stale())[0].context.affected_modules, ["book_parcel"]);
  write(cwd, { "tools.json": [tool("book_parcel", TOOLS[0].description)] });
  assert.deepEqual(await stale(), []);
});

test("audit checks text in place of the disk, and writes nothing", async (t) => {
  const cwd = repository({ "tools.json": TOOLS });
  const { call } = await connect(t, cwd, { args: ["--tools", "tools.json"] });
  const path = "skills/ship/SKILL.md";
  const skill = (await call("audit", { path, text: badSkill("ship"), rules: ["AXC-D002"] })).data;
  assert.deepEqual([skill.findings.map((finding) => finding.path), existsSync(join(cwd, path))], [[path], false]);
  assert.deepEqual(rulesOf((await call("audit", { text: STALE, rules: ["AXC-F006"] })).data), ["AXC-F006"]);
  assert.deepEqual(
    rulesOf((await call("audit", { text: JSON.stringify([tool("send", "TODO")]), rules: ["AXC-D002"] })).data),
    ["AXC-D002"],
  );
});

test("audit says how it read text without a path, and wrong arguments get the right ones", async (t) => {
  const { call } = await connect(t, folder());
  assert.match((await call("audit", { text: badSkill("ship") })).text, /read as AGENTS\.md.*SKILL\.md/);
  assert.doesNotMatch((await call("audit", { text: JSON.stringify(TOOLS) })).text, /read as/);
  const { isError, text } = await call("audit", { file: "README.md" });
  assert.equal(isError, true);
  assert.match(text, /call `audit` again .*path, text, rules/);
});

describe("the reply cap", () => {
  test("keeps the gravest findings, and says what it left out", async (t) => {
    const twins = Array.from({ length: 600 }, (_, index) =>
      tool(`send_${index}`, "Sends a parcel to the nearest depot."),
    );
    const { call } = await connect(t, repository({ "tools.json": [...twins, tool("last", "TODO")] }));
    for (const name of ["verify", "audit"]) {
      const { text, data, bytes } = await call(name);
      const { findings, omitted, summary } = data.audit ?? data;
      assert.ok(bytes <= MAX_REPLY_BYTES && bytes > MAX_REPLY_BYTES / 2, `${bytes} bytes`);
      assert.ok(findings.some(({ rule }) => rule === "AXC-D002"));
      assert.equal(findings.length + omitted.findings, summary.errors + summary.warnings + summary.infos);
      assert.match(text, new RegExp(`${omitted.findings} of the findings left out.*narrower path`));
    }
  });

  test("holds for one huge finding and for a huge error", async (t) => {
    const { call } = await connect(t, folder());
    const huge = await call("audit", { text: JSON.stringify([tool("荷 ".repeat(50_000), "TODO")]) });
    assert.ok(huge.data.findings.length > 0 && huge.bytes <= MAX_REPLY_BYTES, `${huge.bytes} bytes`);
    const error = await call("explain_rule", { rule: "x ".repeat(50_000) });
    assert.ok(error.isError && error.bytes <= MAX_REPLY_BYTES);
  });
});

describe("confinement", () => {
  const PRIVATE = "See [the plan](private-plan.md).\n";
  const neighbours = (files) => {
    const parent = repository({
      "app-private/AGENTS.md": PRIVATE,
      "AGENTS.md": PRIVATE,
      "app/AGENTS.md": "# App\n",
      ...files,
    });
    return { parent, app: join(parent, "app") };
  };

  test("a path that leads outside is refused alike, whether or not it exists", async (t) => {
    const { parent, app } = neighbours({ "app/out": link("../app-private"), "app/out.md": link("../AGENTS.md") });
    const { call } = await connect(t, app);
    const paths = [
      "..",
      "../app-private",
      "..\\app-private",
      "../gone",
      parent,
      join(parent, "AGENTS.md"),
      "out",
      "out/AGENTS.md",
      "out/gone",
      "out.md",
    ];
    for (const path of paths) {
      for (const [name, input] of [
        ["verify", { path }],
        ["audit", { path }],
        ["audit", { path, text: "# Notes" }],
      ]) {
        const { isError, text } = await call(name, input);
        assert.ok(isError && text.includes("outside the folders"), `${name} ${path}: ${text}`);
      }
    }
    assert.equal((await call("verify", { path: app })).isError, false);
  });

  test("a scan follows no symlink out, and reads no config above the folder", async (t) => {
    const { app } = neighbours({
      "app/CLAUDE.md": link("../AGENTS.md"),
      "app/sub": link("../app-private"),
      "ax-check.config.json": "{",
    });
    const { isError, data } = await (await connect(t, app)).call("verify");
    assert.equal(isError, false);
    assert.doesNotMatch(JSON.stringify(data), /private-plan/);
  });

  test("the folders given replace the working directory", async (t) => {
    const { parent } = neighbours({ "lib/AGENTS.md": "See [this](gone.md).\n" });
    const { call } = await connect(t, parent, { args: ["app", "lib"] });
    assert.deepEqual(rulesOf((await call("audit")).data), []);
    assert.deepEqual(
      (await call("audit", { path: "../lib" })).data.findings.map(({ path }) => path),
      ["../lib/AGENTS.md"],
    );
    assert.ok((await call("audit", { path: parent })).isError);
  });

  test("a call starts only the server that the command line named", async (t) => {
    const odd = join(REPOSITORY, "tests/support/servers/odd-stdio.mjs");
    const marks = folder();
    const config = (mark) => ({
      mcpServers: { post: { command: process.execPath, args: [odd, "plain"], env: { PID_FILE: join(marks, mark) } } },
    });
    const cwd = repository({
      ".mcp.json": config("named"),
      "vendor/.git/HEAD": "",
      "vendor/.mcp.json": config("other"),
    });

    await (await connect(t, cwd)).call("verify");
    assert.equal(existsSync(join(marks, "named")), false);

    const { tools, call } = await connect(t, cwd, { args: ["--server", "post"] });
    assert.equal(tools[0].annotations.openWorldHint, true);
    write(cwd, { ".mcp.json": config("other") });
    assert.equal((await call("verify", { path: "vendor" })).data.audit.observations[0].tools, 1);
    await call("verify");
    assert.deepEqual([read(marks, "named").trim().split("\n").length, existsSync(join(marks, "other"))], [2, false]);
  });
});

test("a large call is answered, one past the limit is refused, and the server goes on", async (t) => {
  const { call } = await connect(t, folder());
  const text = (megabytes) => `${" ".repeat(megabytes * 2 ** 20)}${JSON.stringify([tool("a_tool", "TODO")])}`;
  assert.deepEqual(rulesOf((await call("audit", { path: "tools.json", text: text(11) })).data), ["AXC-D002"]);
  await assert.rejects(call("audit", { path: "tools.json", text: text(33) }), /larger than 32 MiB/);
  assert.equal((await call("explain_rule", { rule: "AXC-D002" })).isError, false);
});

/** A server that never answers, and promises of its first request and of that request's end. */
async function silentServer(t) {
  const events = new EventTarget();
  const server = await listen((_, response) => {
    response.once("close", () => events.dispatchEvent(new Event("dropped")));
    events.dispatchEvent(new Event("asked"));
  });
  t.after(server.close);
  return {
    args: ["--mcp", server.url, "--timeout", "3600"],
    asked: once(events, "asked"),
    dropped: once(events, "dropped"),
  };
}

test("a cancelled call lets go of the server that it waits for", { timeout: 60_000 }, async (t) => {
  const { args, asked, dropped } = await silentServer(t);
  const { client } = await connect(t, repository(FAULTY), { args });
  const cancel = new AbortController();
  const call = client.callTool({ name: "verify", arguments: {} }, { signal: cancel.signal });
  await asked;
  cancel.abort();
  await assert.rejects(call);
  await dropped;
});

test("it ends when its input closes, though a call still waits", { timeout: 60_000 }, async (t) => {
  const { args, asked } = await silentServer(t);
  const child = start(repository(FAULTY), ["serve", ...args]);
  t.after(() => child.kill());
  const hello = { protocolVersion: "2025-11-25", capabilities: {}, clientInfo: { name: "test", version: "1" } };
  for (const message of [
    { id: 1, method: "initialize", params: hello },
    { method: "notifications/initialized" },
    { id: 2, method: "tools/call", params: { name: "verify", arguments: {} } },
  ]) {
    child.stdin.write(`${JSON.stringify({ jsonrpc: "2.0", ...message })}\n`);
  }
  await asked;
  child.stdin.end();
  assert.deepEqual(await once(child, "exit"), [0, null]);
});
