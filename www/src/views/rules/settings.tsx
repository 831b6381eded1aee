import { useState } from "preact/hooks";
import { showsLowConfidence } from "../../analysis/settings.ts";
import { Switch } from "../../ui/fields.tsx";
import { Threshold } from "../../ui/threshold.tsx";
import { changeSettings, resetSettings } from "../../workspace/edits.ts";
import { DEFAULT_SETTINGS } from "../../workspace/model.ts";
import { workspace } from "../../workspace/store.ts";

const namesIn = (text: string): string[] => text.split(/[\s,]+/).filter(Boolean);

export function Settings() {
  const { settings } = workspace.value;
  const [typed, setTyped] = useState("");
  const isAsTyped = namesIn(typed).join() === (settings.knownTools ?? []).join();

  function setKnownTools(text: string): void {
    setTyped(text);
    changeSettings({ knownTools: namesIn(text).length > 0 ? namesIn(text) : undefined });
  }

  return (
    <div class="rule-settings">
      <Threshold />
      <label class="setting">
        Show findings of low confidence
        <Switch
          label="Show findings of low confidence"
          on={showsLowConfidence.value}
          onChange={(lowConfidence) => changeSettings({ lowConfidence })}
        />
      </label>
      <label class="field">
        <span>
          <code>knownTools</code>, which exist though they are not served
        </span>
        <input
          type="text"
          spellcheck={false}
          autocapitalize="off"
          placeholder="admin_reset, beta_*"
          value={isAsTyped ? typed : (settings.knownTools?.join(", ") ?? "")}
          onInput={({ currentTarget }) => setKnownTools(currentTarget.value)}
        />
      </label>
      {JSON.stringify(settings) !== JSON.stringify(DEFAULT_SETTINGS) && (
        <button type="button" class="link" onClick={resetSettings}>
          Reset switches and settings
        </button>
      )}
    </div>
  );
}
