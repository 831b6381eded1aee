// Which page markdown-it is rendering. It knows only a text, so the rest comes from what its host puts in `env`.

import { hasBuiltIns, readText } from "./node.ts";

export interface Env {
  path?: unknown;
  /** VitePress's, where `path` is the one after its rewrites. */
  realPath?: unknown;
  /** VitePress's: the page less its front matter. */
  content?: unknown;
}

/** As markdown-it has it by the time that it parses. */
const withLineFeeds = (text: string): string => text.replace(/\r\n?/g, "\n");

/** An editor counts no column for a byte order mark, and markdown-it sees no fence behind one. */
const withoutMark = (text: string): string => text.replace(/^\uFEFF/, "");

/** The file that `env` names. Its text is empty if there is none to read. */
export function savedPage({ realPath, path: rewritten }: Env): { path: string | undefined; saved: string } {
  const path = [realPath, rewritten].find((each) => typeof each === "string");
  const text = path && hasBuiltIns() ? (readText(path) ?? "") : "";
  return { path, saved: withLineFeeds(withoutMark(text)) };
}

/** VitePress renders a page again for its search index, its content loaders and its excerpt. */
function isCopy(rendered: string, { realPath, content }: Env): boolean {
  if ("VITEPRESS_CONFIG" in globalThis && !realPath) return true;
  const whole = typeof content === "string" ? withLineFeeds(content) : "";
  return whole.length > rendered.length && whole.startsWith(rendered);
}

/**
 * Hosts strip front matter, and VitePress fills in includes. Both move the lines, so the text is the saved file's
 * wherever that is known to be the page.
 */
export function pageOf(rendered: string, env: Env): { path: string | undefined; text: string } | undefined {
  if (isCopy(rendered, env)) return undefined;
  const { path, saved } = savedPage(env);
  const isThePage = saved !== "" && (path === env.realPath || saved.endsWith(rendered));
  return { path, text: isThePage ? saved : withoutMark(rendered) };
}
