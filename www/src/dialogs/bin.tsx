import { count, formatTime } from "../format.ts";
import { closeDialog } from "../navigation.ts";
import { usePaging } from "../ui/paging.tsx";
import { Dialog } from "../ui/dialog.tsx";
import { discardFiles, restoreFiles } from "../workspace/edits.ts";
import { restoreWorkspace } from "../workspace/opening.ts";
import { deleted, deleteForGood } from "../workspace/saving.ts";
import { current } from "../workspace/store.ts";

function emptyBin(): void {
  const total = count(current.value.bin.length + deleted.value.length, "item");
  if (!confirm(`Delete ${total} for good?`)) return;
  closeDialog();
  discardFiles(current.value.bin);
  for (const { id } of deleted.value) void deleteForGood(id);
}

export function BinDialog() {
  const files = current.value.bin.map((item) => ({
    id: item.id,
    name: item.file.path,
    what: "File",
    time: item.removedAt,
    restore: () => restoreFiles([item]),
  }));
  const workspaces = deleted.value.map(({ id, workspace, savedAt }) => ({
    id,
    name: workspace.name,
    what: `Workspace of ${count(workspace.files.length, "file")}`,
    time: savedAt,
    restore: () => restoreWorkspace(id),
  }));
  const { shown, more, list } = usePaging(
    [...files, ...workspaces].toSorted((a, b) => b.time - a.time),
    50,
  );

  return (
    <Dialog title="Bin">
      <p>The files that were removed from this workspace or replaced in it, and the workspaces that were deleted.</p>
      <ul class="choices" ref={list}>
        {shown.map(({ id, name, what, time, restore }) => (
          <li key={id}>
            <span class="menu-text">
              <span>{name}</span>
              <small>
                {what} · {formatTime(time)}
              </small>
            </span>
            <button
              type="button"
              class="button small"
              aria-label={`Restore ${name}`}
              onClick={() => (closeDialog(), restore())}
            >
              Restore
            </button>
          </li>
        ))}
      </ul>
      {more}
      <div class="dialog-buttons">
        <button type="button" class="button" onClick={emptyBin}>
          Empty the bin…
        </button>
      </div>
    </Dialog>
  );
}
