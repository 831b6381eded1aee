import { connectionsOf } from "../../project/catalogues.ts";
import { UserError } from "../../project/errors.ts";
import { locateProject } from "../../project/load.ts";
import { resolveRules } from "../../project/rule-selection.ts";
import { resolveTarget } from "../../project/targets.ts";
import { serve } from "../../serve/serve.ts";
import type { ExitCode } from "../exit-code.ts";
import type { Invocation } from "../invocation.ts";
import { flagOptions } from "../load-options.ts";

export async function run(invocation: Invocation): Promise<ExitCode> {
  const { catalogues = [], config, baseline, ...options } = flagOptions(invocation);
  const folders = invocation.operands.length > 0 ? invocation.operands : ["."];
  const { site, root } = locateProject({ paths: folders.slice(0, 1) });
  const roots = folders.map((typed) => {
    const { folder } = resolveTarget(site.disk, site.cwd, typed);
    if (!folder) throw new UserError(`${typed} is not a folder; serve takes the folders that it may read`);
    return folder;
  });

  // Wrong flags are reported now, to the person who typed them, and not to an agent on every call.
  resolveRules([...(options.only ?? []), ...(options.disable ?? [])]);
  const { disk } = locateProject({ paths: [], confineTo: roots }).site;
  const pin = (typed: string) => resolveTarget(disk, site.cwd, typed).location;
  const stored = catalogues.flatMap((catalogue): typeof catalogues => {
    if ("tools" in catalogue) return [{ ...catalogue, tools: pin(catalogue.tools) }];
    return "source" in catalogue ? [{ ...catalogue, source: pin(catalogue.source) }] : [];
  });
  // --server is looked up once, so that neither a call's path nor a later edit can choose what is started.
  const live = await connectionsOf(site, root, catalogues, options.login);

  await serve({
    roots,
    project: {
      ...options,
      catalogues: [...stored, ...live],
      config: typeof config === "string" ? pin(config) : config,
      baseline: typeof baseline === "string" ? pin(baseline) : baseline,
    },
  });
  return 0;
}
