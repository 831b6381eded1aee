import { host } from "../project/host.ts";
import type { ExitCode } from "./exit-code.ts";
import { failureText } from "./failure.ts";
import { typedCommand, parseInvocation } from "./invocation.ts";
import { printSanitizedError, stdout } from "./terminal.ts";

const args = process.argv.slice(2);

async function run(): Promise<ExitCode> {
  const invocation = parseInvocation(args);
  if (invocation.has("help")) stdout.write((await import("./help.ts")).helpText(invocation));
  else if (invocation.has("version")) stdout.write(`ax-check ${host.about().version}\n`);
  else return (await invocation.command.load()).run(invocation);
  return 0;
}

function fail(error: unknown): ExitCode {
  printSanitizedError(failureText(error));
  // To a coding agent, 2 means "go on working", and it cannot mend its own hook.
  return typedCommand(args) === "hook" ? 0 : 2;
}

void run()
  .catch(fail)
  .then((code) => (process.exitCode = code));
