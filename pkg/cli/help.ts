import { type Command, COMMANDS } from "./commands.ts";
import { type Flag, FLAG_GROUPS, FLAGS, type FlagName } from "./flags.ts";
import { flagsOf, type Invocation } from "./invocation.ts";
import { table } from "./table.ts";

const INTRODUCTION = `Checks that what AI agents read about a project is true and usable:
its MCP tools, skills, instruction files and manifests.`;

const EXIT_CODES = [
  ["0", "Nothing at or above --fail-on"],
  ["1", "Findings at or above it; for audit, also the verdict NOT READY"],
  ["2", "Bad usage, a missing path, a server that fails, nothing to read,"],
  ["", "or a rule named in --only that could not run"],
];

const FLAG_COLUMN = 28;

function flagLine(name: FlagName, { formats, ownFlags }: Command): string {
  const { short, value, help }: Flag = { ...FLAGS[name], ...ownFlags?.[name] };
  const spelling = `${short ? `-${short}, ` : "    "}--${name} ${value ?? ""}`;
  const choices = name === "format" ? ` ${formats[0]} (default), ${formats.slice(1).join(", ")}` : "";
  return `  ${spelling.padEnd(FLAG_COLUMN)}${help}${choices}\n`;
}

export function helpText({ commandName, command }: Invocation): string {
  const sections = [
    `${commandName ? `${command.summary}.` : INTRODUCTION}\n`,
    `Usage: ax-check ${[commandName ?? "[COMMAND]", command.operands, "[FLAGS]"].filter(Boolean).join(" ")}\n`,
  ];
  if (command.flags.includes("stdin-path"))
    sections.push("PATH is a file or a folder (default .), or - for standard input.\n");
  if (!commandName) {
    const rows = Object.entries(COMMANDS).map(([name, { summary }]) => [name, summary]);
    sections.push(`Commands:\n${table(rows, "  ")}`);
  }
  const taken = flagsOf(command);
  // The groups' titles would be wrong for a flag that means something else here.
  for (const [title, names] of Object.entries(command.ownFlags ? { Flags: taken } : FLAG_GROUPS)) {
    const lines = names.filter((name) => taken.includes(name)).map((name) => flagLine(name, command));
    if (lines.length > 0) sections.push(`${title}:\n${lines.join("")}`);
  }
  sections.push(`Examples:\n${command.examples.map((example) => `  ${example}\n`).join("")}`);
  if (taken.includes("fail-on")) sections.push(`Exit codes:\n${table(EXIT_CODES, "  ")}`);
  return sections.join("\n");
}
