// A file's kind comes from its path, and standard input or a draft may come without one.

const SNIFFED_LENGTH = 4096;

/** What unnamed content seems to be. Frontmatter may be a skill's, a subagent's or a page's: only a path tells. */
export function sniff(content: string | Uint8Array): "json" | "frontmatter" | "markdown" {
  const head = content.slice(0, SNIFFED_LENGTH);
  // Without what is not printable ASCII, a BOM and UTF-16's zeros are gone too.
  const start = (typeof head === "string" ? head : Buffer.from(head).toString("latin1")).replace(/[^!-~]/g, "");
  // Markdown may start with "[" too, as a link does.
  if (/^(\{|\[(\{|"|\]|$)|HTTP\/\d|event:message|data:\{)/.test(start)) return "json";
  return /^---[\w-]+:/.test(start) ? "frontmatter" : "markdown";
}
