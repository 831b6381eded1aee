import { readdirSync, readFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { SetupError } from "../setup/shell.mjs";
import { NOUNS, phrase, rewording, sentence, VERBS } from "./prose.mjs";
import { Random, times } from "./random.mjs";
import { writeFiles } from "./write-files.mjs";

/** @typedef {{ name: string, text: string }} Skill */

/** @param {Random} random */
function section(random) {
  const noun = () => random.pick(NOUNS);
  const call = () => `${random.pick(VERBS)}_${noun()}`;
  /** @param {(index: number) => string} line */
  const lines = (line) => times(random.skewed(3, 9), line).join("\n");
  const block = random.pick([
    () => lines((index) => `${index + 1}. **${noun()}**: ${sentence(random)}`),
    () => lines(() => `- Use \`${call()}\` on ${phrase(random)}`),
    () => `\`\`\`python\n${lines(() => `${noun()} = ${call()}(${noun()}, limit=20)`)}\n\`\`\``,
    () => `| Field | Meaning |\n|---|---|\n${lines(() => `| \`${noun()}\` | ${phrase(random)} |`)}`,
    () => `See [the ${noun()} guide](https://example.com/${noun()}). ${lines(() => sentence(random))}`,
  ]);
  return `## The ${noun()}\n\n${sentence(random)} ${sentence(random)}\n\n${block()}\n`;
}

/**
 * Skills of about 7 KB on average, as published ones are.
 * @param {number} count
 * @returns {Skill[]}
 */
export function generateSkills(count) {
  const random = new Random(20_011);
  return times(count, (index) => {
    const name = `${random.pick(VERBS)}-${random.pick(NOUNS)}-${index}`;
    const description = `${sentence(random)} Use when the user asks about ${phrase(random)}.`;
    const body = times(random.skewed(5, 40), () => section(random)).join("\n");
    return { name, text: `---\nname: ${name}\ndescription: ${description}\n---\n\n# ${name}\n\n${body}` };
  });
}

/**
 * @param {string} folder
 * @returns {Skill[]}
 */
export function readSkills(folder) {
  const paths = readdirSync(folder, { recursive: true, encoding: "utf8" }).filter(
    (path) => basename(path) === "SKILL.md",
  );
  if (paths.length === 0) throw new SetupError(`${folder} holds no SKILL.md`);
  return paths.toSorted().map((path) => {
    const file = join(folder, path);
    return { name: basename(dirname(file)), text: readFileSync(file, "utf8") };
  });
}

/** The key with what opens its value (a quote, or the head of a block), then the value to its last indented line. */
const DESCRIPTION = /^(description:\s*(?:[|>][+-]?\s*|["'])?)(.*(?:\r?\n[ \t]+.*)*)/m;

/**
 * The skills, then copies with names and descriptions of their own.
 * @param {Skill[]} skills
 * @param {number} factor
 * @returns {Skill[]}
 */
export function multiplySkills(skills, factor) {
  const descriptions = skills.map(({ text }) => DESCRIPTION.exec(text)?.[2] ?? "");
  const reword = rewording(descriptions, new Random(40_009));
  const copies = times(factor - 1, (copy) =>
    skills.map((skill) => {
      const name = `${NOUNS[copy]}-${skill.name}`;
      const text = skill.text
        .replace(/^name:.*/m, () => `name: ${name}`)
        .replace(DESCRIPTION, (_, key, value) => `${key}${NOUNS[copy]} ${reword(value)}`);
      return { name, text };
    }),
  );
  return [skills, ...copies].flat();
}

/**
 * @param {string} folder
 * @param {Skill[]} skills
 * @returns {string} the folder, now a project
 */
export function writeSkills(folder, skills) {
  // Under .claude/skills the peer's time grows with the square of the count, which would flatter the ratio.
  const files = skills.map(({ name, text }) => [`skills/${name}/SKILL.md`, text]);
  writeFiles(folder, files);
  return folder;
}
