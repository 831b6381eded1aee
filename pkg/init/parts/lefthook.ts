import { type Addition, stringsIn, valueAt } from "../edit/addition.ts";
import { addToJson, readJson } from "../edit/json.ts";
import { addToYaml, readYaml } from "../edit/yaml.ts";
import type { Part } from "../parts.ts";
import type { Setting } from "../setting.ts";
import { stagedCommand } from "./staged-command.ts";

const PATHS = ["yml", "yaml", "json", "jsonc", "toml"].flatMap((extension) =>
  ["lefthook", ".lefthook", ".config/lefthook"].map((stem) => `${stem}.${extension}`),
);

const existingPath = ({ files }: Setting) => PATHS.find((path) => files.has(path));
const pathOf = (setting: Setting) => existingPath(setting) ?? "lefthook.yml";

export const lefthook: Part = {
  name: "lefthook",
  needsInstall: true,
  nextStep: "If lefthook had no pre-commit hook yet, run: lefthook install",
  fits: (setting) => existingPath(setting) !== undefined,
  path: pathOf,
  edit(text, setting) {
    const path = pathOf(setting);
    const run = stagedCommand(setting);
    if (path.endsWith(".toml")) {
      if (setting.runsAxCheck(text)) return text;
      throw new Error(`init does not edit TOML; add a pre-commit job that runs \`${run}\``);
    }
    const [read, add] = /\.jsonc?$/.test(path) ? [readJson, addToJson] : [readYaml, addToYaml];
    const hook = valueAt(read(text), "pre-commit");
    if (setting.runsAxCheck(stringsIn(hook)) || valueAt(hook, "commands", "ax-check") !== undefined) return text;
    // Every version reads `commands`, and only later ones `jobs`.
    const addition: Addition = valueAt(hook, "jobs")
      ? { keys: ["pre-commit", "jobs"], item: { name: "ax-check", run } }
      : { keys: ["pre-commit", "commands"], entries: { "ax-check": { run } } };
    return add(text, addition);
  },
};
