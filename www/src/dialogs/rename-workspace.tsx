import { useSignal } from "@preact/signals";
import { closeDialog } from "../navigation.ts";
import { Dialog, DialogButtons } from "../ui/dialog.tsx";
import { TextField } from "../ui/fields.tsx";
import { update, workspace } from "../workspace/store.ts";

export function RenameWorkspaceDialog() {
  const name = useSignal(workspace.value.name);

  function rename(): void {
    update((old) => ({ ...old, name: name.value.trim() || old.name }));
    closeDialog();
  }

  return (
    <Dialog title="Rename workspace" onSubmit={rename}>
      <TextField label="Name" value={name} required />
      <DialogButtons submit="Rename" />
    </Dialog>
  );
}
