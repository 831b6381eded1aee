import type { LazyFile } from "./dropped-items.ts";

const MAX_FILE_BYTES = 8 * 1024 * 1024;
const SNIFFED_BYTES = 4096;

export type Reading = { text: string } | { problem: "not text" | "larger than 8 MB" | "unreadable" };

function utf16Of([first, second]: Uint8Array): string | undefined {
  if (first === 0xff && second === 0xfe) return "utf-16le";
  return first === 0xfe && second === 0xff ? "utf-16be" : undefined;
}

function decode(bytes: ArrayBuffer, utf16: string | undefined): string {
  try {
    return new TextDecoder(utf16 ?? "utf-8", { fatal: !utf16 }).decode(bytes);
  } catch {
    return new TextDecoder("windows-1252").decode(bytes);
  }
}

export async function readText(item: LazyFile): Promise<Reading> {
  try {
    const file = await item.file();
    const start = new Uint8Array(await file.slice(0, SNIFFED_BYTES).arrayBuffer());
    const utf16 = utf16Of(start);
    if (!utf16 && start.includes(0)) return { problem: "not text" };
    if (file.size > MAX_FILE_BYTES) return { problem: "larger than 8 MB" };
    return { text: decode(await file.arrayBuffer(), utf16) };
  } catch {
    return { problem: "unreadable" };
  }
}
