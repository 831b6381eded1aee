import { megabytes } from "../../project/file-system.ts";
import { counted } from "../table.ts";
import { stderr } from "../terminal.ts";

const BAR_WIDTH = 24;
const REDRAW_MS = 100;

/** A bar on standard error, if that is a terminal. */
export class Progress {
  readonly #totalBytes: number | undefined;
  readonly #isEnabled = stderr.isTerminal && process.env.TERM !== "dumb";
  #drawnAt: number | undefined;

  /** A pipe has no known size. */
  constructor(totalBytes: number | undefined) {
    this.#totalBytes = totalBytes;
  }

  show(bytes: number, lines: number): void {
    const now = performance.now();
    if (!this.#isEnabled || now - (this.#drawnAt ?? -Infinity) < REDRAW_MS) return;
    const share = this.#totalBytes ? Math.min(bytes / this.#totalBytes, 1) : undefined;
    const bar =
      share === undefined
        ? ""
        : `[${"#".repeat(Math.round(share * BAR_WIDTH)).padEnd(BAR_WIDTH, "-")}] ${Math.floor(share * 100)}%  `;
    const line = `${bar}${megabytes(bytes)}  ${counted(lines, "line")}`;
    stderr.write(`\r${line.slice(0, (stderr.stream.columns || 80) - 1)}\x1b[K`);
    this.#drawnAt = now;
  }

  /** Before anything else is written to the terminal. */
  clear(): void {
    if (this.#drawnAt !== undefined) stderr.write("\r\x1b[K");
    this.#drawnAt = undefined;
  }
}
