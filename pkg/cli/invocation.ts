import { existsSync } from "node:fs";
import { parseArgs } from "node:util";
import { UserError } from "../project/errors.ts";
import { type Command, type CommandName, COMMANDS, isCommandName } from "./commands.ts";
import { CATALOGUE_FLAGS, type Flag, FLAGS, type FlagName } from "./flags.ts";
import { nearest } from "./suggest.ts";

// Any argument may be a header or a URL in the wrong place, so these messages never repeat a flag's value.

export interface GivenFlag {
  name: FlagName;
  /** Empty for a switch. */
  value: string;
}

/** A parsed command line. */
export class Invocation {
  /** Undefined if none was typed. */
  readonly commandName: CommandName | undefined;
  readonly operands: readonly string[];
  /** In order, since --name and --header belong to the catalogue before them. */
  readonly flags: readonly GivenFlag[];

  constructor(commandName: CommandName | undefined, operands: readonly string[], flags: readonly GivenFlag[]) {
    this.commandName = commandName;
    this.operands = operands;
    this.flags = flags;
  }

  get command(): Command {
    return COMMANDS[this.commandName ?? "check"];
  }

  get format(): string {
    return this.choice("format", this.command.formats) ?? (this.command.formats[0] as string);
  }

  has(name: FlagName): boolean {
    return this.flags.some((flag) => flag.name === name);
  }

  /** The last one wins, so that a flag can override one in a package script. */
  value(name: FlagName): string | undefined {
    return this.flags.findLast((flag) => flag.name === name)?.value;
  }

  /** The values of a flag that is repeatable and comma-separated. */
  list(name: FlagName): string[] | undefined {
    if (!this.has(name)) return undefined;
    const items = this.flags.flatMap((flag) => (flag.name === name ? flag.value.split(",") : []));
    const filled = items.map((item) => item.trim()).filter(Boolean);
    if (filled.length === 0) throw new UserError(`--${name} needs a value`);
    return filled;
  }

  choice<T extends string>(name: FlagName, choices: readonly T[]): T | undefined {
    const value = this.value(name);
    const chosen = choices.find((choice) => choice === value?.toLowerCase());
    if (value === undefined || chosen) return chosen;
    const meant = nearest(value, choices);
    throw new UserError(`--${name} takes one of ${choices.join(", ")}${meant ? `. Did you mean ${meant}?` : ""}`);
  }
}

const ALWAYS_ALLOWED: readonly FlagName[] = ["help", "version"];

const ONE_SERVER_FLAGS = [...CATALOGUE_FLAGS, "name", "header", "client-id", "callback-port", "output"] as const;

const CONFLICTS: readonly [FlagName, FlagName][] = [
  ["config", "no-config"],
  ["print-config", "output"],
  ["baseline", "write-baseline"],
  ["diff", "write-baseline"],
  ["diff", "format"],
  ["dry-run", "fix"],
  ["dry-run", "unsafe-fixes"],
  ["dry-run", "diff"],
  ["dry-run", "write-baseline"],
  ["since", "write-baseline"],
  ["staged", "write-baseline"],
  ...ONE_SERVER_FLAGS.map((name): [FlagName, FlagName] => ["all", name]),
];

export function flagsOf(command: Command): FlagName[] {
  return [...new Set([...command.flags, ...ALWAYS_ALLOWED])];
}

function tokenize(args: string[]) {
  const options = Object.entries<Flag>(FLAGS).map(([name, { value, short }]) => {
    return [name, { type: value ? "string" : "boolean", ...(short && { short }) }] as const;
  });
  return parseArgs({ args, options: Object.fromEntries(options), strict: false, tokens: true }).tokens;
}

type OptionToken = Extract<ReturnType<typeof tokenize>[number], { kind: "option" }>;

function unknownFlag(token: OptionToken, argument: string, command: Command): UserError {
  // With one dash, "-format" would be reported letter by letter.
  const typed = token.rawName.startsWith("--") || /^-[a-z-]+$/.test(argument) ? argument : token.rawName;
  const [shown = "", dashless = ""] = typed.match(/^-+([\w-]*)/) ?? [];
  const meant = nearest(dashless, flagsOf(command));
  return new UserError(`unknown flag ${shown}. ${meant ? `Did you mean --${meant}?` : "See ax-check --help"}`);
}

