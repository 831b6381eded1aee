import { devNull } from "node:os";
import { listen } from "./http.mjs";

function npmReply(name) {
  const document = { name, "dist-tags": { latest: "1.0.0" }, versions: { "1.0.0": { name, version: "1.0.0" } } };
  return ["application/json", JSON.stringify(document)];
}

function pipReply(name) {
  const file = name.includes("vax") ? `${name.replaceAll("-", "_")}-1.0-cp27-none-vax.whl` : `${name}-1.0.tar.gz`;
  return ["text/html", `<!DOCTYPE html><a href="${file}">${file}</a>`];
}

/**
 * An npm registry and a Python index on loopback. `answer(name)` gives the HTTP status for a package, or "hang".
 * A Python package with "vax" in its name has files for that platform alone.
 */
export function startRegistry(answer) {
  return listen((request, response) => {
    const path = decodeURIComponent(request.url);
    const pipName = /^\/simple\/(.+)\/$/.exec(path)?.[1];
    const status = answer(pipName ?? path.slice(1));
    if (status === "hang") return;
    const [type, body] = pipName ? pipReply(pipName) : npmReply(path.slice(1));
    response.writeHead(status, { "Content-Type": type }).end(status === 200 ? body : "{}");
  });
}

/** An environment in which npm and pip know of no registry, proxy or credential but `origin`. */
export function environmentFor(origin) {
  const inherited = Object.entries(process.env).filter(([name]) => !/^(?:npm_|pip_)|_proxy$/i.test(name));
  return {
    ...Object.fromEntries(inherited),
    npm_config_registry: origin,
    npm_config_userconfig: devNull,
    npm_config_noproxy: "127.0.0.1",
    PIP_CONFIG_FILE: devNull,
    PIP_INDEX_URL: `${origin}/simple`,
  };
}
