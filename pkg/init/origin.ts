import { readFileSync } from "node:fs";
import { basename, resolve } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { host } from "../project/host.ts";

/** What python/src/ax_check/origin.py says of the wheel that it belongs to. */
export interface Wheel {
  version: string;
  tool: "uv" | "pipx";
  /** It was started by uvx or `pipx run`, which fetch it when it is needed. */
  isOnDemand: boolean;
  url: string | null;
}

/** Where the running copy came from. */
export interface Origin {
  wheel: Wheel | undefined;
  /** This release, as a registry is asked for it. */
  release: string;
  /** This release, as it is packed. */
  fileName: string;
  /** A URL, which may be of a file. Undefined if the installer kept no record, as npm keeps none of a global install. */
  from: URL | "registry" | undefined;
}

function npmRecord(fileName: string): Origin["from"] {
  const modules = new URL("../../", import.meta.url);
  if (basename(fileURLToPath(modules)) !== "node_modules") return undefined;
  try {
    const { packages } = JSON.parse(readFileSync(new URL(".package-lock.json", modules), "utf8"));
    const resolved: string | undefined = packages["node_modules/ax-check"].resolved;
    if (!resolved || resolved.endsWith(`/ax-check/-/${fileName}`)) return "registry";
    // After `file:` comes a plain path, from the folder that holds node_modules.
    if (!resolved.startsWith("file:")) return new URL(resolved);
    return pathToFileURL(resolve(fileURLToPath(modules), "..", resolved.slice("file:".length)));
  } catch {
    return undefined;
  }
}

export function findOrigin(): Origin {
  if (process.env.AX_CHECK_WHEEL) {
    const wheel = JSON.parse(process.env.AX_CHECK_WHEEL) as Wheel;
    return {
      wheel,
      release: `ax-check==${wheel.version}`,
      fileName: `ax_check-${wheel.version}-py3-none-any.whl`,
      from: wheel.url ? new URL(wheel.url) : "registry",
    };
  }
  const { version } = host.about();
  const fileName = `ax-check-${version}.tgz`;
  return { wheel: undefined, release: `ax-check@${version}`, fileName, from: npmRecord(fileName) };
}
