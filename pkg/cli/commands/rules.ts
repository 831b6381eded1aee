import { library } from "../../project/host.ts";
import { ruleBookFor } from "../../project/rule-book.ts";
import { resolveRules } from "../../project/rule-selection.ts";
import type { ExitCode } from "../exit-code.ts";
import type { Invocation } from "../invocation.ts";
import { configFlag } from "../load-options.ts";
import { jsonText, Output } from "../output.ts";
import { counted, table } from "../table.ts";
import { oneLine } from "../terminal.ts";

export function run(invocation: Invocation): ExitCode {
  const { format, operands } = invocation;
  const book = ruleBookFor(operands, { config: configFlag(invocation) });
  const wanted = operands.length > 0 ? resolveRules(operands, book) : undefined;
  const rules = library.rules(book).filter(({ id }) => wanted?.includes(id) ?? true);
  const rows = rules.map(({ id, name, severity, summary }) => [id, name, severity, oneLine(summary)]);
  const footer = `${counted(rules.length, "rule")}. For one in full, run ax-check explain RULE.`;
  new Output(invocation).end(format === "json" ? jsonText(rules, 2) : `${table(rows)}\n${footer}`);
  return 0;
}
