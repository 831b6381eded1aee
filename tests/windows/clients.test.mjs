import assert from "node:assert/strict";
import { test } from "node:test";
import { badSkill, places } from "../support/cli.mjs";
import { doc, Repo } from "../support/git.mjs";
import { AGENTS } from "../support/hook-events.mjs";
import { folderOnC, onWindows, projectOnC, run } from "./support/wine.mjs";

/** As in "/c:/My Project". */
const asUriPath = (location) => `/${onWindows(location).replace("C:", "c:").replaceAll("\\", "/")}`;

const message = (fields) => JSON.stringify({ jsonrpc: "2.0", ...fields });

for (const [client, spell] of [
  ["cursor", asUriPath],
  ["claude-code", onWindows],
]) {
  test(`the hook finds the repository that ${client} names`, async () => {
    const input = `\uFEFF${JSON.stringify(AGENTS[client].event(spell(new Repo(folderOnC()).root), "one", false))}\r\n`;
    const env = { PATH: "", LOCALAPPDATA: onWindows(folderOnC()) };
    const { code, stdout } = await run(folderOnC(), ["hook"], { input, env });
    assert.equal(code, 0);
    // Git is looked for only once there is a repository.
    assert.match(stdout, /git is not on PATH/);
  });
}

test("the language server answers under the address that VS Code gives", async () => {
  const root = projectOnC({ "AGENTS.md": doc("Be brief."), "src/a.js": "" });
  const folder = `file://${encodeURI(asUriPath(root)).replace(":", "%3A")}`;
  const textDocument = { uri: `${folder}/AGENTS.md`, languageId: "", version: 1, text: doc("See `src/typed.js`.") };
  const input = [
    message({ id: 1, method: "initialize", params: { capabilities: {}, workspaceFolders: [{ uri: folder }] } }),
    message({ method: "initialized", params: {} }),
    message({ method: "textDocument/didOpen", params: { textDocument } }),
  ]
    .map((body) => `Content-Length: ${Buffer.byteLength(body)}\r\n\r\n${body}`)
    .join("");
  const { stdout } = await run(root, ["lsp"], { input, endInputAfter: "AXC-F001" });
  const published = stdout.split(/Content-Length: \d+\r\n\r\n/).find((body) => body.includes("AXC-F001"));
  assert.equal(published && JSON.parse(published).params.uri, textDocument.uri, stdout);
});

test("`serve` takes a path as it stands in a URI", async () => {
  const root = projectOnC({ "skills/post/SKILL.md": badSkill("post") });
  const clientInfo = { name: "test", version: "1.0.0" };
  const input = [
    message({ id: 1, method: "initialize", params: { protocolVersion: "2025-06-18", capabilities: {}, clientInfo } }),
    message({ method: "notifications/initialized" }),
    message({ id: 2, method: "tools/call", params: { name: "audit", arguments: { path: asUriPath(root) } } }),
    "",
  ].join("\r\n");
  const { stdout } = await run(root, ["serve"], { input, endInputAfter: '"id":2' });
  const { result } = JSON.parse(stdout.trim().split("\n").at(-1));
  assert.deepEqual(result.structuredContent && places(result.structuredContent), ["D002 skills/post/SKILL.md"], stdout);
});
