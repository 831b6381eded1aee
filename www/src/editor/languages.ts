import { json } from "@codemirror/lang-json";
import type { Extension } from "@codemirror/state";

/** All but JSON are fetched when first needed: together they outweigh the editor. */
export async function languageFor(path: string): Promise<Extension> {
  if (/\.json[c5]?$/i.test(path)) return json();
  if (/\.py$/i.test(path)) return (await import("@codemirror/lang-python")).python();
  if (/\.[cm]?[jt]sx?$/i.test(path)) {
    const { javascript } = await import("@codemirror/lang-javascript");
    return javascript({ typescript: true, jsx: path.endsWith("x") });
  }
  if (/\.(md[cx]?|markdown|txt)$/i.test(path)) return (await import("./markdown.ts")).markdownWithFrontmatter();
  return [];
}
