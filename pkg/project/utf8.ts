import { isUtf8 } from "node:buffer";
import type { SurfaceFile } from "../core/engine.ts";

/** A file's exact text, with its BOM if it has one. Nothing if it is not in UTF-8. */
export function utf8Of(file: SurfaceFile): string | undefined {
  const bytes = Buffer.from(file.content);
  return isUtf8(bytes) && !bytes.includes(0) ? bytes.toString() : undefined;
}
