import { fullEngine, slimEngine } from "#platform";
import { createHostSupport, type HostSupport } from "../core/operations.ts";

const { explainRule, parseConfig, encodingOf, encodeText, needsCatalogue } = createHostSupport(fullEngine);

/** The smaller build answers what every run asks, so that the larger may never be compiled. */
export const host: HostSupport = {
  ...createHostSupport(slimEngine),
  explainRule,
  parseConfig,
  encodingOf,
  encodeText,
  needsCatalogue,
};
