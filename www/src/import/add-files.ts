import { EXAMPLES } from "../examples/index.ts";
import { showFile } from "../navigation.ts";
import { notify } from "../notices.ts";
import { putFiles, removeFile } from "../workspace/edits.ts";
import { createWorkspace, fileAt, type Original, paneOf, type WorkspaceFile } from "../workspace/model.ts";
import { openNew } from "../workspace/opening.ts";
import { current, workspace } from "../workspace/store.ts";

function isFromExample({ path, content }: Original): boolean {
  return content !== undefined && EXAMPLES.some((example) => fileAt(example.workspace, path)?.content === content);
}

/** The user's files would be compared with it. One that they have edited may be their own by now. */
function retireExampleCatalogues(added: readonly WorkspaceFile[]): void {
  const { files, originals = [] } = workspace.value;
  for (const file of files.filter((one) => paneOf(one) === "served" && !added.includes(one))) {
    if (isFromExample(file)) removeFile(file, "Removed the example’s");
    else if (originals.some((original) => original.path === file.path && isFromExample(original)))
      notify({ text: `Your files are also compared with ${file.path}, which began as the example’s.` });
  }
}

/** The user's own files would only clash with an example, so they start a workspace called `name`. */
export function addOwnFiles(files: WorkspaceFile[], name: string): void {
  if (current.value.example) openNew(createWorkspace(name, []));
  putFiles(files);
  retireExampleCatalogues(files);
  for (const file of files.toReversed()) showFile(file.path);
}
