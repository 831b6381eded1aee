import { FolderInput } from "lucide";
import { useLayoutEffect, useState } from "preact/hooks";
import { droppedItems } from "../import/dropped-items.ts";
import { importItems } from "../import/import-items.ts";
import { closeDialog } from "../navigation.ts";
import { Empty } from "../ui/empty.tsx";

/** The whole window takes dropped files. Dragged text is left to the editors. */
export function DropZone() {
  const [depth, setDepth] = useState(0);

  useLayoutEffect(() => {
    const listening = new AbortController();
    function on(type: "dragenter" | "dragleave" | "dragover" | "drop", handle?: (transfer: DataTransfer) => void) {
      const listener = (event: DragEvent) => {
        if (!event.dataTransfer?.types.includes("Files")) return;
        event.preventDefault();
        handle?.(event.dataTransfer);
      };
      addEventListener(type, listener, { signal: listening.signal });
    }
    // Entering a child comes before leaving its parent, so the two are counted.
    on("dragenter", () => setDepth((old) => old + 1));
    on("dragleave", () => setDepth((old) => Math.max(old - 1, 0)));
    on("dragover");
    on("drop", (transfer) => {
      setDepth(0);
      closeDialog();
      void importItems(droppedItems(transfer));
    });
    return () => listening.abort();
  }, []);

  if (depth === 0) return null;
  return (
    <div class="drop-zone">
      <Empty icon={FolderInput} title="Drop files or a folder">
        <p>They are checked in your browser. Nothing is uploaded.</p>
      </Empty>
    </div>
  );
}
