import type { PackageManager } from "../installation.ts";
import type { Part } from "../parts.ts";
import type { Setting } from "../setting.ts";

const INSTALL: Record<PackageManager, string> = {
  npm: "npm ci",
  "npm without a lock file": "npm install",
  pnpm: "corepack enable && pnpm install --frozen-lockfile",
  yarn: "corepack enable && yarn install --immutable",
  "yarn classic": "corepack enable && yarn install --frozen-lockfile",
  bun: "npm install --global bun && bun install --frozen-lockfile",
};

function workflowText({ installation: { manager, command }, pinned }: Setting): string {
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
      - uses: actions/checkout@v5
        with:
          fetch-depth: 0 # --since needs the merge base.
          persist-credentials: false
      - uses: actions/setup-node@v5
        with:
          node-version: 24
          package-manager-cache: false
      - run: ${manager ? INSTALL[manager] : `npm install --global ${pinned}`}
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
  elsewhere: (setting) =>
    setting.files
      .list(".github/workflows")
      .find((path) => /\.ya?ml$/.test(path) && setting.runsAxCheck(setting.files.peek(path))),
  edit(text, setting) {
    if (text.trim()) throw new Error("it is there already, and does not run ax-check; rename it and run init again");
    return workflowText(setting);
  },
};
