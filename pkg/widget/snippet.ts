/** The text that an author put inside the element: its `<pre>` if it has one, less the page's indentation. */
export function readSnippet(host: Element): string {
  const lines = ((host.querySelector("pre") ?? host).textContent ?? "")
    .replace(/^\s*\n/, "")
    .trimEnd()
    .split("\n");
  const margin = lines.reduce((least, line) => (line.trim() ? Math.min(least, line.search(/\S/)) : least), Infinity);
  return lines.map((line) => line.slice(margin)).join("\n");
}

/** A textarea knows only line feeds, and the marks must line up with it. */
export function withLineFeeds(text: string): string {
  return text.replace(/\r\n?/g, "\n");
}
