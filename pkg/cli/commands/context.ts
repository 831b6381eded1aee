import type { ClientLoad, Load } from "../../core/types.ts";
import { UserError } from "../../project/errors.ts";
import { loadProject } from "../../project/load.ts";
import { openDisk } from "../../project/node-file-system.ts";
import { startUpOf } from "../../project/start-up.ts";
import type { ExitCode } from "../exit-code.ts";
import type { Invocation } from "../invocation.ts";
import { loadOptions } from "../load-options.ts";
import { Output, sanitizedJsonText } from "../output.ts";
import { inputsOf } from "../render.ts";
import { count, table } from "../table.ts";
import { note, oneLine, stdout } from "../terminal.ts";
import { unreadableFiles } from "../unreadable.ts";

const BAR_WIDTH = 20;
const SHOWN_ON_DEMAND = 5;
const UNITS: Record<string, number> = { "": 1, k: 1e3, m: 1e6 };

function tokensOf(invocation: Invocation, flag: "window" | "max-tokens"): number | undefined {
  const text = invocation.value(flag);
  if (text === undefined) return undefined;
  const [, digits, unit = ""] = /^(\d+(?:\.\d+)?)([km]?)$/.exec(text.toLowerCase().replaceAll(/[,_]/g, "")) ?? [];
  const tokens = Math.round(Number(digits) * (UNITS[unit] ?? 1));
  if (tokens >= (flag === "window" ? 1 : 0) && tokens < 2 ** 32) return tokens;
  throw new UserError(`--${flag} takes a number of tokens, such as 8000 or 200k`);
}

function rows(loads: readonly Load[], withBars: boolean): string {
  const largest = Math.max(1, loads[0]?.tokens ?? 0);
  const row = ({ kind, name, tokens, note: remark }: Load) => [
    tokens,
    ...(withBars ? ["█".repeat(Math.ceil((tokens / largest) * BAR_WIDTH))] : []),
    kind.replace("-", " "),
    oneLine(remark ? `${name} (${remark})` : name),
  ];
  return table(loads.map(row), "  ");
}

function section(subject: string, client: ClientLoad, withBars: boolean, isVerbose: boolean): string {
  const { tokens, window, loaded, onDemand, leftOut } = client;
  const share = `${((tokens / window) * 100).toFixed(1)}% of a window of ${count(window)}`;
  const shown = isVerbose ? onDemand : onDemand.slice(0, SHOWN_ON_DEMAND);
  const later = onDemand.reduce((sum, load) => sum + load.tokens, 0);
  return [
    `${subject} loads about ${count(tokens)} tokens at the start, ${share}.\n`,
    rows(loaded, withBars),
    onDemand.length > 0 ? `On demand, up to ${count(later)} more:\n${rows(shown, false)}` : "",
    shown.length < onDemand.length ? `  and ${onDemand.length - shown.length} others; --verbose lists them\n` : "",
    leftOut.length > 0 ? `Left out: ${leftOut.map(oneLine).join("; ")}.\n` : "",
  ].join("");
}

export async function run(invocation: Invocation): Promise<ExitCode> {
  const [window, budget] = [tokensOf(invocation, "window"), tokensOf(invocation, "max-tokens")];
  const project = await loadProject({ ...(await loadOptions(invocation)), baseline: false, toolsOnly: true });
  const output = new Output(invocation);
  output.protect(inputsOf(project));
  for (const line of unreadableFiles(project)) note(line);

  const { clients, plugins, unread } = startUpOf(project, openDisk([project.root]), window);
  for (const path of unread) note(`the import ${path} could not be read, and is not counted`);
  if (clients.length + plugins.length === 0) {
    throw new UserError("this project is set up for no known client. Name one with --client.");
  }
  const withBars = stdout.isTerminal && !output.file;
  const own = clients.filter(({ loaded }) => loaded.length > 0 || plugins.length === 0);
  const all = [
    ...own.map((load) => ({ subject: load.title, load })),
    ...plugins.map(({ name, load }) => ({ subject: `From the plugin ${oneLine(name)}, ${load.title}`, load })),
  ];
  const sections = all.map(({ subject, load }) => section(subject, load, withBars, invocation.has("verbose")));
  output.end(invocation.format === "json" ? sanitizedJsonText({ version: 1, clients, plugins }) : sections.join("\n"));

  const over = all.filter(({ load }) => budget !== undefined && load.tokens > budget);
  for (const { subject, load } of over)
    note(`${subject} loads ${count(load.tokens)} tokens, past the budget of ${count(budget ?? 0)}`);
  return over.length > 0 ? 1 : 0;
}
