import { parseCommand, parseHeader } from "../mcp/connection.ts";
import { UserError } from "../project/errors.ts";
import type { Catalogue } from "../project/options.ts";
import { CATALOGUE_FLAGS, type FlagName } from "./flags.ts";
import type { GivenFlag } from "./invocation.ts";

const BOUND_FLAGS = new Set<FlagName>(["name", "header", "client-id", "callback-port"]);

export function isCatalogueFlag({ name }: GivenFlag): boolean {
  return CATALOGUE_FLAGS.some((flag) => flag === name);
}

function catalogueOf({ name, value }: GivenFlag): Catalogue {
  if (name === "mcp") return { url: value };
  if (name === "stdio") return parseCommand(value);
  if (name === "tools") return { tools: value };
  return name === "source" ? { source: value } : { server: value };
}

function redirectTo(port: string): string {
  if (!/^[1-9]\d*$/.test(port) || Number(port) > 65_535)
    throw new UserError("--callback-port takes a port, from 1 to 65535");
  return `http://127.0.0.1:${port}/callback`;
}

function attach(catalogue: Catalogue, { name, value }: GivenFlag): void {
  if (name === "name") {
    if (catalogue.name !== undefined) throw new UserError("one catalogue has two --name flags; put each after its own");
    catalogue.name = value;
  } else if (!("url" in catalogue || "server" in catalogue)) {
    throw new UserError(
      `--${name} belongs after --mcp or --server; the catalogue that it follows is not read over HTTP`,
    );
  } else if (name === "header") {
    const [key, text] = parseHeader(value, process.env);
    catalogue.headers = { ...catalogue.headers, [key]: text };
  } else {
    catalogue.oauth = {
      ...catalogue.oauth,
      ...(name === "client-id" ? { clientId: value } : { redirectUri: redirectTo(value) }),
    };
  }
}

/** --name, --header and the OAuth client belong to the catalogue before them, or to the only one. */
export function bindCatalogues(flags: readonly GivenFlag[]): Catalogue[] {
  const catalogues = flags.filter(isCatalogueFlag).map(catalogueOf);
  let seen = 0;
  for (const flag of flags) {
    if (isCatalogueFlag(flag)) seen += 1;
    if (!BOUND_FLAGS.has(flag.name)) continue;
    const owner = catalogues[catalogues.length === 1 ? 0 : seen - 1];
    if (owner) attach(owner, flag);
    else if (catalogues.length === 0) throw new UserError(`--${flag.name} needs a catalogue, such as --mcp URL`);
    else throw new UserError(`with several catalogues, put --${flag.name} after the one that it belongs to`);
  }
  return catalogues;
}
