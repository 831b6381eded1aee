import type { Config, Setting } from "../core/types.ts";
import { blamingUser } from "../project/errors.ts";
import { host } from "../project/host.ts";
import { locateProject } from "../project/load.ts";
import { configFiles } from "../project/settings.ts";
import { type ExitCode, failOnFlag } from "./exit-code.ts";
import type { Invocation } from "./invocation.ts";
import { loadOptions } from "./load-options.ts";
import { sanitizedJsonText } from "./output.ts";
import { table } from "./table.ts";
import { oneLine, stdout } from "./terminal.ts";

/** The value is last, since it may be long. */
function row({ key, name, value, from = "default" }: Setting): string[] {
  return [name === undefined ? key : `${key} ${name}`, from, JSON.stringify(value)].map(oneLine);
}

/** The settings in force, and where each comes from. */
export async function printConfig(invocation: Invocation): Promise<ExitCode> {
  const own = await loadOptions(invocation);
  const { only, disable, minConfidence, knownTools, clients } = own;
  const [failOn, baseline] = [failOnFlag(invocation), invocation.value("baseline")];
  const flags: Config = { only, disable, minConfidence, knownTools, clients, failOn, baseline };
  const files = [
    ...configFiles(locateProject(own).site, own.config),
    { path: "flags", content: JSON.stringify(flags) },
  ];
  const { config, settings } = blamingUser(undefined, () => host.mergeConfigs(files));
  const text = table([["Setting", "From", "Value"], ...settings.map(row)]);
  stdout.write(invocation.format === "json" ? `${sanitizedJsonText({ version: 1, config, settings })}\n` : text);
  return 0;
}
