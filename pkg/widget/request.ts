import type { SurfaceFile } from "../core/engine.ts";
import type { Options, Server } from "../core/types.ts";

/** What is served: tools or just their names, bare or as a `tools/list` result. */
export type Catalogue = unknown[] | (Omit<Server, "name"> & { name?: string | undefined; tools: unknown[] });

export interface Settings {
  catalogue?: Catalogue | undefined;
  options?: Options | undefined;
  files?: readonly SurfaceFile[] | undefined;
}

export interface Request {
  files: SurfaceFile[];
  options: Options;
  /** Where the core puts findings on the catalogue itself. */
  cataloguePath?: string | undefined;
}

function toServer(catalogue: Catalogue): Server {
  const server = Array.isArray(catalogue) ? { tools: catalogue } : catalogue;
  if (!Array.isArray(server.tools)) throw new TypeError("catalogue must be a list of tools, or an object with one");
  const tools = server.tools.map((tool) => (typeof tool === "string" ? { name: tool } : tool));
  const { name = "server", prompts, instructions, complete } = server as Partial<Server>;
  return {
    name,
    tools,
    ...(prompts && { prompts }),
    ...(instructions && { instructions }),
    ...(complete === false && { complete }),
  };
}

export function toRequest(snippet: SurfaceFile, { catalogue, options = {}, files = [] }: Settings): Request {
  if (!Array.isArray(files)) throw new TypeError("files must be an array of { path, content }");
  if (typeof options !== "object" || Array.isArray(options)) throw new TypeError("options must be an object");
  const all = [snippet, ...files];
  if (!catalogue) return { files: all, options };
  const server = toServer(catalogue);
  const servers = [...(options.servers ?? []), server];
  return { files: all, options: { ...options, servers }, cataloguePath: `mcp:${server.name}` };
}
