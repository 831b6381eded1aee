import { homedir } from "node:os";
import { basename, sep } from "node:path";
import { UserError } from "../project/errors.ts";
import type { Environment } from "./secrets.ts";

/** The environment variable that answers one of VS Code's prompts: `api-key` is API_KEY. */
function variableForInput(id: string): string {
  return id
    .replace(/([a-z])([A-Z])/g, "$1_$2")
    .replace(/\W/g, "_")
    .toUpperCase();
}

/**
 * Fills in the variables of Claude Code, VS Code and Cursor. Their spellings do not clash, so all work in any file.
 * One that has no value is an error: a server started with a literal `${TOKEN}` fails less clearly.
 */
export function expandVariables(
  text: string,
  context: { root: string; env: Environment; inputDefaults: ReadonlyMap<string, string>; where: string },
): string {
  const { root, env, inputDefaults, where } = context;
  const builtIn = new Map([
    ["workspaceFolder", root],
    ["workspaceRoot", root],
    ["workspaceFolderBasename", basename(root)],
    ["userHome", homedir()],
    ["pathSeparator", sep],
    ["/", sep],
    ["CLAUDE_PROJECT_DIR", root],
  ]);
  return text.replace(/\$\{([^{}]+)\}/g, (written, body: string) => {
    const known = builtIn.get(body);
    if (known !== undefined) return known;
    const input = /^input:(.+)$/.exec(body)?.[1];
    const [, name, fallback] = /^(?:env:)?(\w+)(?::-(.*))?$/s.exec(input ? variableForInput(input) : body) ?? [];
    if (!name) throw new UserError(`${where} uses ${written}, which only an editor can fill in. Use --mcp or --stdio.`);
    const standIn = input ? inputDefaults.get(input) : (builtIn.get(name) ?? fallback);
    const value = env[name] || (standIn ?? env[name]);
    if (value === undefined) throw new UserError(`${where} uses ${written}. Set the environment variable ${name}.`);
    return value;
  });
}
