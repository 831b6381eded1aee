import { type ChildProcessByStdio, spawn } from "node:child_process";
import { dirname } from "node:path";
import type { Readable, Writable } from "node:stream";

/** Git failed, or gave only part of an answer. Its own words are not kept: they can quote files from anywhere. */
export class GitError extends Error {
  /** Git's exit code, if it gave one. */
  status?: number | null;
}

/** Git was stopped, and may have found nothing wrong. */
export class GitLimitError extends GitError {
  get cure(): string {
    return this.message === TOO_LONG
      ? "Try again, or give it longer with --timeout."
      : "Check a smaller project, or a smaller change.";
  }
}

const TOO_LONG = "git took too long";
const FAILED = "git could not read it all; objects may be missing";

/** What a checkout's own config could otherwise make git start. Only plumbing is run, never a diff of text. */
const SETTINGS = [
  "core.fsmonitor=",
  "core.hooksPath=/dev/null",
  "protocol.allow=never",
  "mailmap.file=",
  "mailmap.blob=",
];

/** A few small trees that hold each other can list more files than there is memory for. */
const MAX_OUTPUT_BYTES = 128 * 1024 * 1024;
/** A timer that is set for longer fires at once. */
const MAX_TIMER_MS = 2 ** 31 - 1;
/** Git may have ended in time while this process was busy, and its answer is then still in the pipe. */
const DRAIN_MS = 500;

const ENVIRONMENT = {
  GIT_NO_LAZY_FETCH: "1",
  // For a git too old to know the variable above: no protocol is allowed, whatever the config says.
  GIT_ALLOW_PROTOCOL: "",
  GIT_OPTIONAL_LOCKS: "0",
  GIT_LITERAL_PATHSPECS: "1",
  GIT_NO_REPLACE_OBJECTS: "1",
  GIT_TERMINAL_PROMPT: "0",
  GIT_FLUSH: "0",
};

/** Reads one repository. Names from files go to standard input or after `--`, so that none can be an option. */
export class Git {
  readonly #program: string;
  readonly #repository: string;
  readonly #env: NodeJS.ProcessEnv;
  readonly #timeoutMs: number;

  constructor(program: string, repository: string, env: NodeJS.ProcessEnv, timeoutMs: number, index?: string) {
    this.#program = program;
    this.#repository = repository;
    this.#timeoutMs = Math.min(timeoutMs, MAX_TIMER_MS);
    // A git hook exports GIT_DIR and its like, for a repository that may not be this one. The user's config stays.
    const kept = Object.entries(env).filter(([name]) => !/^GIT_(?!CONFIG_)/i.test(name));
    this.#env = {
      ...Object.fromEntries(kept),
      ...ENVIRONMENT,
      GIT_CEILING_DIRECTORIES: dirname(repository),
      // Paths would otherwise start from wherever core.worktree says.
      GIT_WORK_TREE: repository,
      // There is no such file. History needs no index, and git touches a split one whenever it reads it.
      GIT_INDEX_FILE: index ?? `${program}.no-index`,
    };
  }

  withIndex(index: string): Git {
    return new Git(this.#program, this.#repository, this.#env, this.#timeoutMs, index);
  }

  /** Yields what a command prints. Git is stopped when the reader leaves off. */
  async *stream(args: readonly string[], input = ""): AsyncGenerator<Buffer> {
    const child = this.#start(args);
    let isLate = false;
    // The timer of spawn's own `timeout` is left running when the program cannot be started.
    let timer = setTimeout(() => {
      isLate = true;
      child.kill("SIGKILL");
      // On Windows the git on PATH starts the real one, which outlives it and holds the pipe open.
      timer = setTimeout(() => child.stdout.destroy(), DRAIN_MS);
    }, this.#timeoutMs);
    const ended = new Promise<number | null>((resolve) =>
      child.once("close", resolve).once("error", () => resolve(null)),
    );
    // Git may end before it has read it all; its exit code tells.
    child.stdin.on("error", () => {}).end(input);
    try {
      yield* child.stdout as Readable as AsyncIterable<Buffer>;
      const status = await ended;
      if (status === 0) return;
      throw Object.assign(new GitError(FAILED), { status });
    } catch (error) {
      throw isLate ? new GitLimitError(TOO_LONG) : error;
    } finally {
      clearTimeout(timer);
      child.kill("SIGKILL");
    }
  }

  #start(args: readonly string[]): ChildProcessByStdio<Writable, Readable, null> {
    try {
      return spawn(this.#program, ["--no-pager", ...SETTINGS.flatMap((one) => ["-c", one]), ...args], {
        cwd: this.#repository,
        env: this.#env,
        stdio: ["pipe", "pipe", "ignore"],
        windowsHide: true,
      });
    } catch {
      // Node throws most failures to start, such as a file that is no program, and reports only a few as events.
      throw new GitError("git could not be started");
    }
  }

  /** What a command prints. Throws a GitError if it does not get to the end. */
  async require(args: readonly string[], input?: string): Promise<string> {
    const { output, error } = await this.attempt(args, input);
    if (error) throw error;
    return output.toString();
  }

  /** What a command prints, and the error if it did not get to the end. */
  async attempt(args: readonly string[], input?: string): Promise<{ output: Buffer; error?: GitError }> {
    const chunks: Buffer[] = [];
    let bytes = 0;
    try {
      for await (const chunk of this.stream(args, input)) {
        bytes += chunk.length;
        if (bytes > MAX_OUTPUT_BYTES) return { output: Buffer.of(), error: new GitLimitError("git printed too much") };
        chunks.push(chunk);
      }
      return { output: Buffer.concat(chunks) };
    } catch (error) {
      if (!(error instanceof GitError)) throw error;
      return { output: Buffer.concat(chunks), error };
    }
  }
}
