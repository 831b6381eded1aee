import type { Options, RuleInfo } from "../../../pkg/core/types.ts";
import { library } from "../../../pkg/project/host.ts";
import type { LoadOptions } from "../../../pkg/project/options.ts";
import { resolveRules } from "../../../pkg/project/rule-selection.ts";
import { isOnByDefault, type Settings } from "../workspace/model.ts";

let builtIn: RuleInfo[] | undefined;

/** Every edit asks, and most projects have no house rule. */
export const rules = ({ houseRules }: Options = {}): RuleInfo[] =>
  houseRules?.length ? library.rules({ houseRules }) : (builtIn ??= library.rules());

/** They win over the config file, as flags do. */
export function toOwnOptions({ duplicateThreshold, lowConfidence, knownTools }: Settings): LoadOptions {
  const minConfidence = lowConfidence === undefined ? undefined : lowConfidence ? "low" : "high";
  return { duplicateThreshold, minConfidence, knownTools };
}

/** The ids of the rules that run with these options. */
export function rulesOn(options: Options): string[] {
  const { only, disable = [] } = options;
  const chosen = only
    ? resolveRules(only, options)
    : rules(options).flatMap((rule) => (isOnByDefault(rule) ? rule.id : []));
  return chosen.filter((id) => !disable.includes(id));
}

/** Goes by the core's own rules, so a link that switches a rule which no longer exists still opens. */
export function withSwitches(options: Options, switches: Settings["rules"]): Options {
  if (Object.keys(switches).length === 0) return options;
  const [known, configured] = [rules(options), rulesOn(options)];
  const isOn = ({ id }: RuleInfo) => switches[id] ?? configured.includes(id);
  const needsNaming = known.some((rule) => isOn(rule) && !isOnByDefault(rule));
  return {
    ...options,
    only: needsNaming ? [...new Set(known.map((rule) => rule.family))] : undefined,
    disable: known.flatMap((rule) => (!isOn(rule) && (needsNaming || isOnByDefault(rule)) ? rule.id : [])),
  };
}
