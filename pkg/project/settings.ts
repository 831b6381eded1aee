import { join, relative } from "node:path";
import type { Baseline, Config, FailOn, HouseRule, Options } from "../core/types.ts";
import { readBaseline } from "./baseline.ts";
import { type ConfigFile, readChain } from "./config-chain.ts";
import type { Disk } from "./disk.ts";
import { blamingUser, UserError } from "./errors.ts";
import { host } from "./host.ts";
import type { LoadOptions } from "./options.ts";
import { CONFIG_FILE } from "./root.ts";
import { selectRules } from "./rule-selection.ts";
import { locate } from "./locate.ts";

/** Where a run stands. */
export interface Site {
  disk: Disk;
  cwd: string;
  root: string;
}

/** Of the files that were read. */
export interface SettingLocations {
  config?: string;
  /** The files that the config extends. */
  extended?: string[];
  baseline?: string;
}

export const listed = ({ config, extended = [], baseline }: SettingLocations): string[] =>
  [config ?? [], extended, baseline ?? []].flat();

interface Settings {
  options: Options;
  failOn: FailOn | undefined;
  locations: SettingLocations;
}

/** The weakest first. */
export function configFiles({ disk, cwd, root }: Site, choice: LoadOptions["config"]): ConfigFile[] {
  const location = choice ? locate(disk.system, cwd, choice) : join(root, CONFIG_FILE);
  if (choice === false || (!choice && !disk.has(location))) return [];
  return readChain(disk, cwd, { location, path: choice || relative(cwd, location) });
}

export function readConfig(site: Site, choice: LoadOptions["config"]): { config: Config; locations: SettingLocations } {
  const files = configFiles(site, choice);
  if (files.length === 0) return { config: {}, locations: {} };
  const locations = { config: files.at(-1)?.location, extended: files.slice(0, -1).map((file) => file.location) };
  return { config: blamingUser(undefined, () => host.mergeConfigs(files)).config, locations };
}

function chooseBaseline(
  site: Site,
  { baseline: choice, staged: isStaged }: LoadOptions,
  config: Config,
): { baseline?: Baseline; location?: string } {
  const read = (location: string, shown: string) => ({ baseline: readBaseline(site.disk, location, shown), location });
  if (typeof choice === "string") return read(locate(site.disk.system, site.cwd, choice), choice);
  if (choice !== undefined || !config.baseline) return { baseline: choice || undefined };
  const location = locate(site.disk.system, site.root, config.baseline);
  const shown = relative(site.cwd, location);
  if (isStaged && !site.disk.has(location)) {
    throw new UserError(`the config file names the baseline ${shown}, which is not staged; \`git add\` it`);
  }
  return read(location, shown);
}

function joined<T>(configured: readonly T[] | undefined, own: readonly T[] | undefined): T[] {
  return [...(configured ?? []), ...(own ?? [])];
}

/** The config file with the caller's options over it. Single values replace its own, and most lists add to them. */
export function loadSettings(site: Site, own: LoadOptions): Settings {
  const { config, locations } = readConfig(site, own.config);
  const { baseline, location: baselineLocation } = chooseBaseline(site, own, config);
  const onlyAddsClients = own.clients?.every((client) => client.startsWith("+")) ?? true;
  const clients = joined(onlyAddsClients ? config.clients : [], own.clients);
  const isKept = ({ id }: HouseRule) => !own.houseRules?.some((rule) => rule.id === id);
  const houseRules = joined(config.houseRules?.filter(isKept), own.houseRules);
  const options: Options = {
    ...selectRules({ only: own.only, disable: own.disable, houseRules }, config, own.families),
    houseRules,
    severity: { ...config.severity, ...own.severity },
    minConfidence: own.minConfidence ?? config.minConfidence,
    duplicateThreshold: own.duplicateThreshold ?? config.duplicateThreshold,
    knownTools: joined(config.knownTools, own.knownTools),
    serverScopes: { ...config.servers, ...own.serverScopes },
    clients: clients.length > 0 ? clients : undefined,
    ignore: joined(config.ignore, own.ignore),
    overrides: joined(config.overrides, own.overrides),
    baseline,
    packages: own.packages,
    code: own.code,
    history: typeof own.history === "boolean" ? undefined : own.history,
    impact: own.impact,
  };
  return { options, failOn: config.failOn ?? undefined, locations: { ...locations, baseline: baselineLocation } };
}
