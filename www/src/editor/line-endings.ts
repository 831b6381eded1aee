// CodeMirror counts a CRLF as one character, and the core counts the file as it is.

export function toEditorText(content: string): string {
  return content.replace(/\r\n?/g, "\n");
}

/** The editor's text, with the line ending of the content that it replaces. */
export function fromEditorText(text: string, previous: string): string {
  return /\r?\n/.exec(previous)?.[0] === "\r\n" ? text.replaceAll("\n", "\r\n") : text;
}

/** A function from an offset in `content` to the same place in the editor. */
export function editorOffsets(content: string): (offset: number) => number {
  const breaks = Array.from(content.matchAll(/\r\n/g), (match) => match.index);
  return (offset) => {
    let [low, high] = [0, breaks.length];
    while (low < high) {
      const middle = (low + high) >>> 1;
      if ((breaks[middle] as number) < offset) low = middle + 1;
      else high = middle;
    }
    return Math.min(offset - low, content.length - breaks.length);
  };
}
