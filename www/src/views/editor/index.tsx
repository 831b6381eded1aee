import { activePane } from "../../navigation.ts";
import { FindingsPanel } from "./findings-panel.tsx";
import { EditorPane, PANE_TITLES } from "./pane.tsx";

const PANES = ["files", "served"] as const;

export function EditorView({ hidden }: { hidden: boolean }) {
  return (
    <div class="editor-view" data-pane={activePane.value} hidden={hidden}>
      <div class="pane-switch" role="group" aria-label="Pane">
        {PANES.map((pane) => (
          <button
            key={pane}
            type="button"
            aria-pressed={activePane.value === pane}
            onClick={() => (activePane.value = pane)}
          >
            {PANE_TITLES[pane]}
          </button>
        ))}
      </div>
      {PANES.map((pane) => (
        <EditorPane key={pane} pane={pane} />
      ))}
      <FindingsPanel />
    </div>
  );
}
