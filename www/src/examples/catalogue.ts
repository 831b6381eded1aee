import type { WorkspaceFile } from "../workspace/model.ts";

export function servedFile(name: string, tools: readonly object[]): WorkspaceFile {
  return { path: `${name}.tools.json`, content: `${JSON.stringify({ tools }, null, 2)}\n`, server: { name } };
}
