// Runs inside Wine. Node there cannot use the pipes of Linux, so this starts it with Windows pipes. Its argument is a
// file with the job, and it writes the result beside that.

const { spawn } = require("node:child_process");
const { readFileSync, writeFileSync } = require("node:fs");

const file = process.argv[2];
const { args, cwd, env, input, endInputAfter, timeoutMs } = JSON.parse(readFileSync(file, "utf8"));
// Windows takes Path and PATH for one variable.
Object.assign(process.env, env);
const started = Date.now();
const child = spawn(process.execPath, args, { cwd, timeout: timeoutMs });
const printed = { stdout: "", stderr: "" };
for (const name of ["stdout", "stderr"]) child[name].setEncoding("utf8").on("data", (text) => (printed[name] += text));

child.stdin.on("error", () => {}).write(input);
if (!endInputAfter) child.stdin.end();
else child.stdout.on("data", () => printed.stdout.includes(endInputAfter) && child.stdin.end());

child.on("close", (code) => {
  writeFileSync(`${file}.result`, JSON.stringify({ code, ...printed, ms: Date.now() - started }));
  process.exit();
});
