import { useSignal } from "@preact/signals";
import type { RuleInfo } from "ax-check";
import { useLayoutEffect, useRef } from "preact/hooks";
import { gravest } from "../../analysis/findings.ts";
import { analysis, rules } from "../../analysis/results.ts";
import { groupBy } from "../../group-by.ts";
import { showRule } from "../../navigation.ts";
import { SearchField, Switch } from "../../ui/fields.tsx";
import { Threshold } from "../../ui/threshold.tsx";
import { changeSettings } from "../../workspace/edits.ts";
import { DEFAULT_SETTINGS } from "../../workspace/model.ts";
import { workspace } from "../../workspace/store.ts";
import { RuleSwitch } from "./rule-switch.tsx";

const FAMILY_TITLES: Record<string, string> = {
  "AXC-D": "Descriptions",
  "AXC-S": "Structure",
  "AXC-F": "Drift",
  "AXC-G": "Granularity",
  "AXC-V": "Governance",
};

function Settings() {
  const { settings } = workspace.value;
  return (
    <div class="rule-settings">
      <Threshold />
      <label class="setting">
        Show findings of low confidence
        <Switch
          label="Show findings of low confidence"
          on={settings.lowConfidence}
          onChange={(lowConfidence) => changeSettings({ lowConfidence })}
        />
      </label>
      {JSON.stringify(settings) !== JSON.stringify(DEFAULT_SETTINGS) && (
        <button type="button" class="link" onClick={() => changeSettings(DEFAULT_SETTINGS)}>
          Reset switches and settings
        </button>
      )}
    </div>
  );
}

export function RuleList({ selected }: { selected: RuleInfo }) {
  const filter = useSignal("");
  const list = useRef<HTMLDivElement>(null);
  const wanted = filter.value.trim().toLowerCase();
  const matching = rules.value.filter(({ id, name, summary }) =>
    `${id} ${name} ${summary}`.toLowerCase().includes(wanted),
  );
  const byRule = groupBy(analysis.value?.report.findings ?? [], (finding) => finding.rule);

  useLayoutEffect(() => {
    list.current?.querySelector('[aria-current="true"]')?.scrollIntoView({ block: "center" });
  }, []);

  return (
    <section class="panel rule-list" aria-label="Rules">
      <div class="panel-bar">
        <SearchField label="Search rules" value={filter} />
      </div>
      <div class="rule-groups" ref={list}>
        {matching.length === 0 && <p class="card-note">No rule matches.</p>}
        {[...groupBy(matching, (rule) => rule.family)].map(([family, members]) => (
          <div key={family}>
            <h2 class="eyebrow">{FAMILY_TITLES[family] ?? family}</h2>
            <ul>
              {members.map((rule) => {
                const findings = byRule.get(rule.id) ?? [];
                return (
                  <li key={rule.id}>
                    <button type="button" aria-current={rule === selected} onClick={() => showRule(rule.id)}>
                      <span class="rule-code">{rule.id.replace("AXC-", "")}</span>
                      <span class="truncate">{rule.name}</span>
                      {findings.length > 0 && (
                        <span class={`badge ${gravest(findings)}`}>
                          {findings.length}
                          <span class="unseen"> found</span>
                        </span>
                      )}
                    </button>
                    <RuleSwitch rule={rule} label={`Run ${rule.id}`} />
                  </li>
                );
              })}
            </ul>
          </div>
        ))}
      </div>
      <Settings />
    </section>
  );
}
