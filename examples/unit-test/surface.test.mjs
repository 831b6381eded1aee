import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { Client, InMemoryTransport } from "@modelcontextprotocol/client";
import { formatReport, lintSurface } from "ax-check";
import { createServer } from "./server.mjs";

test("the tools are well described, and the README names only tools that are served", async (t) => {
  const [clientSide, serverSide] = InMemoryTransport.createLinkedPair();
  const client = new Client({ name: "test", version: "1.0.0" });
  await createServer().connect(serverSide);
  await client.connect(clientSide);
  t.after(() => client.close());

  const servers = [{ name: "depots", tools: (await client.listTools()).tools }];
  const files = [{ path: "README.md", content: readFileSync(new URL("README.md", import.meta.url)) }];
  const report = lintSurface(files, { servers });

  assert.equal(report.summary.errors + report.summary.warnings, 0, formatReport(report, files, { servers }));
});
