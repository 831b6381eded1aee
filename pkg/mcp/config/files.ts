import { join } from "node:path";
import { causeOf, errorCode } from "../../project/errors.ts";
import { host } from "../../project/host.ts";
import type { Site } from "../../project/settings.ts";
import type { BrokenConfig } from "./entry.ts";

/** A file that is not there has no value, and no fault. */
export type Parsed = { value: unknown } | BrokenConfig;

async function parseToml(path: string, content: Uint8Array): Promise<Parsed> {
  const { parse, TomlError } = await import("smol-toml");
  try {
    return { value: parse(host.decodeText({ path, content }), { integersAsBigInt: "asNeeded" }) };
  } catch (error) {
    if (!(error instanceof TomlError)) throw error;
    // The rest of the message quotes the file, which may hold a token.
    return { path, fault: `${path}:${error.line}:${error.column}: ${error.message.split("\n")[0]}` };
  }
}

/** Reads TOML, or JSON with comments. */
export async function readConfig({ disk, root }: Site, path: string): Promise<Parsed> {
  let content: Uint8Array;
  try {
    content = disk.read(join(root, path));
  } catch (error) {
    const code = errorCode(error);
    if (code === "ENOENT" || code === "ENOTDIR") return { value: undefined };
    return { path, fault: `${path} could not be read: ${causeOf(error)}.` };
  }
  try {
    return path.endsWith(".toml") ? await parseToml(path, content) : { value: host.parseJson({ path, content }) };
  } catch (error) {
    if (!(error instanceof TypeError)) throw error;
    return { path, fault: error.message.includes(path) ? error.message : `${path}: ${error.message}` };
  }
}
