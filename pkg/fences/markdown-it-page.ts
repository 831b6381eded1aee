// Which page markdown-it is rendering. It knows only a text, so the rest comes from what its host puts in `env`.

import { readText } from "./node.ts";

export interface Env {
  path?: unknown;
  /** VitePress's, where `path` is the one after its rewrites. */
  realPath?: unknown;
  /** VitePress's: the page less its front matter. */
  content?: unknown;
}

/** As markdown-it has it by the time that it parses. */
const withLineFeeds = (text: string): string => text.replace(/\r\n?/g, "\n");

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
  const path = [env.realPath, env.path].find((each) => typeof each === "string");
  const saved = path ? withLineFeeds(readText(path) ?? "") : "";
  const isThePage = saved !== "" && (path === env.realPath || saved.endsWith(rendered));
  // An editor counts no column for a byte order mark, and markdown-it sees no fence behind one.
  return { path, text: (isThePage ? saved : rendered).replace(/^\uFEFF/, "") };
}
