import { FolderInput } from "lucide";
import { useLayoutEffect, useState } from "preact/hooks";
import { droppedItems } from "../import/dropped-items.ts";
import { importItems } from "../import/import-items.ts";
import { closeDialog } from "../navigation.ts";
import { Empty } from "../ui/empty.tsx";

/** Each row of the tree names the folder that it is, or is in. */
function folderUnder({ target }: DragEvent): string | undefined {
  return target instanceof Element ? target.closest<HTMLElement>("[data-folder]")?.dataset.folder : undefined;
}

/** The whole window takes dropped files. Dragged text is left to the editors. */
export function DropZone() {
  const [depth, setDepth] = useState(0);
  const [folder, setFolder] = useState<string>();

  useLayoutEffect(() => {
    const listening = new AbortController();
    function on(
      type: "dragenter" | "dragleave" | "dragover" | "drop",
      handle: (transfer: DataTransfer, under: string | undefined) => void,
    ) {
      const listener = (event: DragEvent) => {
        if (!event.dataTransfer?.types.includes("Files")) return;
        event.preventDefault();
        handle(event.dataTransfer, folderUnder(event));
      };
      addEventListener(type, listener, { signal: listening.signal });
    }
    // Entering a child comes before leaving its parent, so the two are counted.
    on("dragenter", () => setDepth((old) => old + 1));
    on("dragleave", () => setDepth((old) => Math.max(old - 1, 0)));
    on("dragover", (_, under) => setFolder(under));
    on("drop", (transfer, under) => {
      setDepth(0);
      closeDialog();
      void importItems(droppedItems(transfer), { folder: under });
    });
    return () => listening.abort();
  }, []);

  if (depth === 0) return null;
  return (
    <div class="drop-zone">
      <Empty icon={FolderInput} title={folder ? `Drop files into ${folder}` : "Drop files or a folder"}>
        <p>They are checked in your browser. Nothing is uploaded.</p>
      </Empty>
    </div>
  );
}
