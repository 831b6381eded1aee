import { existsSync } from "node:fs";
import type { StdioConnection } from "./connection.ts";
import { Failure } from "./errors.ts";
import { type Greeting, greetLegacyFirst } from "./handshake.ts";
import { isObject, type JsonObject, member, tryParse } from "./json.ts";
import type { Link, Watch } from "./listing.ts";
import { ProcessTree } from "./process-tree.ts";
import { Session } from "./session.ts";
import { within } from "./waiting.ts";

const KEPT_LOG_LENGTH = 64 * 1024;
/** How long a program's last words may take. Its children can hold the pipes open for ever. */
const LAST_WORDS_MS = 200;

/** The messages on a line. A banner that lacks its line feed may stand before them. */
function messagesIn(line: string): JsonObject[] {
  const value = tryParse(line) ?? tryParse(line.slice(Math.max(line.indexOf('{"'), 0)));
  return [value].flat().filter((message): message is JsonObject => isObject(message) && "jsonrpc" in message);
}

/** The end of what a program printed, in whole lines, so that no secret is cut where masking would miss it. */
class Log {
  #text = "";
  #isCut = false;

  add(text: string): void {
    this.#text += text;
    if (this.#text.length <= KEPT_LOG_LENGTH) return;
    this.#text = this.#text.slice(-KEPT_LOG_LENGTH / 2);
    this.#isCut = true;
  }

  /** Stack frames go, since they would crowd out the error above them. */
  toString(): string {
    const lines = this.#text.split("\n").slice(this.#isCut ? 1 : 0);
    return lines.filter((line) => !/^\s+at .*(?:\)|:\d+)(?: \{)?\s*$/.test(line)).join("\n");
  }
}

/**
 * A server as a child process. The SDK's stdio transport cannot stand here: it ends only the process that it started,
 * which behind `npx` or a shell is not the server.
 */
export class StdioLink implements Link {
  readonly #connection: StdioConnection;
  readonly #watch: Watch;
  readonly #log = new Log();
  #tree: ProcessTree | undefined;
  /** Why `initialize` failed, for as long as `server/discover` is unanswered. */
  #refusal: Failure | undefined;

  constructor(connection: StdioConnection, watch: Watch) {
    this.#connection = connection;
    this.#watch = watch;
  }

  async open(): Promise<{ session: Session; greeting: Greeting }> {
    const { command, args, cwd, env } = this.#connection;
    try {
      this.#tree = new ProcessTree(command, args, { cwd, env: { ...process.env, ...env } });
    } catch (error) {
      throw this.#notStarted(error);
    }
    const { child } = this.#tree;
    const session = new Session({ send: async (message) => void child.stdin.write(`${JSON.stringify(message)}\n`) });

    const drained = new Promise((resolve) => child.once("close", resolve));
    child.on("error", (error) => this.#watch.fail(this.#notStarted(error)));
    child.once("exit", (code, signal) => {
      void within(LAST_WORDS_MS, drained).then(() => this.#watch.fail(this.#ended(code, signal)));
    });
    child.stderr.setEncoding("utf8").on("data", (text: string) => this.#log.add(text));

    let partialLine = "";
    child.stdout.setEncoding("utf8").on("data", (text: string) => {
      if (!this.#watch.accept(Buffer.byteLength(text))) return void child.stdout.destroy();
      const lines = text.split("\n");
      lines[0] = partialLine + lines[0];
      partialLine = lines.pop() as string;
      for (const line of lines) this.#readLine(line, session);
    });
    child.stdout.on("end", () => this.#readLine(partialLine, session));

    return { session, greeting: await greetLegacyFirst(session, (refusal) => (this.#refusal = refusal)) };
  }

  explainSilence(cause: string): Failure {
    if (this.#refusal) return this.#refusal;
    return new Failure("timeout", cause, {
      said: this.#log.toString(),
      advice: "Check that the command serves MCP on stdio; some need a flag for it.",
      lacks: ["time"],
    });
  }

  async close(succeeded: boolean): Promise<void> {
    await this.#tree?.stop(succeeded);
  }

  #readLine(line: string, session: Session): void {
    const messages = line.includes("{") ? messagesIn(line) : [];
    if (messages.length === 0) this.#log.add(`${line}\n`);
    for (const message of messages) session.receive(message);
  }

  #notStarted(error: unknown): Failure {
    const { cwd } = this.#connection;
    const code = member(error, "code");
    if (cwd !== undefined && !existsSync(cwd)) {
      return new Failure("not-started", "its working folder is not there", { said: cwd, advice: "Correct its cwd." });
    }
    if (code === "ENOENT") {
      const advice = "Check that it is installed and on PATH, and put a path with spaces in quotes.";
      return new Failure("not-started", "the program was not found", { advice });
    }
    const advice = 'Check that it is executable, or name its interpreter first: "node server.js".';
    return new Failure("not-started", `the program could not be started (${String(code)})`, { advice });
  }

  #ended(code: number | null, signal: string | null): Failure {
    return new Failure(
      "closed",
      `it ${signal ? `was ended by ${signal}` : `exited with code ${code}`} before it had answered`,
      {
        said: this.#log.toString(),
        advice:
          "Run the command yourself: it should stay up and wait for input. It may lack an argument or a variable.",
      },
    );
  }
}
