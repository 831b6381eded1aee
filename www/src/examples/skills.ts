import { createWorkspace } from "../workspace/model.ts";

const releaseNotes = `---
name: write-release-notes
description: Drafts release notes from merged pull requests. Use when the user prepares a release.
allowed_tools: Read, Grep
---

# Release notes

1. List what was merged since the last tag.
2. Group it as [the template](references/template.md) does.
3. Check the wording with \`npm run lint:notes\`.
`;

const triage = `---
name: triage
description: Sorts new bug reports. Use when: a report has no labels yet.
---

# Triage

Reproduce the report, then label it by area and by how many users it affects.
`;

const agents = `# Working here

- Run \`npm run test\` before you commit.
- Dates are parsed in \`src/utils/dates.ts\`.
`;

const manifest = `{
  "name": "almanac",
  "private": true,
  "scripts": {
    "test": "node --test",
    "lint:docs": "node scripts/lint-docs.js"
  }
}
`;

export const skills = createWorkspace(
  "Skills",
  [
    { path: ".claude/skills/release-notes/SKILL.md", content: releaseNotes },
    { path: ".claude/skills/triage/SKILL.md", content: triage },
    { path: "AGENTS.md", content: agents },
    { path: "package.json", content: manifest },
  ],
  [".claude/skills/release-notes/template.md", "scripts/lint-docs.js", "src/index.ts", "src/time/dates.ts"],
);
