import { type ChildProcessWithoutNullStreams, spawnSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import spawn from "cross-spawn";
import { within } from "./waiting.ts";

const IS_WINDOWS = process.platform === "win32";
const ENDING_SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT"] as const;
/** How long a program has to act on the end of its input, and then on SIGTERM. */
const GRACE_MS = 300;
const TASKKILL_MS = 5000;

const running = new Set<ProcessTree>();

/** Each process with its parent. */
function processTable(): [pid: number, parent: number][] {
  if (process.platform !== "linux") {
    const table = spawnSync("/bin/ps", ["-A", "-o", "pid=,ppid="], { encoding: "utf8" }).stdout ?? "";
    return [...table.matchAll(/(\d+)\s+(\d+)/g)].map(([, pid, parent]) => [Number(pid), Number(parent)]);
  }
  return readOr([], () => readdirSync("/proc"))
    .filter((name) => /^\d+$/.test(name))
    .map((pid) => {
      const stat = readOr("", () => readFileSync(`/proc/${pid}/stat`, "latin1"));
      // The fields follow the program's name, which is in brackets and may hold anything.
      return [Number(pid), Number(stat.slice(stat.lastIndexOf(")")).split(" ")[2])];
    });
}

/** Processes end while they are looked at. */
function readOr<T>(fallback: T, read: () => T): T {
  try {
    return read();
  } catch {
    return fallback;
  }
}

function endAllNow(): void {
  const reached = [...running].filter((tree) => tree.signal("SIGTERM"));
  // An exit handler cannot await.
  if (reached.length > 0) Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, GRACE_MS);
  for (const tree of reached) tree.signal("SIGKILL");
}

function onEndingSignal(signal: NodeJS.Signals): void {
  endAllNow();
  running.clear();
  setGuard("off");
  // Listening had switched off the default, which is to die of the signal.
  if (process.listenerCount(signal) === 0) process.kill(process.pid, signal);
}

function setGuard(state: "on" | "off"): void {
  process[state]("exit", endAllNow);
  for (const signal of ENDING_SIGNALS) process[state](signal, onEndingSignal);
}

/** A program with all that it starts, none of which outlives `stop` or this process. */
export class ProcessTree {
  readonly child: ChildProcessWithoutNullStreams;
  readonly #exited: Promise<unknown>;
  /** Ids for `process.kill`: the program's group, and descendants, which may have left it. */
  readonly #targets = new Set<number>();

  constructor(command: string, args: readonly string[], options: { cwd?: string | undefined; env: NodeJS.ProcessEnv }) {
    // `detached` gives it a process group of its own; on Windows it would open a console.
    const child = spawn(command, args, { ...options, detached: !IS_WINDOWS, windowsHide: true });
    this.child = child as ChildProcessWithoutNullStreams;
    this.#exited = new Promise((resolve) => child.once("exit", resolve).once("error", resolve));
    // Writing to a program that has gone fails, and its exit says why.
    child.stdin?.on("error", () => {});
    if (child.pid === undefined) return;
    this.#targets.add(-child.pid);
    if (running.size === 0) setGuard("on");
    running.add(this);
  }

  /** Signals whatever is left, and says whether anything was. */
  signal(signal: "SIGTERM" | "SIGKILL" | 0): boolean {
    if (IS_WINDOWS) {
      if (this.#isRunning) this.#endOnWindows();
      return false;
    }
    if (signal !== 0) this.#noteDescendants();
    for (const target of this.#targets) {
      if (!readOr(false, () => process.kill(target, signal))) this.#targets.delete(target);
    }
    return this.#targets.size > 0;
  }

  /** Closes its input, then sends SIGTERM, then SIGKILL. Without `politely` it starts at SIGTERM. */
  async stop(politely: boolean): Promise<void> {
    // Once a parent has exited, nothing tells whose its children were; `taskkill` needs the parent alive too.
    if (!IS_WINDOWS) this.#noteDescendants();
    this.child.stdin?.end();
    if (politely && !IS_WINDOWS) await within(GRACE_MS, this.#exited);
    if (this.signal("SIGTERM")) {
      for (let waited = 0; waited < GRACE_MS && this.signal(0); waited += 10) await sleep(10);
      this.signal("SIGKILL");
    }
    await within(GRACE_MS, this.#exited);
    for (const stream of this.child.stdio ?? []) stream?.destroy();
    // One that could not be ended must not keep this process waiting.
    this.child.unref();
    if (running.delete(this) && running.size === 0) setGuard("off");
  }

  get #isRunning(): boolean {
    return this.child.pid !== undefined && this.child.exitCode === null && this.child.signalCode === null;
  }

  #endOnWindows(): void {
    const taskkill = join(process.env.SystemRoot ?? "C:\\Windows", "System32", "taskkill.exe");
    const options = { stdio: "ignore", timeout: TASKKILL_MS, windowsHide: true } as const;
    const { status } = spawnSync(taskkill, ["/pid", String(this.child.pid), "/t", "/f"], options);
    // It may be missing or forbidden. What the program started is then left to notice that its input has ended.
    if (status !== 0) this.child.kill("SIGKILL");
  }

  #noteDescendants(): void {
    if (!this.#isRunning) return;
    const table = processTable();
    const family = new Set([this.child.pid]);
    for (const ancestor of family) {
      for (const [pid, parent] of table) {
        if (parent !== ancestor) continue;
        family.add(pid);
        this.#targets.add(pid);
      }
    }
  }
}
