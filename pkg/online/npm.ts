import { member, tryParse } from "../mcp/json.ts";
import type { Registry } from "./registry.ts";

const NAME = /^(?:@[a-z0-9][\w.-]*\/[\w][\w.-]*|[a-z0-9][\w.-]*)$/i;
/** npm would open these as files. */
const ARCHIVE = /\.(?:tgz|tar|tar\.gz)$/i;

export const npm: Registry = {
  accepts: (name) => name.length <= 214 && NAME.test(name) && !ARCHIVE.test(name),

  async connect({ programs, cwd, scratch, timeoutMs }) {
    const program = programs.find("npm");
    if (!program) return undefined;
    // An empty cache gives no stale answer, and keeps a project's .npmrc from choosing where files are written.
    const flags = ["--json", "--loglevel=error", "--fetch-retries=0", "--no-update-notifier", "--ignore-scripts"];
    flags.push(`--cache=${scratch}`, `--logs-dir=${scratch}`);
    return async (name) => {
      // In the project, because its .npmrc may name the registry of a private scope.
      const outcome = await programs.run(program, ["view", ...flags, "--", name, "name"], { cwd, timeoutMs });
      if (!outcome) return "timed-out";
      if (outcome.code === 0) return "published";
      return member(tryParse(outcome.stdout), "error", "code") === "E404" ? "unpublished" : "unsure";
    };
  },
};
