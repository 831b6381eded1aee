import { TrapError } from "../core/engine.ts";
import { UserError } from "../project/errors.ts";
import { host } from "../project/host.ts";
import type { ExitCode } from "./exit-code.ts";
import { parseInvocation } from "./invocation.ts";
import { printError, stderr, stdout } from "./terminal.ts";

async function run(args: string[]): Promise<ExitCode> {
  const invocation = parseInvocation(args);
  if (invocation.has("help")) stdout.write((await import("./help.ts")).helpText(invocation));
  else if (invocation.has("version")) stdout.write(`ax-check ${host.about().version}\n`);
  else return (await invocation.command.load()).run(invocation);
  return 0;
}

function describe(error: unknown): string {
  if (!(error instanceof Error)) return String(error);
  // The engine makes a TypeError from the string that the core throws. Any other TypeError is a bug.
  const isExpected = error instanceof UserError || error instanceof TrapError || typeof error.cause === "string";
  if (!isExpected) return `ax-check failed unexpectedly; please report this.\n${error.stack}`;
  // The core names the library's option, which the user of a flag has never seen.
  return error.message.replace(/^options\.\w+: /, "");
}

function fail(error: unknown): ExitCode {
  try {
    printError(describe(error));
  } catch (cause) {
    // Without the core nothing can be sanitized, so the first error stays unsaid.
    stderr.write(`error: ax-check cannot load its WebAssembly; reinstall it (${String(cause)})\n`);
  }
  return 2;
}

void run(process.argv.slice(2))
  .catch(fail)
  .then((code) => (process.exitCode = code));
