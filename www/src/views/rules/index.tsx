import { rules } from "../../analysis/results.ts";
import { selectedRule } from "../../navigation.ts";
import { Unchecked } from "../../ui/unchecked.tsx";
import { RuleList } from "./rule-list.tsx";
import { RulePage } from "./rule-page.tsx";

export function RulesView() {
  const chosen = rules.value.find(({ id }) => id === selectedRule.value);
  const rule = chosen ?? rules.value[0];
  if (!rule) return <Unchecked />;
  return (
    // A narrow screen shows the list until a rule is chosen.
    <div class="rules-view" data-shows={chosen ? "page" : "list"}>
      <RuleList selected={rule} />
      <RulePage key={rule.id} rule={rule} />
    </div>
  );
}
