// `ax-check/markdown-it`

import { announce } from "./announce.ts";
import type { Lines } from "./blank.ts";
import { createPageCheck } from "./check.ts";
import { isMarked, previewOf, TAG, type PreviewDefaults } from "./fence.ts";
import { type Env, pageOf, savedPage } from "./markdown-it-page.ts";
import { checkSettingsOf, type CheckSettings, type PageFinding, type PluginSettings } from "./settings.ts";

export type { CheckSettings, PageFinding, PluginSettings, PreviewDefaults };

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
  src: string;
  env: unknown;
  inlineMode: boolean;
  tokens: Token[];
  Token: new (type: string, tag: string, nesting: 1 | 0 | -1) => Token;
}

interface MarkdownIt {
  core: { ruler: { after(name: string, newName: string, rule: (state: State) => void): void } };
  block: { parse(text: string, md: never, env: never, tokens: never[]): void };
}

/** The text is parsed here, as it may not be the one that is being rendered. */
function fencesIn(text: string, md: MarkdownIt, env: Env): Token[] {
  const tokens: Token[] = [];
  md.block.parse(text, md as never, { ...env } as never, tokens as never[]);
  return tokens.filter(({ type }) => type === "fence");
}

function markedFencesIn(text: string, md: MarkdownIt, env: Env): Lines[] {
  return fencesIn(text, md, env).flatMap(({ info, map }) =>
    map && isMarked(info) ? [[map[0] + 1, map[1]] as const] : [],
  );
}

/** Where a fence with a wrong setting is in the saved file, whose front matter and includes move the lines. */
function placeOf(fence: Token, md: MarkdownIt, env: Env): string {
  const lineOf = ({ map }: Token) => (map ? map[0] + 1 : "?");
  const { path, saved } = savedPage(env);
  // An earlier fence with the same first line would have thrown first.
  const written = fencesIn(saved, md, env).find(({ info }) => info === fence.info);
  if (written) return `${path}:${lineOf(written)}`;
  return `line ${lineOf(fence)}${path ? ` of the text rendered for ${path}` : ""}`;
}

function checkPages(md: MarkdownIt, settings: CheckSettings): void {
  const check = createPageCheck(settings);
  // Before the blocks are parsed, while `env` holds none of their references and footnotes.
  md.core.ruler.after("normalize", "ax_check_page", (state) => {
    const env: Env & { axCheckFindings?: PageFinding[] } = state.env ?? {};
    const page = state.inlineMode ? undefined : pageOf(state.src, env);
    if (!page) return;
    const findings = check({ ...page, markedFences: markedFencesIn(page.text, md, env) });
    env.axCheckFindings = findings;
    if (findings.length > 0) (settings.report ?? announce)(findings);
  });
}

/** Wraps each fence that is marked `ax-check` in an `<ax-check-preview>`. With `check`, checks the rest of the page. */
export function markdownItAxCheck(md: MarkdownIt, settings: PluginSettings = {}): void {
  const checkSettings = checkSettingsOf(settings ?? {});
  if (checkSettings) checkPages(md, checkSettings);

  function wrap(fence: Token, { Token, env }: State): Token[] {
    const place = () => placeOf(fence, md, env ?? {});
    const preview = previewOf(fence.info, fence.content.replace(/\n$/, ""), settings, place);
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
