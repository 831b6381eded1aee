// What a marked fence asks for, whichever parser found it.

import type { SurfaceFile } from "../core/engine.ts";
import type { Options } from "../core/types.ts";
import { settingMeantBy } from "../widget/misspelling.ts";
import type { Catalogue } from "../widget/request.ts";
import { partsOf, wordsOf } from "./words.ts";

export const TAG = "ax-check-preview";

/** The settings of every preview. A fence's own replace them, one by one. */
export interface PreviewDefaults {
  path?: string | undefined;
  editable?: boolean | undefined;
  catalogue?: Catalogue | undefined;
  options?: Options | undefined;
  files?: readonly (SurfaceFile & { content: string })[] | undefined;
}

export interface Preview {
  attributes: Record<string, string>;
  /** The rest of the fence's first line, for the site's own highlighter. */
  info: string;
}

const MARKER = "ax-check";
const JSON_SETTINGS = ["catalogue", "options", "files"] as const;
export const SETTINGS: readonly string[] = ["path", "editable", ...JSON_SETTINGS];

/** Whether a fence with this first line asks for a preview. */
export function isMarked(info: string): boolean {
  return wordsOf(info).includes(MARKER);
}

export function isSetting(word: string): boolean {
  return SETTINGS.includes(partsOf(word)[0]);
}

/** The path tells ax-check how to read a snippet, so code must not pass for prose. */
function pathFor(language: string): string {
  if (["", "md", "markdown", "text", "txt"].includes(language)) return "README.md";
  return ["json", "jsonc", "yaml", "yml"].includes(language) ? `tools.${language}` : `example.${language}`;
}

function attributesOf(defaults: PreviewDefaults): Record<string, string> {
  const attributes: Record<string, string> = {};
  if (defaults.path) attributes.path = defaults.path;
  if (defaults.editable) attributes.editable = "";
  for (const name of JSON_SETTINGS) if (defaults[name]) attributes[name] = JSON.stringify(defaults[name]);
  return attributes;
}

/** A word that is not ax-check's is another tool's, unless it is nearly one of ax-check's. */
function misspellingOf(name: string, value: string): string | undefined {
  // remark-code-import has `file=./a.js`.
  if (name === "file" && !/^\s*[[{]/.test(value)) return undefined;
  // Only `editable` stands alone, so `patch` or `math` is no `path`.
  const meant = settingMeantBy(name, value ? SETTINGS : ["editable"]);
  return meant && `is not a setting. Did you mean \`${meant}\`?`;
}

/** What is wrong with a word of the first line, if anything. */
function faultOf(name: string, value: string): string | undefined {
  if (!SETTINGS.includes(name)) return misspellingOf(name, value);
  if (name === "path") return value ? undefined : "needs a value, as in path=AGENTS.md";
  if (name === "editable") return ["", "true", "false"].includes(value) ? undefined : "must be true or false";
  try {
    JSON.parse(value);
    return undefined;
  } catch {
    return "must be JSON in single quotes";
  }
}

/**
 * The preview for a fence whose first line, `info`, has the marker. A wrong setting throws, so that the site's build
 * stops and no reader meets it. Only then is `place` asked where the fence is.
 */
export function previewOf(
  info: string,
  code: string,
  defaults: PreviewDefaults,
  place: () => string,
): Preview | undefined {
  if (!isMarked(info)) return undefined;
  const words = wordsOf(info);
  const language = words[0] === MARKER ? "" : (/^[\w+#-]*/.exec(words[0] ?? "")?.[0].toLowerCase() ?? "");

  // An attribute keeps the text exact, whatever the highlighter makes of the fence.
  const attributes: Record<string, string> = { path: pathFor(language), ...attributesOf(defaults), value: code };
  const others = language ? [] : ["text"];
  for (const word of words.filter((each) => each !== MARKER)) {
    const [name, value] = partsOf(word);
    const fault = faultOf(name, value);
    if (fault) throw new TypeError(`ax-check: in the fence at ${place()}, \`${name}\` ${fault}`);
    if (!SETTINGS.includes(name)) others.push(word);
    else if (name !== "editable") attributes[name] = value;
    else if (value === "false") delete attributes.editable;
    else attributes.editable = "";
  }
  return { attributes, info: others.join(" ") };
}
