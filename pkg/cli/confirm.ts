import { createInterface } from "node:readline";
import { isatty } from "node:tty";
import { stderr, stdout } from "./terminal.ts";

/** Someone has to see the question, and be able to answer it. */
export function canAsk(): boolean {
  return isatty(0) && stdout.isTerminal;
}

/** Only "y" and "yes" agree. The end of the input does not. */
export async function confirm(question: string): Promise<boolean> {
  stdout.write(`${question} [y/N] `);
  // The terminal's own line editing will do, and leaves Ctrl-C its usual meaning.
  const lines = createInterface({ input: process.stdin, terminal: false });
  const { value, done } = await lines[Symbol.asyncIterator]().next();
  lines.close();
  if (done) stderr.write("\n");
  return !done && /^y(es)?$/i.test(value.trim());
}
