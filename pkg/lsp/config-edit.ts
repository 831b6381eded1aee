import type { WorkspaceEdit } from "vscode-languageserver/node";
import { TextDocument } from "vscode-languageserver-textdocument";
import type { Finding } from "../core/types.ts";
import { addToJson } from "../init/edit/json.ts";
import { Fault } from "../init/edit/text.ts";
import { host } from "../project/host.ts";
import { CONFIG_FILE } from "../project/root.ts";
import type { Folder } from "./folder.ts";

/** Switches a finding's rule off for its file. Nothing if the config is broken, or is not there and cannot be made. */
export function overrideInConfig(
  folder: Folder,
  { path, rule }: Finding,
  canCreate: boolean,
): WorkspaceEdit | undefined {
  const { project } = folder.checker;
  const content = project.reading?.site.disk.readIfSmall(project.locate(CONFIG_FILE));
  if (!content && !canCreate) return undefined;
  const text = content ? host.decodeText({ path: CONFIG_FILE, content }) : "";
  const [uri] = folder.urisOf(CONFIG_FILE);
  // The leading slash keeps a bare name from matching in every folder.
  const item = { files: [`/${path.replace(/[*?[\]{}]/g, "[$&]")}`], disable: [rule] };
  try {
    const end = TextDocument.create(uri, "json", 0, text).positionAt(text.length);
    const edits = [
      { range: { start: { line: 0, character: 0 }, end }, newText: addToJson(text, { keys: ["overrides"], item }) },
    ];
    if (content) return { changes: { [uri]: edits } };
    return {
      documentChanges: [
        { kind: "create", uri },
        { textDocument: { uri, version: null }, edits },
      ],
    };
  } catch (error) {
    if (error instanceof Fault) return undefined;
    throw error;
  }
}
