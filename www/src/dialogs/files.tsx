import { signal, useSignal } from "@preact/signals";
import { analysis } from "../analysis/results.ts";
import { addOwnFiles } from "../import/add-files.ts";
import { closeDialog, showFile } from "../navigation.ts";
import { Dialog, DialogButtons } from "../ui/dialog.tsx";
import { TextField } from "../ui/fields.tsx";
import { Prose } from "../ui/prose.tsx";
import { putFiles, renameFile } from "../workspace/edits.ts";
import { fileAt, isSnapshot, serverNameFor, type Pane } from "../workspace/model.ts";
import { workspace } from "../workspace/store.ts";

const USUAL_PATHS = { files: ["README.md", "AGENTS.md"], served: ["server.tools.json", "other.tools.json"] };

/** They outlast the dialog, which one stray Escape closes. */
const drafts = { files: signal(""), served: signal("") };

/** `own` is the path of a file that is being renamed. */
function faultIn(path: string, own: string | undefined): string | undefined {
  if (path === own) return undefined;
  if (fileAt(workspace.value, path)) return "There is already a file with this path.";
  if (own === undefined) return undefined;
  if (!fileAt(workspace.value, own)) return "Another tab has removed or renamed this file.";
  if (workspace.value.tree?.includes(path))
    return "The folder already has a file with this path, which is not shown here.";
  if (isSnapshot({ path: own }) && !isSnapshot({ path }))
    return "A snapshot’s path must be `.ax-check/NAME.tools.json`. Anywhere else, nothing is compared with it.";
  return undefined;
}

/** A path being typed, and what is wrong with it. */
function usePath(initial: string, own?: string) {
  const typed = useSignal(initial);
  const path = typed.value
    .trim()
    .replaceAll("\\", "/")
    .split("/")
    .filter((part) => !/^\.{0,2}$/.test(part))
    .join("/");
  const fault = faultIn(path, own);
  const field = (
    <>
      <TextField label="Path" value={typed} required />
      {fault ? (
        <p class="problem" role="alert">
          <Prose text={fault} />
        </p>
      ) : (
        <p class="hint">
          The path tells ax-check what the file is, as in <code>AGENTS.md</code> or <code>skills/pdf/SKILL.md</code>.
        </p>
      )}
    </>
  );
  return { path: path && !fault ? path : undefined, field };
}

export function NewFileDialog({ pane }: { pane: Pane }) {
  const { path, field } = usePath(USUAL_PATHS[pane].find((usual) => !fileAt(workspace.value, usual)) ?? "");
  const content = drafts[pane];
  const isServed = pane === "served";

  function add(): void {
    if (!path) return;
    const file = { path, content: content.value };
    if (isServed) addOwnFiles([{ ...file, server: { name: serverNameFor(path) } }], path);
    else putFiles([file]);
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
      {analysis.value?.configured.paths.includes(from) && (
        <p>The settings in this file are read only from its present path.</p>
      )}
      <DialogButtons submit="Rename" />
    </Dialog>
  );
}
