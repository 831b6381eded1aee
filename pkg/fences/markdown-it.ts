// `ax-check/markdown-it`

import { previewOf, TAG, type PreviewDefaults } from "./fence.ts";

export type { PreviewDefaults };

// As much of markdown-it as the plugin uses, so that its types need no other package and fit every version.

interface Token {
  type: string;
  info: string;
  content: string;
  block: boolean;
  map: [number, number] | null;
  attrSet(name: string, value: string): void;
}

interface State {
  tokens: Token[];
  Token: new (type: string, tag: string, nesting: 1 | 0 | -1) => Token;
}

interface MarkdownIt {
  core: { ruler: { after(name: string, newName: string, rule: (state: State) => void): void } };
  utils: { unescapeAll(text: string): string };
}

/** Wraps each fence that is marked `ax-check` in an `<ax-check-preview>`. */
export function markdownItAxCheck(md: MarkdownIt, defaults: PreviewDefaults = {}): void {
  function wrap(fence: Token, { Token }: State): Token[] {
    const place = `line ${fence.map ? fence.map[0] + 1 : "?"}`;
    const preview = previewOf(md.utils.unescapeAll(fence.info), fence.content.replace(/\n$/, ""), defaults, place);
    if (!preview) return [fence];
    fence.info = preview.info;
    const open = new Token("ax_check_preview_open", TAG, 1);
    const close = new Token("ax_check_preview_close", TAG, -1);
    open.block = close.block = true;
    // With `v-pre`, Vue neither looks for a component of this name nor fills in `{{ }}`. Others ignore it.
    for (const [name, value] of Object.entries({ ...preview.attributes, "v-pre": "" })) open.attrSet(name, value);
    return [open, fence, close];
  }

  md.core.ruler.after("block", "ax_check_preview", (state) => {
    state.tokens = state.tokens.flatMap((token) => (token.type === "fence" ? wrap(token, state) : token));
  });
}

export default markdownItAxCheck;
