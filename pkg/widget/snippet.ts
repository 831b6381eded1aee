/** Some highlighters end their lines with `<br>`, which `textContent` drops. */
function textOf(node: Node): string {
  if (node instanceof Text) return node.data;
  return node.nodeName === "BR" ? "\n" : Array.from(node.childNodes, textOf).join("");
}

/** The text that an author put inside the element: its `<pre>` if it has one, less the page's indentation. */
export function readSnippet(host: Element): string {
  const lines = textOf(host.querySelector("pre") ?? host)
    .replace(/^\s*\n/, "")
    .trimEnd()
    .split("\n");
  const margin = lines.reduce((least, line) => (line.trim() ? Math.min(least, line.search(/\S/)) : least), Infinity);
  return lines.map((line) => line.slice(margin)).join("\n");
}

/** Markdown takes over again at a blank line in HTML, and what it makes of the rest cannot be turned back. */
export function assertUnaltered(host: Element): void {
  if (!host.querySelector("pre :is(p, h1, h2, h3, h4, h5, h6, ul, ol, blockquote, table, hr, pre)")) return;
  throw new TypeError("the page's Markdown has altered this snippet. Put a blank line before `<pre>`, or use a fence");
}

/** A textarea knows only line feeds, and the marks must line up with it. */
export function withLineFeeds(text: string): string {
  return text.replace(/\r\n?/g, "\n");
}
