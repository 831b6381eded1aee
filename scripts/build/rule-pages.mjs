import { readdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { root } from "../setup/shell.mjs";
import { writeAtomically } from "./write.mjs";

export const RULE_PAGES = "docs/rules";

/**
 * The language server links each finding to `rules/ID.md` beside its own script.
 * @param {string} scriptFolder
 */
export function copyRulePages(scriptFolder) {
  const copies = join(scriptFolder, "rules");
  rmSync(copies, { recursive: true, force: true });
  for (const name of readdirSync(join(root, RULE_PAGES))) {
    writeAtomically(join(copies, name), readFileSync(join(root, RULE_PAGES, name)));
  }
}
