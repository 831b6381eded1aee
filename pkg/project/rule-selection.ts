import type { Config, Options } from "../core/types.ts";
import { blamingUser, UserError } from "./errors.ts";
import { host } from "./host.ts";

/** The options that say which rules there are. */
export type RuleBook = Pick<Options, "houseRules">;

export function resolveRules(selectors: readonly string[], { houseRules }: RuleBook = {}): string[] {
  return blamingUser(undefined, () => host.resolveRules(selectors, houseRules));
}

/** The rules that were named one by one, and not through their family. */
function rulesNamedSingly(selectors: readonly string[], book: RuleBook): string[] {
  return selectors.map((selector) => resolveRules([selector], book)).flatMap((ids) => (ids.length === 1 ? ids : []));
}

function narrow(
  families: string[],
  own: string[] | undefined,
  configured: string[] | undefined,
  book: RuleBook,
): string[] {
  const selectors = own ?? configured;
  if (!selectors) return families;
  const allowed = new Set(resolveRules(families, book));
  const stray = own?.find((selector) => !resolveRules([selector], book).some((id) => allowed.has(id)));
  if (stray) throw new UserError(`${stray} is not among this command's rules, which are ${families.join(" and ")}`);
  const narrowed = resolveRules(selectors, book).filter((id) => allowed.has(id));
  // Asking for a family wins over a config file that leaves all of it out.
  return narrowed.length > 0 ? narrowed : families;
}

/** Which rules run. `only` replaces the config file's and `disable` adds to it. */
export function selectRules(own: Options, config: Config, families?: string[]): Pick<Options, "only" | "disable"> {
  const ownOnly = own.only?.length ? own.only : undefined;
  const configuredOnly = config.only?.length ? config.only : undefined;
  const only = families ? narrow(families, ownOnly, configuredOnly, own) : (ownOnly ?? configuredOnly);

  // A rule that is asked for by name runs even if the config file switches it off.
  const asked = rulesNamedSingly(ownOnly ?? [], own);
  const configured = config.disable ? resolveRules(config.disable, own).filter((id) => !asked.includes(id)) : [];
  return { only, disable: [...configured, ...(own.disable ? resolveRules(own.disable, own) : [])] };
}
