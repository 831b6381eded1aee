// remark decodes the escapes and entities of a fence's first line, and so breaks JSON. The page's text still has them.

import { isSetting } from "./fence.ts";
import { wordsOf } from "./words.ts";

const ENTITY_ESCAPE_OR_SIGN = /(&#?\w+;)|\\([!-/:-@[-`{-~])|[!-/:-@[-`{-~]/g;

/** Matches what remark makes of a word. An entity stays if it is unknown, and is otherwise a character or two. */
function decodedForm(word: string): RegExp {
  const pattern = word.replace(ENTITY_ESCAPE_OR_SIGN, (sign, entity?: string, escaped?: string) =>
    entity ? `(?:${entity}|[^]{1,2}?)` : `\\${escaped ?? sign}`,
  );
  return new RegExp(`(?<!\\S)${pattern}(?!\\S)`);
}

/** `info` with ax-check's settings as `line` has them. The rest stays, as an earlier plugin may have changed it. */
export function withSettingsAsWritten(info: string, line: string): string {
  return wordsOf(line)
    .filter(isSetting)
    .reduce((restored, word) => restored.replace(decodedForm(word), () => word), info);
}
