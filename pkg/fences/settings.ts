// What a site passes to either plugin.

import type { FailOn, Finding } from "../core/types.ts";
import { type PreviewDefaults, SETTINGS } from "./fence.ts";

export interface PageFinding extends Finding {
  /** By `failOn`, it should stop the build. */
  fatal: boolean;
}

/** `catalogue`, `options` and `files` default to those of the previews. */
export interface CheckSettings extends Pick<PreviewDefaults, "catalogue" | "options" | "files"> {
  /** The lowest level that stops the build. Default "error". */
  failOn?: FailOn | undefined;
  /** Is given the findings of each page that has some. The plugin then neither prints nor throws them. */
  report?: ((findings: PageFinding[]) => void) | undefined;
}

export interface PluginSettings extends PreviewDefaults {
  /** Also check each page's own Markdown, while the site is built. */
  check?: boolean | CheckSettings | undefined;
}

const PLUGIN_KEYS: readonly string[] = [...SETTINGS, "check"];
const CHECK_KEYS: readonly string[] = ["catalogue", "options", "files", "failOn", "report"];
const FAIL_ON: readonly unknown[] = [undefined, "error", "warning", "info", "never"];

function unknownKeyFault(owner: string, settings: object, keys: readonly string[]): string | undefined {
  const unknown = Object.keys(settings).find((key) => !keys.includes(key));
  return unknown === undefined ? undefined : `${owner} has no setting \`${unknown}\`; it takes ${keys.join(", ")}`;
}

/** What is wrong with the setting `check`, if anything. The core judges what is passed on to it. */
function faultOf(check: CheckSettings): string | undefined {
  if (typeof check !== "object" || Array.isArray(check)) return "`check` must be true, false or an object";
  const unknownKey = unknownKeyFault("`check`", check, CHECK_KEYS);
  if (unknownKey) return unknownKey;
  if (!FAIL_ON.includes(check.failOn)) return '`check.failOn` must be "error", "warning", "info" or "never"';
  if (check.report !== undefined && typeof check.report !== "function") return "`check.report` must be a function";
  return undefined;
}

function assertKnownSettings(plugin: PluginSettings): void {
  const fault = unknownKeyFault("the plugin", plugin, PLUGIN_KEYS);
  if (fault) throw new TypeError(`ax-check: ${fault}`);
}

/**
 * None if pages are not to be checked. It throws for a wrong setting of the plugin, too.
 * @internal
 */
export function checkSettingsOf(plugin: PluginSettings): CheckSettings | undefined {
  assertKnownSettings(plugin);
  if (plugin.check == null || plugin.check === false) return undefined;
  const own = plugin.check === true ? {} : plugin.check;
  const fault = faultOf(own);
  if (fault) throw new TypeError(`ax-check: ${fault}`);
  const { catalogue = plugin.catalogue, options = plugin.options, files = plugin.files } = own;
  return { ...own, catalogue, options, files };
}
