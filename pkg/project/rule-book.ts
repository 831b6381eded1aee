import { locateProject } from "./load.ts";
import type { LoadOptions } from "./options.ts";
import type { RuleBook } from "./rule-selection.ts";
import { readConfig } from "./settings.ts";

/** The project's house rules. The config is read only if needed, so that a broken one leaves the built-in rules explained. */
export function ruleBookFor(selectors: readonly string[], own: LoadOptions): RuleBook {
  const areBuiltIn = selectors.length > 0 && selectors.every((selector) => /^AXC-[^H]/i.test(selector));
  return areBuiltIn ? {} : readConfig(locateProject(own).site, own.config).config;
}
