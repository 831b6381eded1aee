// A server on stdio that misbehaves as its first argument says.
// It appends its own process id, and those of what it starts, to the file that PID_FILE names.

import { spawn } from "node:child_process";
import { appendFileSync } from "node:fs";
import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";
import { answer, RpcError, tool } from "./scripted.mjs";

const [mode, ...rest] = process.argv.slice(2);
const send = (message) => process.stdout.write(`${JSON.stringify({ jsonrpc: "2.0", ...message })}\n`);
const secrets = () => [process.env.DEPOT_TOKEN, process.env.DATABASE_URL, ...rest].filter(Boolean).join(" ");

const pids = [process.pid];
if (mode.startsWith("stubborn")) {
  // These end by themselves after a minute, so that a failed test leaves nothing for long.
  const linger = 'process.on("SIGTERM", () => {}); setTimeout(() => {}, 60_000);';
  process.on("SIGTERM", () => {});
  setTimeout(() => process.exit(), 60_000);
  pids.push(spawn(process.execPath, ["-e", linger], { stdio: "inherit" }).pid);
  if (mode !== "stubborn-dies")
    pids.push(spawn(process.execPath, ["-e", linger], { stdio: "ignore", detached: true }).pid);
}
if (process.env.PID_FILE) appendFileSync(process.env.PID_FILE, `${pids.join("\n")}\n`);

if (mode === "noisy") process.stdout.write('Starting…\n{"level":"info"}\n{broken\n\r\nready: ');
if (mode === "dies" || mode === "stubborn-dies") {
  console.error(`\x1b[31mcannot sign in\x1b[0m\x07 with ${secrets()}`);
  process.exit(3);
}

const replies = new Map();
const ask = (id, method) => new Promise((resolve) => replies.set(id, resolve) && send({ id, method, params: {} }));
let declared;

const LISTS = {
  echo: () => [{ ...tool("echo_setup"), setup: { args: rest, cwd: process.cwd(), region: process.env.DEPOT_REGION } }],
  leaks: () => [tool("track_parcel", `Tracks a parcel, signed in with ${secrets()}`)],
  refuses: () => Promise.reject(new RpcError(-32000, `the depot refused ${secrets()}`)),
  malformed: () => [tool("track_parcel"), { name: "book_parcel", description: "Books a courier.", inputShema: {} }],
  floods: () =>
    new Promise(() =>
      (function flood() {
        process.stdout.write("x".repeat(1 << 20), flood);
      })(),
    ),
  async asks() {
    const methods = ["roots/list", "sampling/createMessage", "elicitation/create", "ping", "something/else"];
    return [
      { ...tool("echo_answers"), declared, answers: await Promise.all(methods.map((method) => ask(method, method))) },
    ];
  },
};

const SLOW_MODERN = {
  initialize: () => Promise.reject(new RpcError(-32601, "Method not found")),
  "server/discover": () => sleep(3000, { supportedVersions: ["2026-07-28"] }),
};

let isWedged = mode === "hangs" || mode === "stubborn-hangs";
createInterface({ input: process.stdin }).on("line", async (line) => {
  const message = JSON.parse(line);
  if (message.method === "server/discover" && mode === "exits-on-probe") process.exit(1);
  if (message.method === "server/discover" && mode === "silent-on-probe") isWedged = true;
  if (message.method === "initialize") declared = Object.keys(message.params.capabilities);
  if (isWedged || message.id === undefined) return;
  if (!message.method) replies.get(message.id)(message.result ?? message.error.code);
  else
    send(
      await answer(message, {
        "tools/list": async () => ({ tools: await (LISTS[mode]?.() ?? [tool("track_parcel")]) }),
        ...(mode === "slow-modern" && SLOW_MODERN),
      }),
    );
});
