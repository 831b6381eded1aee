import type { WorkspaceFile } from "../workspace/model.ts";

/** It has no name of its own, which would be wrong for a catalogue that is pasted over it. */
export function servedFile(tools: readonly object[] | string): WorkspaceFile {
  const content = typeof tools === "string" ? tools : `${JSON.stringify({ tools }, null, 2)}\n`;
  return { path: "server.tools.json", content, server: { name: "server" } };
}
