import { PARTS, type Part } from "../../init/parts.ts";
import { type Change, planSetup, type Step } from "../../init/plan.ts";
import { Setting } from "../../init/setting.ts";
import { causeOf, UserError } from "../../project/errors.ts";
import { canAsk, confirm } from "../confirm.ts";
import type { ExitCode } from "../exit-code.ts";
import type { Invocation } from "../invocation.ts";
import { patchText } from "../patch.ts";
import { nearest } from "../suggest.ts";
import { counted, table } from "../table.ts";
import { oneLine, printError, stdout, wantsColor } from "../terminal.ts";

function partNamed(typed: string): Part {
  const part = PARTS.find(({ name }) => name === typed.toLowerCase());
  if (part) return part;
  const names = PARTS.map(({ name }) => name);
  const meant = nearest(typed, names);
  throw new UserError(`init --only takes ${names.join(", ")}${meant ? `. Did you mean ${meant}?` : ""}`);
}

function stateOf(step: Step): string {
  switch (step.kind) {
    case "change":
      return `${step.before === undefined ? "create" : "add to"} ${step.path}`;
    case "present":
      return `already in ${oneLine(step.path)}`;
    case "unfit":
      return "no sign of it in this project";
    case "refused":
      return "cannot be set up";
  }
}

function showPlan(setting: Setting, steps: readonly Step[]): void {
  const rows = steps.map((step) => [step.part.name, stateOf(step)]);
  stdout.write(`In ${oneLine(setting.files.root)}:\n${table(rows, "  ")}`);
  if (steps.some(({ kind }) => kind === "unfit")) stdout.write("To set a part up all the same, add --only PART.\n");
  stdout.write("\n");
  const color = wantsColor(stdout.isTerminal);
  for (const step of steps) {
    if (step.kind === "change") stdout.write(`${patchText(step.path, step.before, step.after, color)}\n`);
    else if (step.kind === "refused") printError(step.reason);
  }
}

function adviceFor(setting: Setting, changes: readonly Change[]): string[] {
  const { source, hookAdvice } = setting.installation;
  const hookNote = changes.some(({ part }) => part.needsInstall) ? hookAdvice : undefined;
  const written = [...changes.map(({ after }) => after), hookNote].join("\n");
  const sourceNote = source && written.includes(source.path ?? source.spec) ? source.advice : undefined;
  return [...changes.map(({ part }) => part.advice?.(setting)), hookNote, sourceNote].filter(
    (line) => line !== undefined,
  );
}

/** Tells whether all were written. */
function writeChanges(setting: Setting, changes: readonly Change[]): boolean {
  const written = changes.filter(({ part, path, before, after }) => {
    try {
      setting.files.replace(path, before, after, part.isExecutable);
      stdout.write(`Wrote ${path}\n`);
      return true;
    } catch (error) {
      printError(`cannot write ${path}: ${causeOf(error)}`);
      return false;
    }
  });
  for (const { part } of written) if (part.nextStep) stdout.write(`${part.nextStep}\n`);
  return written.length === changes.length;
}

export async function run(invocation: Invocation): Promise<ExitCode> {
  const [folder = ".", ...others] = invocation.operands;
  if (others.length > 0) throw new UserError("init takes one project; to choose its parts, use --only");
  const chosen = invocation.list("only")?.map(partNamed);
  const setting = new Setting(folder);
  const steps = planSetup(setting, chosen);
  showPlan(setting, steps);

  const changes = steps.filter((step) => step.kind === "change");
  const code = steps.some(({ kind }) => kind === "refused") ? 2 : 0;
  if (changes.length === 0) {
    stdout.write("Nothing to write.\n");
    return code;
  }
  for (const advice of adviceFor(setting, changes)) stdout.write(`${advice}\n\n`);

  if (!invocation.has("yes")) {
    const isAgreed = canAsk() && (await confirm(`Write ${counted(changes.length, "file")}?`));
    if (!isAgreed) {
      stdout.write(`Nothing was written.${canAsk() ? "" : " To write this, run the command again with --yes."}\n`);
      return code;
    }
  }
  return writeChanges(setting, changes) ? code : 2;
}
