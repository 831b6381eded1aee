import { showFile } from "../navigation.ts";
import { putFiles } from "../workspace/edits.ts";
import { createWorkspace, type WorkspaceFile } from "../workspace/model.ts";
import { openNew } from "../workspace/opening.ts";
import { current } from "../workspace/store.ts";

/** The user's own files would only clash with an example, so they start a workspace called `name`. */
export function addOwnFiles(files: WorkspaceFile[], name: string): void {
  if (current.value.example) openNew(createWorkspace(name, files));
  else putFiles(files);
  for (const file of files.toReversed()) showFile(file.path);
}
