import { stringsIn, valueAt } from "../edit/addition.ts";
import { addToYaml, readYaml } from "../edit/yaml.ts";
import type { Part } from "../parts.ts";
import type { Setting } from "../setting.ts";

const PATH = ".pre-commit-config.yaml";

function hookFor({ installation }: Setting): object {
  const { command, language, dependency } = installation.preCommit;
  return {
    id: "ax-check",
    name: "ax-check",
    entry: `${command} --staged`,
    language,
    ...(dependency && { additional_dependencies: [dependency] }),
    // A commit that only deletes files would otherwise be skipped.
    always_run: true,
    pass_filenames: false,
    stages: ["pre-commit"],
  };
}

export const preCommit: Part = {
  name: "pre-commit",
  nextStep: "If pre-commit is not active in this clone yet, run: pre-commit install",
  fits: ({ files }) => files.has(PATH),
  path: () => PATH,
  edit(text, setting) {
    if (setting.runsAxCheck(stringsIn(valueAt(readYaml(text), "repos")))) return text;
    return addToYaml(text, { keys: ["repos"], item: { repo: "local", hooks: [hookFor(setting)] } });
  },
};
