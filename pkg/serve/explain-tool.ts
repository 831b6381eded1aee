import { UserError } from "../project/errors.ts";
import { host, library } from "../project/host.ts";
import { ruleBookFor } from "../project/rule-book.ts";
import { resolveRules } from "../project/rule-selection.ts";
import { RULE_SCHEMA } from "./output-schemas.ts";
import { reply } from "./reply.ts";
import type { Tool } from "./tool.ts";

export const explainTool: Tool<{ rule: string }> = {
  name: "explain_rule",
  title: "Explain a rule",
  description:
    "Explains one ax-check rule: what it reports, why that matters, an example before and after, and its known limits. " +
    "Use it when a finding's help is not enough to decide on a fix.",
  parameters: {
    rule: { type: "string", description: "The id or name from a finding, such as AXC-D013." },
  },
  required: ["rule"],
  outputSchema: RULE_SCHEMA,
  usesProject: false,
  nextStep: "Call `explain_rule` again with the id of one rule, as a finding gives it.",

  call({ rule }, workspace) {
    const book = ruleBookFor([rule], workspace.options);
    const ids = resolveRules([rule], book);
    const info = library.rules(book).find(({ id }) => id === ids[0]);
    if (!info || ids.length > 1) throw new UserError(`${rule} is a family, whose rules are ${ids.join(", ")}.`);
    // The text has the example, whose files can be long.
    const { example: _, ...data } = info;
    return reply(host.explainRule(info.id, "markdown", book.houseRules), data);
  },
};
