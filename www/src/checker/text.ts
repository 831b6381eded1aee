import { host } from "../../../pkg/project/host.ts";
import type { WorkspaceFile } from "../workspace/model.ts";

/** As the command line reads it, and with what it takes to write it back. Nothing for a binary file. */
export function toTextFile(path: string, bytes: Uint8Array): WorkspaceFile | undefined {
  try {
    const content = host.decodeText({ path, content: bytes });
    const encoding = host.encodingOf(bytes) ?? "damaged";
    return { path, content, ...(encoding !== "utf-8" && { encoding }) };
  } catch (error) {
    if (error instanceof TypeError) return undefined;
    throw error;
  }
}

/** Nothing if the file's own encoding cannot hold its text. */
export function toBytes({ content, encoding = "utf-8" }: WorkspaceFile): Uint8Array<ArrayBuffer> | undefined {
  return host.encodeText(content, encoding);
}
