// What the user can take away: a file, the report, or a patch.

import { call } from "./analysis/client.ts";
import type { Fixes } from "./checker/patch.ts";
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

const NOTHING_TO_PATCH: Record<Fixes, string> = {
  none: "No file has changed.",
  safe: "No file has changed, and none has a safe fix.",
  all: "No file has changed, and none has a fix.",
};

const UNKNOWN_EDITS =
  "This workspace came from a link or an earlier version of this page. Edits made before that are not in the patch, " +
  "and git may reject it if there were any. A file’s own menu downloads its whole text.";

export async function downloadPatch(fixes: Fixes): Promise<void> {
  const { hasUnknownEdits } = workspace.value;
  try {
    const { text, files, leftOut } = await call("exportPatch", workspace.value, fixes);
    if (files > 0) {
      download("ax-check.patch", text);
      notify({ text: `The patch changes ${count(files, "file")}. Run \`git apply ax-check.patch\` in the folder.` });
    } else if (leftOut.length === 0) {
      notify({ text: NOTHING_TO_PATCH[fixes] });
    }
    if (leftOut.length > 0) {
      const named = leftOut.map(({ path, reason }) => `${path} (${reason})`).join(", ");
      notifyProblem(`A patch cannot hold ${named}. A file’s own menu downloads it.`);
    }
    if (hasUnknownEdits) notifyProblem(UNKNOWN_EDITS);
  } catch (error) {
    notifyProblem(`Could not make the patch: ${messageOf(error)}`);
  }
}
