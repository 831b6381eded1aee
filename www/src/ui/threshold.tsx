import { percent } from "../format.ts";
import { changeSettings } from "../workspace/edits.ts";
import { workspace } from "../workspace/store.ts";

export function Threshold() {
  const threshold = workspace.value.settings.duplicateThreshold;
  return (
    <label class="threshold">
      <span>Duplicate threshold</span>
      <input
        type="range"
        min={0.5}
        max={1}
        step={0.01}
        value={threshold}
        aria-valuetext={percent(threshold)}
        onInput={({ currentTarget }) => changeSettings({ duplicateThreshold: currentTarget.valueAsNumber })}
      />
      <b aria-hidden="true">{percent(threshold)}</b>
    </label>
  );
}
