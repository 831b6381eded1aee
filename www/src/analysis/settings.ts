// The settings as they apply: the user's, or else the config file's, or else the defaults.

import { computed } from "@preact/signals";
import type { RuleInfo } from "ax-check";
import { DEFAULT_THRESHOLD, isOnByDefault } from "../workspace/model.ts";
import { workspace } from "../workspace/store.ts";
import { analysis } from "./results.ts";

const own = computed(() => workspace.value.settings);
const configured = computed(() => analysis.value?.configured);

export const duplicateThreshold = computed(
  () => own.value.duplicateThreshold ?? configured.value?.duplicateThreshold ?? DEFAULT_THRESHOLD,
);
export const showsLowConfidence = computed(() => own.value.lowConfidence ?? configured.value?.minConfidence === "low");

export function isOn(rule: RuleInfo): boolean {
  return own.value.rules[rule.id] ?? configured.value?.rulesOn.includes(rule.id) ?? isOnByDefault(rule);
}
