import { badSkill, folder, goodSkill } from "./cli.mjs";

export const MARKUP = '<img src=x onerror="alert(1)">';

const under = (name, files) =>
  Object.fromEntries(
    Object.entries({ ".git/HEAD": "ref: refs/heads/main\n", ...files }).map(([path, content]) => [
      `${name}/${path}`,
      content,
    ]),
  );

/** A folder of repositories: a clean one, two with findings, an empty one, and one whose config is broken. */
export const organisation = () =>
  folder({
    ...under("clean", { "CLAUDE.md": "Be brief.\n", ".claude/skills/post/SKILL.md": goodSkill("post") }),
    ...under("team/faulty", { "skills/a/SKILL.md": badSkill("a"), "skills/b/SKILL.md": badSkill("b") }),
    ...under("a&b", {
      "AGENTS.md": `Show ${MARKUP} here.\n`,
      "ax-check.config.json": {
        houseRules: [{ id: "no-img", files: "*.md", forbid: MARKUP, message: "</p><script>" }],
      },
    }),
    ...under("empty", {}),
    ...under("broken", { "ax-check.config.json": { extends: "./gone.json" } }),
  });
