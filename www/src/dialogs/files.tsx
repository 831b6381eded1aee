import { signal, useSignal } from "@preact/signals";
import { closeDialog, showFile } from "../navigation.ts";
import { Dialog, DialogButtons } from "../ui/dialog.tsx";
import { TextField } from "../ui/fields.tsx";
import { putFiles, renameFile } from "../workspace/edits.ts";
import { fileAt, serverNameFor, type Pane } from "../workspace/model.ts";
import { workspace } from "../workspace/store.ts";

const USUAL_PATHS = { files: ["README.md", "AGENTS.md"], served: ["server.tools.json", "other.tools.json"] };

/** They outlast the dialog, which one stray Escape closes. */
const drafts = { files: signal(""), served: signal("") };

/** A path being typed, and what is wrong with it. `own` is the path that a renamed file may keep. */
function usePath(initial: string, own?: string) {
  const typed = useSignal(initial);
  const path = typed.value
    .trim()
    .replaceAll("\\", "/")
    .split("/")
    .filter((part) => !/^\.{0,2}$/.test(part))
    .join("/");
  const isTaken = path !== own && fileAt(workspace.value, path) !== undefined;
  const field = (
    <>
      <TextField label="Path" value={typed} required />
      {isTaken ? (
        <p class="problem" role="alert">
          There is already a file with this path.
        </p>
      ) : (
        <p class="hint">
          The path tells ax-check what the file is, as in <code>AGENTS.md</code> or <code>skills/pdf/SKILL.md</code>.
        </p>
      )}
    </>
  );
  return { path: path && !isTaken ? path : undefined, field };
}

export function NewFileDialog({ pane }: { pane: Pane }) {
  const { path, field } = usePath(USUAL_PATHS[pane].find((usual) => !fileAt(workspace.value, usual)) ?? "");
  const content = drafts[pane];
  const isServed = pane === "served";

  function add(): void {
    if (!path) return;
    putFiles([{ path, content: content.value, ...(isServed && { server: { name: serverNameFor(path) } }) }]);
    content.value = "";
    showFile(path);
    closeDialog();
  }

  return (
    <Dialog title={isServed ? "Paste a catalogue" : "New file"} onSubmit={add}>
      {field}
      <label class="field">
        <span>{isServed ? "Tools, as JSON" : "Content (optional)"}</span>
        <textarea
          rows={8}
          spellcheck={false}
          required={isServed}
          value={content.value}
          placeholder={isServed ? "A tools/list reply, a bare list, or an OpenAI, Anthropic or Gemini tool list" : ""}
          onInput={({ currentTarget }) => (content.value = currentTarget.value)}
        />
      </label>
      <DialogButtons submit="Add" />
    </Dialog>
  );
}

export function RenameFileDialog({ from }: { from: string }) {
  const { path, field } = usePath(from, from);

  function rename(): void {
    if (!path) return;
    closeDialog();
    renameFile(from, path);
    showFile(path);
  }

  return (
    <Dialog title="Rename file" onSubmit={rename}>
      {field}
      <DialogButtons submit="Rename" />
    </Dialog>
  );
}
