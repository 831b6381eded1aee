import { spawn } from "node:child_process";
import { once } from "node:events";
import { BIN } from "./cli.mjs";

const ON_PTY = "import os, pty, sys; sys.exit(os.waitstatus_to_exitcode(pty.spawn(sys.argv[1:])))";

/** Runs the command on a terminal, which Python makes, and answers its question. */
export async function answerOnTerminal(python, cwd, args, answer, meanwhile = () => {}) {
  const child = spawn(python, ["-c", ON_PTY, process.execPath, BIN, ...args], { cwd, timeout: 180_000 });
  let screen = "";
  child.stdout.on("data", (chunk) => {
    screen += chunk;
    if (!screen.endsWith("[y/N] ")) return;
    meanwhile();
    child.stdin.write(answer);
  });
  const [code] = await once(child, "close");
  return { code, screen };
}
