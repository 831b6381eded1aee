import type { RuleInfo } from "ax-check";

const FAMILY_TITLES: Record<string, string> = {
  "AXC-D": "Descriptions",
  "AXC-S": "Structure",
  "AXC-F": "Drift",
  "AXC-G": "Granularity",
  "AXC-H": "House rules",
  "AXC-V": "Governance",
};

export const familyTitle = (family: string): string => FAMILY_TITLES[family] ?? family;

const wordsOf = (text: string): string[] => text.toLowerCase().match(/[^\s-]+/g) ?? [];

/** A family's id or title gives that family. Otherwise every word must occur, in any order, and a hyphen is a space. */
export function searchRules(rules: readonly RuleInfo[], query: string): RuleInfo[] {
  const words = wordsOf(query);
  const isQuery = (text: string) => wordsOf(text).join() === words.join();
  const named = Object.entries(FAMILY_TITLES).find((names) => names.some(isQuery))?.[0];
  if (named) return rules.filter(({ family }) => family === named);

  const holding = (textOf: (rule: RuleInfo) => string) =>
    rules.filter((rule) => words.every((word) => textOf(rule).toLowerCase().includes(word)));
  const titled = holding(({ id, name, summary, family }) => `${id} ${name} ${summary} ${familyTitle(family)}`);
  return titled.length > 0
    ? titled
    : holding(({ name, summary, why, limits }) => `${name} ${summary} ${why} ${limits}`);
}

/** By its id, with or without `AXC-`, or by its name. A house rule's id is free, so an exact id comes first. */
export function ruleCalled(rules: readonly RuleInfo[], text: string): RuleInfo | undefined {
  // A link that is copied from a sentence may bring the full stop along.
  const wanted = (/^AXC-\w+/i.exec(text)?.[0] ?? text).toLowerCase();
  return (
    rules.find(({ id }) => id === text) ??
    rules.find(({ id, name }) => [id, id.replace(/^AXC-/, ""), name].some((one) => one.toLowerCase() === wanted))
  );
}
