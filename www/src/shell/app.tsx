import { useLayoutEffect, useRef } from "preact/hooks";
import { OpenDialog } from "../dialogs/index.tsx";
import { view } from "../navigation.ts";
import { CatalogueView } from "../views/catalogue/index.tsx";
import { CompareView } from "../views/compare/index.tsx";
import { EditorView } from "../views/editor/index.tsx";
import { RulesView } from "../views/rules/index.tsx";
import { workspaceId } from "../workspace/store.ts";
import { DropZone } from "./drop-zone.tsx";
import { Header } from "./header.tsx";
import { Notices } from "./notices.tsx";
import { useUndoKey } from "./undo-key.ts";

export function App() {
  const shown = view.value;
  const main = useRef<HTMLElement>(null);
  useUndoKey();

  // A button that leads to another view vanishes with its own, and the keyboard would be left nowhere.
  useLayoutEffect(() => {
    if (shown !== "editor" && !document.activeElement?.closest("header")) main.current?.focus();
  }, [shown]);

  return (
    <>
      <Header />
      <main ref={main} tabindex={-1}>
        {/* Hidden and not removed, so that the editors keep their undo history. */}
        <EditorView key={workspaceId.value} hidden={shown !== "editor"} />
        <CatalogueView key={`catalogue ${workspaceId.value}`} hidden={shown !== "catalogue"} />
        <CompareView key={`compare ${workspaceId.value}`} hidden={shown !== "compare"} />
        {shown === "rules" && <RulesView />}
      </main>
      <OpenDialog />
      <Notices />
      <DropZone />
    </>
  );
}
