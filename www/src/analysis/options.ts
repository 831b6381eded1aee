import type { Options, RuleInfo, SurfaceFile } from "ax-check";
import type { Settings, Workspace } from "../workspace/model.ts";

/** The core runs governance rules only when they are named. */
export function isOnByDefault(rule: RuleInfo): boolean {
  return rule.family !== "AXC-V";
}

export function isOn(rule: RuleInfo, settings: Settings): boolean {
  return settings.rules[rule.id] ?? isOnByDefault(rule);
}

export function toFiles({ files }: Workspace): SurfaceFile[] {
  return files.map(({ path, content, role }) => ({ path, content, ...(role && { role }) }));
}

/** Goes by the core's own rules, so a link that switches a rule which no longer exists still opens. */
export function toOptions({ files, tree, settings }: Workspace, rules: readonly RuleInfo[]): Options {
  const needsNaming = rules.some((rule) => isOn(rule, settings) && !isOnByDefault(rule));
  return {
    servers: files.flatMap(({ path, server }) => (server ? { ...server, path } : [])),
    ...(tree && { tree: { paths: [...new Set([...tree, ...files.map((file) => file.path)])] } }),
    ...(needsNaming && { only: [...new Set(rules.map((rule) => rule.family))] }),
    disable: rules.filter((rule) => !isOn(rule, settings) && (needsNaming || isOnByDefault(rule))).map(({ id }) => id),
    duplicateThreshold: settings.duplicateThreshold,
    minConfidence: settings.lowConfidence ? "low" : "high",
  };
}
