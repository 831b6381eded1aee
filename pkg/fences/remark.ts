// `ax-check/remark`

import type { Lines } from "./blank.ts";
import { isMarked, previewOf, TAG, type PreviewDefaults } from "./fence.ts";
import { withSettingsAsWritten } from "./remark-info.ts";
import { checkSettingsOf, type CheckSettings, type PageFinding, type PluginSettings } from "./settings.ts";
import { createFileCheck, type File } from "./vfile.ts";

export type { CheckSettings, PageFinding, PluginSettings, PreviewDefaults };

/** As much of an mdast node as the plugin uses, so that its types need no other package. */
interface Node {
  type: string;
  children?: Node[] | undefined;
  position?: { start: { line: number }; end: { line: number } } | undefined;
  data?: unknown;
}

interface Code extends Node {
  lang?: string | null | undefined;
  meta?: string | null | undefined;
  value: string;
}

interface Processor {
  data(): { toMarkdownExtensions?: unknown[] };
}

interface Source {
  path: string | undefined;
  lines: readonly string[];
}

const PREVIEW = "axCheckPreview";

/** The fence that each preview was made of. */
const originals = new WeakMap<Node, Code>();

function infoOf({ lang, meta, position }: Code, { lines }: Source): string {
  const line = position && lines[position.start.line - 1];
  return withSettingsAsWritten(`${lang ?? ""} ${meta ?? ""}`, line ?? "");
}

function wrap(code: Code, defaults: PreviewDefaults, source: Source): Node {
  const place = () => `${source.path ? `${source.path}:` : "line "}${code.position?.start.line ?? "?"}`;
  const preview = previewOf(infoOf(code, source), code.value, defaults, place);
  if (!preview) return code;
  const [lang, meta] = preview.info.split(/ (.*)/s);
  const plain: Code = { ...code, lang, meta };
  // MDX and remark-rehype both make an element of this, with no raw HTML or JSX that could be refused or run.
  const data = { hName: TAG, hProperties: preview.attributes };
  const node = { type: PREVIEW, data, children: [plain], position: code.position };
  originals.set(node, code);
  return node;
}

function wrapAll(parent: Node, defaults: PreviewDefaults, source: Source): void {
  const { children = [] } = parent;
  for (const [index, node] of children.entries()) {
    if (node.type === "code") children[index] = wrap(node as Code, defaults, source);
    else wrapAll(node, defaults, source);
  }
}

function markedFencesIn(node: Node, source: Source): Lines[] {
  if (node.type !== "code") return node.children?.flatMap((child) => markedFencesIn(child, source)) ?? [];
  const { position } = node;
  return position && isMarked(infoOf(node as Code, source)) ? [[position.start.line, position.end.line]] : [];
}

/** remark-cli writes each tree as Markdown, even when it only checks, and fails on a node that it does not know. */
function writePreviewsAsFences(processor: Processor): void {
  const write = (node: Node, parent: Node, state: { handle(...given: unknown[]): string }, info: unknown) =>
    state.handle(originals.get(node), parent, state, info);
  (processor.data().toMarkdownExtensions ??= []).push({ handlers: { [PREVIEW]: write } });
}

/** Wraps each fence that is marked `ax-check` in an `<ax-check-preview>`. With `check`, checks the rest of the page. */
export function remarkAxCheck(this: unknown, settings?: PluginSettings | null) {
  const checkSettings = checkSettingsOf(settings ?? {});
  const check = checkSettings && createFileCheck(checkSettings);
  // oxlint-disable-next-line no-this-in-exported-function -- unified passes itself so, though a wrapper may not
  const processor = this as Processor | undefined;
  if (check && processor?.data) writePreviewsAsFences(processor);

  return (tree: { type: string }, file?: { path?: string | undefined }): void => {
    const source = { path: file?.path, lines: String(file ?? "").split(/\r\n?|\n/) };
    check?.(file as File | undefined, markedFencesIn(tree, source));
    wrapAll(tree, settings ?? {}, source);
  };
}

export default remarkAxCheck;
