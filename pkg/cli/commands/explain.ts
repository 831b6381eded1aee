import { UserError } from "../../project/errors.ts";
import { host, library } from "../../project/host.ts";
import { ruleBookFor } from "../../project/rule-book.ts";
import { resolveRules } from "../../project/rule-selection.ts";
import type { ExitCode } from "../exit-code.ts";
import type { Invocation } from "../invocation.ts";
import { configFlag } from "../load-options.ts";
import { jsonText, Output } from "../output.ts";

export function run(invocation: Invocation): ExitCode {
  const { format, operands } = invocation;
  if (operands.length === 0) throw new UserError("explain needs a rule, such as AXC-F006. ax-check rules lists them");
  const book = ruleBookFor(operands, { config: configFlag(invocation) });
  const ids = resolveRules(operands, book);
  const output = new Output(invocation);
  if (format === "json") {
    const rules = library.rules(book);
    output.end(
      jsonText(
        rules.filter(({ id }) => ids.includes(id)),
        2,
      ),
    );
  } else {
    output.end(
      ids
        .map((id) => host.explainRule(id, format === "markdown" ? "markdown" : "text", book.houseRules).trimEnd())
        .join("\n\n"),
    );
  }
  return 0;
}
