import { Fault, insertLines } from "../edit/text.ts";
import type { Part } from "../parts.ts";
import { stagedCommand } from "./staged-command.ts";

/** The comments at the top, and the line with which husky before version 9 starts itself. */
const PREAMBLE = /^(?:(?:#.*|(?:\.|source) .*|[ \t]*)\r?\n)*/;

const LEAVES = /(?:^|[;&|({]|\b(?:then|else|do))\s*(?:exit|exec|cd)\b/m;

export const husky: Part = {
  name: "husky",
  needsInstall: true,
  isExecutable: true,
  fits: ({ files }) => files.has(".husky"),
  path: () => ".husky/pre-commit",
  edit(text, setting) {
    if (setting.runsAxCheck(text)) return text;
    if (/^#!(?!.*\b(?:ba|da|z|k)?sh\b)/.test(text))
      throw new Fault(text, 0, "not a shell script; add ax-check by hand");
    // Last is best, after whatever formats the staged files, unless the script may end early or change folder.
    const offset = LEAVES.test(text) ? (PREAMBLE.exec(text)?.[0].length ?? 0) : text.length;
    return insertLines(text, offset, stagedCommand(setting));
  },
};
