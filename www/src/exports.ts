// What the user can take away: a file, the report, or the fixes.

import { call } from "./analysis/client.ts";
import { download } from "./download.ts";
import { baseName, count, messageOf } from "./format.ts";
import { notify, notifyProblem } from "./notices.ts";
import type { WorkspaceFile } from "./workspace/model.ts";
import { workspace } from "./workspace/store.ts";

export async function downloadFile(file: WorkspaceFile): Promise<void> {
  // The text must get out even when the checker cannot be loaded.
  const bytes = file.encoding && (await call("toBytes", file).catch(() => undefined));
  download(baseName(file.path), bytes || file.content);
  if (file.encoding && !bytes) notifyProblem(`${file.path} could not keep its encoding, and was saved as UTF-8.`);
}

export async function downloadReport(format: "json" | "sarif"): Promise<void> {
  try {
    download(`ax-check.${format}`, await call("exportReport", workspace.value, format));
  } catch (error) {
    notifyProblem(`Could not make the report: ${messageOf(error)}`);
  }
}

export async function downloadPatch(unsafe: boolean): Promise<void> {
  try {
    const { text, files, leftOut } = await call("exportPatch", workspace.value, unsafe);
    if (files > 0) download("ax-check.patch", text);
    const none = unsafe ? "No file has a fix." : "No file has a safe fix.";
    notify({
      text:
        files > 0 ? `The patch changes ${count(files, "file")}. Run \`git apply ax-check.patch\` in the folder.` : none,
    });
    if (leftOut.length > 0)
      notifyProblem(`A patch cannot hold ${leftOut.join(", ")}, which is not in UTF-8. Fix it here, and download it.`);
  } catch (error) {
    notifyProblem(`Could not make the patch: ${messageOf(error)}`);
  }
}
