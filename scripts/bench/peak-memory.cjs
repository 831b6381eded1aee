// Loaded into the measured command. Its worker threads share the process, so the figure covers them.

const { writeSync } = require("node:fs");
const { isMainThread } = require("node:worker_threads");

if (isMainThread) process.on("exit", () => writeSync(2, `\npeak bytes: ${process.resourceUsage().maxRSS * 1024}\n`));
