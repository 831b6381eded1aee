import { Login } from "../mcp/login/login.ts";
import { UserError } from "../project/errors.ts";
import type { LoadOptions } from "../project/options.ts";
import { bindCatalogues } from "./catalogue-flags.ts";
import { LOGIN_FLAGS } from "./flags.ts";
import type { Invocation } from "./invocation.ts";
import { readStdin } from "./stdin.ts";

/** Node's timers overflow a little beyond this. */
const LONGEST_TIMEOUT_MS = 2 ** 30;

function timeoutMs(invocation: Invocation): number | undefined {
  const text = invocation.value("timeout");
  if (text === undefined) return undefined;
  const seconds = Number(text.replace(/s$/, ""));
  if (!(seconds > 0)) throw new UserError("--timeout takes a number of seconds above 0, such as 10 or 0.5");
  return Math.min(Math.ceil(seconds * 1000), LONGEST_TIMEOUT_MS);
}

function loginOf(invocation: Invocation): Login | undefined {
  if (!invocation.has("login")) {
    const stray = LOGIN_FLAGS.find((name) => invocation.has(name));
    if (stray) throw new UserError(`--${stray} needs --login`);
    return undefined;
  }
  if (!(["mcp", "server", "all"] as const).some((name) => invocation.has(name))) {
    throw new UserError("--login needs a server to sign in to: --mcp URL, --server NAME or snapshot --all");
  }
  const show: Login["show"] = async (page, server) => (await import("./sign-in-page.ts")).showSignInPage(page, server);
  return new Login(show, timeoutMs(invocation));
}

export function configFlag(invocation: Invocation): LoadOptions["config"] {
  return invocation.has("no-config") ? false : invocation.value("config");
}

/** What the flags say, without the paths. */
export function flagOptions(invocation: Invocation): LoadOptions {
  return {
    catalogues: bindCatalogues(invocation.flags),
    timeoutMs: timeoutMs(invocation),
    login: loginOf(invocation),
    only: invocation.list("only"),
    disable: invocation.list("disable"),
    minConfidence: invocation.choice("min-confidence", ["high", "low"]),
    clients: invocation.list("client"),
    knownTools: invocation.list("known-tool"),
    since: invocation.value("since"),
    staged: invocation.has("staged"),
    online: invocation.has("online"),
    history: !invocation.has("no-history"),
    config: configFlag(invocation),
    baseline: invocation.has("write-baseline") ? false : invocation.value("baseline"),
    families: invocation.command.families,
    dryRun: invocation.has("dry-run"),
  };
}

/** What the whole command line says, with standard input read if a "-" asks for it. */
export async function loadOptions(invocation: Invocation): Promise<LoadOptions> {
  const options = flagOptions(invocation);
  const paths = invocation.operands.filter((operand) => operand !== "-");
  const piped = (options.catalogues ?? []).filter((catalogue) => "tools" in catalogue && catalogue.tools === "-");
  const uses = invocation.operands.length - paths.length + piped.length;
  if (uses > 1) throw new UserError("standard input can be read only once, but - is given more than once");
  if (uses === 0) {
    if (invocation.has("stdin-path")) throw new UserError("--stdin-path needs - among the paths");
    return { ...options, paths: paths.length > 0 ? paths : undefined };
  }
  const file = await readStdin(invocation.value("stdin-path") ?? (piped.length > 0 ? "stdin.json" : undefined));
  for (const catalogue of piped) Object.assign(catalogue, { tools: file.path });
  return { ...options, files: [file], paths: invocation.operands.length > 0 ? paths : ["."] };
}
