import { duplicateThreshold } from "../analysis/settings.ts";
import { percent } from "../format.ts";
import { changeSettings } from "../workspace/edits.ts";

/** The core lists look-alikes from here. */
const LOWEST = 0.5;

export function Threshold() {
  const threshold = duplicateThreshold.value;
  return (
    <label class="threshold">
      <span>Duplicate threshold</span>
      <input
        type="range"
        min={LOWEST}
        style={{ "--filled": percent((threshold - LOWEST) / (1 - LOWEST)) }}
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