function readFlag(token: OptionToken, argument: string, commandName: CommandName): GivenFlag {
  const command = COMMANDS[commandName];
  const isMissingDash = /^-[a-z-]{3,}$/.test(argument) && Object.hasOwn(FLAGS, argument.slice(1));
  if (!Object.hasOwn(FLAGS, token.name) || isMissingDash) throw unknownFlag(token, argument, command);
  const name = token.name as FlagName;
  if (!flagsOf(command).includes(name)) {
    throw new UserError(`${commandName} does not take --${name}. See ax-check ${commandName} --help`);
  }
  const flag: Flag = FLAGS[name];
  if (!flag.value && token.value !== undefined) throw new UserError(`--${name} takes no value`);
  const tookNextFlag = !token.inlineValue && /^--?[a-z]/i.test(token.value ?? "");
  if (flag.value && (!token.value || tookNextFlag))
    throw new UserError(`--${name} needs a value: --${name} ${flag.value}`);
  return { name, value: token.value ?? "" };
}

function rejectMistypedCommand(word: string | undefined): void {
  if (!word || !/^[a-z]+$/i.test(word) || existsSync(word)) return;
  const meant = nearest(word, [...Object.keys(COMMANDS), "help"]);
  if (meant) throw new UserError(`${word} is neither a command nor a path. Did you mean ax-check ${meant}?`);
}

/** The word in a command's place, even on a command line that cannot be parsed. */
export function typedCommand(args: string[]): string | undefined {
  const first = tokenize(withoutShellEnding(args)).find((token) => token.kind !== "option");
  return first?.kind === "positional" ? first.value : undefined;
}

/** Editors add these to any language server's command. The server's library reads the second. */
function withoutEditorFlags(args: string[]): string[] {
  const isAdded = (arg: string, at: number) =>
    /^--(stdio$|clientProcessId)/.test(arg) || args[at - 1] === "--clientProcessId";
  return args[0] === "lsp" ? args.filter((arg, at) => !isAdded(arg, at)) : args;
}

/** A hook's command may end in `; exit 0`. To cmd.exe that is no second command, but three more arguments. */
function withoutShellEnding(args: string[]): string[] {
  const [, own] = /^(hook\b.*?) ?; exit 0$/.exec(args.join(" ")) ?? [];
  return own?.split(" ") ?? args;
}

export function parseInvocation(typed: string[]): Invocation {
  const args = withoutShellEnding(withoutEditorFlags(typed));
  const tokens = tokenize(args);
  const operands = tokens.flatMap((token) => (token.kind === "positional" ? token.value : []));
  // After "--", a word is a path even if a command has its name.
  const mayBeCommand = tokens.find((token) => token.kind !== "option")?.kind === "positional";
  const asksForHelp = mayBeCommand && operands[0] === "help";
  if (asksForHelp) operands.shift();
  const commandName = mayBeCommand && isCommandName(operands[0]) ? (operands.shift() as CommandName) : undefined;

  const flags: GivenFlag[] = asksForHelp ? [{ name: "help", value: "" }] : [];
  for (const [index, token] of tokens.entries()) {
    if (token.kind !== "option") continue;
    flags.push(readFlag(token, args[token.index] ?? "", commandName ?? "check"));
    const next = tokens[index + 1];
    const isSpilled = next?.kind === "positional" && next.value !== "-" && next.value !== commandName;
    if (isSpilled && (token.name === "header" || token.name === "stdio") && !existsSync(next.value)) {
      throw new UserError(`what follows the value of --${token.name} is not a path; put the whole value in quotes`);
    }
  }
  if (mayBeCommand && !commandName) rejectMistypedCommand(operands[0]);

  const invocation = new Invocation(commandName, operands, flags);
  const conflict = CONFLICTS.find((pair) => pair.every((name) => invocation.has(name)));
  if (conflict) throw new UserError(`--${conflict[0]} and --${conflict[1]} cannot be used together`);
  return invocation;
}
