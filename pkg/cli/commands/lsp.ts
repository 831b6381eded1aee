import { startServer } from "../../lsp/server.ts";
import { resolveRules } from "../../project/rule-selection.ts";
import { UserError } from "../../project/errors.ts";
import type { ExitCode } from "../exit-code.ts";
import type { Invocation } from "../invocation.ts";
import { flagOptions } from "../load-options.ts";

export function run(invocation: Invocation): ExitCode {
  if (invocation.operands.length > 0) throw new UserError("lsp takes no paths; the editor says which folders are open");
  const settings = flagOptions(invocation);
  resolveRules([...(settings.only ?? []), ...(settings.disable ?? [])]);
  startServer(settings);
  return 0;
}
