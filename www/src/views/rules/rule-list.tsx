import { useSignal } from "@preact/signals";
import type { RuleInfo } from "ax-check";
import { useLayoutEffect } from "preact/hooks";
import { isHouseRule } from "../../../../pkg/core/house-rule.ts";
import { analysis, rules } from "../../analysis/results.ts";
import { groupBy } from "../../group-by.ts";
import { showRule } from "../../navigation.ts";
import { useArrowKeys } from "../../ui/arrow-keys.ts";
import { SearchField } from "../../ui/fields.tsx";
import { FindingCount } from "../../ui/finding-count.tsx";
import { familyTitle, searchRules } from "./find-rules.ts";
import { RuleSwitch } from "./rule-switch.tsx";
import { Settings } from "./settings.tsx";

export function RuleList({ selected }: { selected: RuleInfo | undefined }) {
  const filter = useSignal("");
  const list = useArrowKeys<HTMLDivElement>();
  const found = searchRules(rules.value, filter.value);
  const byRule = groupBy(analysis.value?.report.findings ?? [], (finding) => finding.rule);

  useLayoutEffect(() => {
    list.current?.querySelector('[aria-current="true"]')?.scrollIntoView({ block: "center" });
  }, [list]);

  return (
    <section class="panel rule-list" aria-label="Rules">
      <div class="panel-bar">
        <SearchField label="Search rules" value={filter} />
      </div>
      <div class="rule-groups" ref={list}>
        {found.length === 0 && <p class="card-note">No rule matches.</p>}
        {[...groupBy(found, (rule) => rule.family)].map(([family, members]) => (
          <div key={family}>
            <h2 class="eyebrow">{familyTitle(family)}</h2>
            <ul>
              {members.map((rule) => (
                <li key={rule.id}>
                  <button
                    type="button"
                    data-rule={rule.id}
                    aria-current={rule === selected}
                    onClick={() => showRule(rule.id)}
                  >
                    <span class="rule-code">{isHouseRule(rule.id) ? "H" : rule.id.replace("AXC-", "")}</span>
                    <span class="truncate">{rule.name}</span>
                    <FindingCount findings={byRule.get(rule.id)} />
                  </button>
                  <RuleSwitch rule={rule} label={`Run ${rule.id}`} />
                </li>
              ))}
            </ul>
          </div>
        ))}
      </div>
      <Settings />
    </section>
  );
}
