import type { Part } from "../parts.ts";
import type { Setting } from "../setting.ts";
import { ActionPins, type Pin, workflowPaths } from "./action-pins.ts";

const CHECKOUT = "actions/checkout";
const SETUP_NODE = "actions/setup-node";
const OWN_PIN: Pin = { ref: "v5", comment: "" };

const uses = (action: string, { ref, comment }: Pin = OWN_PIN) => `uses: ${action}@${ref}${comment}`;

/** GitHub's runners have a Node, so the action is left out where it would be the only one that is not pinned. */
function nodeStep(pins: ActionPins): string {
  const pin = pins.of(SETUP_NODE);
  if (!pin && pins.areCommits) return "";
  // Before v5 it caches nothing by itself, and warns of the input.
  const isOld = pin && /(?:^|[\s#@=])v[1-4]\b/.test(pin.ref + pin.comment);
  return `
      - ${uses(SETUP_NODE, pin)}
        with:
          node-version: 24${isOld ? "" : "\n          package-manager-cache: false"}`;
}

function workflowText({ files, installation }: Setting): string {
  const { runtime, install, command } = installation.ci;
  const pins = new ActionPins(files);
  const check = `${command} --since "origin/$GITHUB_BASE_REF"`;
  return `name: ax-check

on: pull_request

permissions:
  contents: read

jobs:
  ax-check:
    runs-on: ubuntu-latest
    timeout-minutes: 15
    steps:
      - ${uses(CHECKOUT, pins.of(CHECKOUT))}
        with:
          fetch-depth: 0 # --since needs the merge base.
          persist-credentials: false${runtime === "node" ? nodeStep(pins) : ""}
      - run: ${install}
      - name: Write the job summary
        run: ${check} --format markdown --fail-on never >> "$GITHUB_STEP_SUMMARY"
      - name: Add what changed in the tools
        run: ${command} tools --since "origin/$GITHUB_BASE_REF" --format markdown >> "$GITHUB_STEP_SUMMARY"
      - name: Check what this pull request changes
        run: ${check} --format github
`;
}

export const workflow: Part = {
  name: "workflow",
  fits: ({ files, hasGitHubRemote }) => hasGitHubRemote || files.has(".github"),
  path: () => ".github/workflows/ax-check.yml",
  elsewhere: (setting) => workflowPaths(setting.files).find((path) => setting.runsAxCheck(setting.files.peek(path))),
  edit(text, setting) {
    if (text.trim()) throw new Error("it is there already, and does not run ax-check; rename it and run init again");
    return workflowText(setting);
  },
  advice({ files }) {
    const pins = new ActionPins(files);
    if (!pins.areCommits || pins.of(CHECKOUT)) return undefined;
    return `Your workflows pin actions by commit, but none uses ${CHECKOUT}. Put a commit in the place of its ${OWN_PIN.ref}.`;
  },
};
