import { fstatSync, statSync, writeSync } from "node:fs";
import { causeOf, errorCode, UserError } from "../project/errors.ts";
import { host } from "../project/host.ts";

function mayBeTerminal(descriptor: number): boolean {
  const stats = fstatSync(descriptor);
  if (!stats.isCharacterDevice()) return false;
  return process.platform === "win32" || stats.rdev !== statSync("/dev/null", { throwIfNoEntry: false })?.rdev;
}

/** Standard output or error. Writes block, so a slow reader holds the work back and nothing piles up. */
class Channel {
  /** The reader has gone, as `head` does. That is no fault, and later writes are dropped. */
  isClosed = false;
  readonly #descriptor: 1 | 2;
  #isTerminal: boolean | undefined;

  constructor(descriptor: 1 | 2) {
    this.#descriptor = descriptor;
  }

  /** Setting up Node's stream takes milliseconds, so only a terminal, which needs it on Windows, gets one. */
  get stream(): NodeJS.WriteStream {
    return this.#descriptor === 1 ? process.stdout : process.stderr;
  }

  get isTerminal(): boolean {
    return (this.#isTerminal ??= mayBeTerminal(this.#descriptor) && this.stream.isTTY === true);
  }

  write(text: string): void {
    if (this.isTerminal) return void this.stream.write(text);
    let rest = Buffer.from(text);
    while (rest.length > 0 && !this.isClosed) {
      try {
        rest = rest.subarray(writeSync(this.#descriptor, rest));
      } catch (error) {
        const code = errorCode(error);
        if (code === "EAGAIN") Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 2);
        else if (code === "EPIPE" || code === "ECONNRESET" || code === "EOF" || this.#descriptor === 2)
          this.isClosed = true;
        else throw new UserError(`cannot write the output: ${causeOf(error)}`, { cause: error });
      }
    }
  }
}

export const stdout = new Channel(1);
export const stderr = new Channel(2);

export function wantsColor(isTerminal: boolean): boolean {
  const { FORCE_COLOR, NO_COLOR, TERM } = process.env;
  if (NO_COLOR) return false;
  if (FORCE_COLOR) return FORCE_COLOR !== "0" && FORCE_COLOR !== "false";
  return isTerminal && TERM !== "dumb";
}

/** A CI runner obeys a line that starts with two colons, even after spaces. */
export function defused(text: string): string {
  return text.replace(/^([^\S\n]*)::/gm, "$1\\::");
}

/** Someone else's text, fit for one line. A line of its own could pass for an annotation or a finding. */
export function oneLine(text: string): string {
  return defused(host.sanitize(text).replace(/[\n\t]+/g, " "));
}

/** A line about the run, kept apart from the output. */
export function note(text: string): void {
  stderr.write(`${oneLine(text)}\n`);
}

export function printSanitizedError(message: string): void {
  const label = wantsColor(stderr.isTerminal) ? "\x1b[1;31merror\x1b[0m" : "error";
  stderr.write(`${label}: ${defused(message)}\n`);
}

export function printError(message: string): void {
  printSanitizedError(host.sanitize(message).trimEnd());
}
