// Checks one catalogue in a process of its own, and prints what the check alone took.

import { readFileSync } from "node:fs";
import { lintSurface } from "ax-check";
import { timed } from "./measure.mjs";

const content = readFileSync(process.argv[2] ?? "");
lintSurface([{ path: "tools.json", content: '[{ "name": "warm_up", "inputSchema": { "type": "object" } }]' }]);

const before = process.memoryUsage.rss();
const milliseconds = timed(() => {
  const { findings } = lintSurface([{ path: "tools.json", content }]);
  const unread = findings.find((finding) => finding.rule === "AXC-S001");
  if (unread) {
    console.error(unread.message);
    process.exit(2);
  }
});
console.log(JSON.stringify({ milliseconds, bytes: process.resourceUsage().maxRSS * 1024 - before }));
