import type { RuleInfo } from "ax-check";
import { isOn } from "../../analysis/settings.ts";
import { Switch } from "../../ui/fields.tsx";
import { changeSettings } from "../../workspace/edits.ts";
import { workspace } from "../../workspace/store.ts";

export function RuleSwitch({ rule, label }: { rule: RuleInfo; label: string }) {
  const { settings } = workspace.value;
  const set = (on: boolean) => changeSettings({ rules: { ...settings.rules, [rule.id]: on } });
  return <Switch label={label} on={isOn(rule)} onChange={set} />;
}
