import { Failure } from "./errors.ts";
import {
  type Credentials,
  hiddenSessionFailure,
  networkFailure,
  redirectFailure,
  statusFailure,
} from "./http-failures.ts";
import { member, tryParse } from "./json.ts";
import type { Watch } from "./listing.ts";

export type Fetch = (url: string | URL, init?: RequestInit) => Promise<Response>;

const REDIRECTS = new Set([301, 302, 303, 307, 308]);
const MAX_REDIRECTS = 5;

function redirectTarget(response: Response, from: URL): URL | undefined {
  const location = response.headers.get("location");
  try {
    return location && REDIRECTS.has(response.status) ? new URL(location, from) : undefined;
  } catch {
    return undefined;
  }
}

/** `fetch` would carry custom headers to any origin, so redirects are followed here, and only within one. */
async function fetchWithinOrigin(start: URL, init: RequestInit): Promise<Response> {
  let url = start;
  for (let followed = 0; followed <= MAX_REDIRECTS; followed++) {
    const response = await fetch(url, { ...init, redirect: "manual" }).catch((error: unknown) => {
      throw networkFailure(error);
    });
    if (response.type === "opaqueredirect") throw redirectFailure(undefined, response.status);
    const target = redirectTarget(response, url);
    if (!target) return response;
    await response.body?.cancel();
    if (target.origin !== start.origin) throw redirectFailure(target, response.status);
    url = target;
  }
  throw new Failure("redirect", "it redirects in a circle", {
    advice: "Check the URL, and any proxy before the server.",
  });
}

export function metered(response: Response, watch: Pick<Watch, "accept">): Response {
  if (!response.body || response.status === 204 || response.status === 205) return response;
  const meter = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, controller) {
      if (watch.accept(chunk.byteLength)) controller.enqueue(chunk);
      else controller.error(new RangeError("too large"));
    },
  });
  return new Response(response.body.pipeThrough(meter), { status: response.status, headers: response.headers });
}

const isInitialize = ({ body }: RequestInit): boolean =>
  typeof body === "string" && member(tryParse(body), "method") === "initialize";

/** The `fetch` that the SDK's transports are given. It keeps to one origin and to the size limit, and throws Failures. */
export function guardedFetch(watch: Watch, credentials: Credentials, onDenial?: (response: Response) => void): Fetch {
  let mayHideSession = false;
  return async (url, init = {}) => {
    const reply = await fetchWithinOrigin(new URL(url), init);
    if (mayHideSession && reply.status === 400) throw hiddenSessionFailure(reply.status);
    mayHideSession ||= reply.ok && reply.type === "cors" && isInitialize(init) && !reply.headers.has("mcp-session-id");
    const response = metered(reply, watch);
    if (response.status === 401) onDenial?.(response);
    if (!response.ok) throw statusFailure(response, await response.text().catch(() => ""), credentials);
    return response;
  };
}
