import type { Outcome } from "./run.ts";
import type { Answer, Registry } from "./registry.ts";

const NAME = /^[a-z0-9](?:[\w.-]*[a-z0-9])?$/i;
/** `pip index` reads no settings of `pip install`, where people often keep their index. */
const INSTALL_SETTING = /^install\.(index-url|extra-index-url|find-links|trusted-host)='(.*)'\r?$/gm;
const FLAGS = ["-vv", "--pre", "--ignore-requires-python", "--retries=0", "--no-input", "--no-cache-dir", "--no-color"];
const ENV = { PIP_DISABLE_PIP_VERSION_CHECK: "1", PIP_QUIET: "0" };

/** pip ends with "No matching distribution" for a 404, a 401 and a dead network alike. Only its log tells them apart. */
function answerFrom({ code, stdout }: Outcome): Answer {
  const isForAnotherPlatform = /Skipping link: none of the wheel's tags/.test(stdout);
  if (code === 0 || isForAnotherPlatform) return "published";
  const asked = Number(/^(\d+) location\(s\) to search/m.exec(stdout)?.[1] ?? 0);
  const notFound = stdout.match(/^Could not fetch URL \S+ 404 Client Error/gm)?.length ?? 0;
  return asked > 0 && notFound === asked ? "unpublished" : "unsure";
}

function installSettings(configList: string): Record<string, string> {
  const settings = [...configList.matchAll(INSTALL_SETTING)].map(([, key = "", value = ""]): [string, string] => [
    `PIP_${key.toUpperCase().replaceAll("-", "_")}`,
    value.replaceAll("\\n", " ").trim(),
  ]);
  return Object.fromEntries(settings.filter(([name]) => process.env[name] === undefined));
}

export const pip: Registry = {
  accepts: (name) => name.length <= 214 && NAME.test(name),

  async connect({ programs, scratch, timeoutMs }) {
    const direct = programs.find("pip", "pip3");
    const program = direct ?? programs.find("python3", "python", "py");
    if (!program) return undefined;
    // Never in the project: `python -m pip` would run its pip.py, and version managers would obey its files.
    const run = (args: string[], env?: Record<string, string>): Promise<Outcome | undefined> =>
      programs.run(program, direct ? args : ["-m", "pip", ...args], {
        cwd: scratch,
        env: { ...ENV, ...env },
        timeoutMs,
      });

    const config = await run(["config", "list"]);
    if (config?.code !== 0) return undefined;
    const settings = installSettings(config.stdout);
    return async (name) => {
      // `index` reads the list of files alone. `download` and `install --dry-run` may run a package's setup.py.
      const outcome = await run(["index", "versions", ...FLAGS, "--", name], settings);
      return outcome ? answerFrom(outcome) : "timed-out";
    };
  },
};
