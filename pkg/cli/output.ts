import { closeSync, mkdirSync, openSync, writeFileSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { causeOf, UserError } from "../project/errors.ts";
import { host } from "../project/host.ts";
import { realLocation } from "../project/targets.ts";
import type { Invocation } from "./invocation.ts";
import { stdout, wantsColor } from "./terminal.ts";

/** Standard output, or the file of --output, which is not touched before there is something to write. */
export class Output {
  readonly file: string | undefined;
  #descriptor: number | undefined;

  constructor(invocation: Invocation) {
    const file = invocation.value("output");
    this.file = file === "-" ? undefined : file;
  }

  get color(): boolean {
    return !this.file && wantsColor(stdout.isTerminal);
  }

  get isClosed(): boolean {
    return !this.file && stdout.isClosed;
  }

  /** `ax-check --output README.md` is more likely a slip than a wish to lose the file. */
  protect(inputs: Iterable<string>): void {
    if (this.file && new Set(inputs).has(realLocation(resolve(this.file)))) {
      throw new UserError(`--output would overwrite ${this.file}, which this run reads; name another file`);
    }
  }

  write(text: string): void {
    if (!this.file) return stdout.write(text);
    try {
      if (this.#descriptor === undefined) mkdirSync(dirname(this.file), { recursive: true });
      writeFileSync((this.#descriptor ??= openSync(this.file, "w")), text);
    } catch (error) {
      throw new UserError(`cannot write ${this.file}: ${causeOf(error)}`, { cause: error });
    }
  }

  /** Writes the last part, and ends it with a line feed. */
  end(text: string): void {
    this.write(text && !text.endsWith("\n") ? `${text}\n` : text);
    if (this.#descriptor !== undefined) closeSync(this.#descriptor);
  }
}

/** JSON.stringify leaves these raw, and a terminal acts on them. */
const UNESCAPED_CONTROLS = /[\u007f-\u009f\u2028-\u202e\u2066-\u2069]/g;

export function jsonText(value: unknown, indent?: number): string {
  const escape = (character: string) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
  return JSON.stringify(value, null, indent).replace(UNESCAPED_CONTROLS, escape);
}

/** For data that, unlike a report, the core has not cleaned of secrets. */
export function sanitizedJsonText(value: unknown): string {
  const clean = JSON.stringify(value, (_key, item) => (typeof item === "string" ? host.sanitize(item) : item));
  return jsonText(JSON.parse(clean), 2);
}
