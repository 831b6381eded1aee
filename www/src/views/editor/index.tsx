import { batch } from "@preact/signals";
import { useEffect, useRef } from "preact/hooks";
import { gravestFirst } from "../../analysis/findings.ts";
import { settled } from "../../analysis/results.ts";
import { activePane, isBrowsing, openPaths, showFile, view } from "../../navigation.ts";
import { useKeptFocus } from "../../ui/kept-focus.ts";
import { fileAt, type Pane } from "../../workspace/model.ts";
import { workspaceId } from "../../workspace/store.ts";
import { FindingDetail } from "./detail/index.tsx";
import { FileTree, hasTree } from "./file-tree.tsx";
import { FindingsPanel } from "./findings-panel.tsx";
import { EditorPane, PANE_TITLES } from "./pane.tsx";

const PANES = ["files", "served"] as const;

/** A project opens on its gravest finding, unless the user has gone somewhere meanwhile. */
async function showFirstFinding(id: string): Promise<void> {
  const result = await settled();
  const hasMoved = view.value !== "editor" || Object.keys(openPaths.value).length > 0;
  if (result?.id !== id || hasMoved || !(hasTree.value || result.workspace.folder)) return;
  const first = gravestFirst(result.report.findings).find(({ path }) => fileAt(result.workspace, path));
  if (first) showFile(first.path, first.range);
}

function showPane(pane: Pane): void {
  batch(() => {
    activePane.value = pane;
    isBrowsing.value = false;
  });
}

export function EditorView({ hidden }: { hidden: boolean }) {
  const shown = hasTree.value && isBrowsing.value ? "tree" : activePane.value;
  const root = useRef<HTMLDivElement>(null);
  useKeptFocus(root, hidden);
  useEffect(() => void showFirstFinding(workspaceId.peek()), []);
  return (
    <div class="editor-view" ref={root} data-pane={shown} hidden={hidden}>
      <div class="pane-switch" role="group" aria-label="Pane">
        {hasTree.value && (
          <button type="button" aria-pressed={shown === "tree"} onClick={() => (isBrowsing.value = true)}>
            Project
          </button>
        )}
        {PANES.map((pane) => (
          <button key={pane} type="button" aria-pressed={shown === pane} onClick={() => showPane(pane)}>
            {PANE_TITLES[pane]}
          </button>
        ))}
      </div>
      {hasTree.value && <FileTree />}
      {PANES.map((pane) => (
        <EditorPane key={pane} pane={pane} />
      ))}
      <FindingDetail />
      <FindingsPanel />
    </div>
  );
}
