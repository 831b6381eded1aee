import { version } from "../../package.json";
import { Failure } from "./errors.ts";
import { type JsonObject, member, textOf } from "./json.ts";
import { CLIENT_CAPABILITIES, type Session } from "./session.ts";
import { within } from "./waiting.ts";

const LEGACY_VERSION = "2025-11-25";
const MODERN_VERSION = "2026-07-28";
const CLIENT_INFO = { name: "ax-check", version };
/** Header mismatch, client capability missing, version unsupported: only a modern server says these. */
const MODERN_ERRORS: readonly unknown[] = [-32020, -32021, -32022];
const PROBE_PATIENCE_MS = 2000;

/** What a server says of itself, in either era. */
export interface Greeting {
  name: string | undefined;
  instructions: string | undefined;
  capabilities: unknown;
  /** What every later request must carry. */
  params: JsonObject;
}

export function isModernError(error: unknown): boolean {
  return error instanceof Failure && MODERN_ERRORS.includes(error.details.rpcCode);
}

function greeting(result: JsonObject, serverInfo: unknown, params: JsonObject): Greeting {
  const name = textOf(member(serverInfo, "name"));
  return { name, instructions: textOf(result.instructions), capabilities: result.capabilities, params };
}

/** The handshake of the revisions up to 2025-11-25. Listing is the same in all, so any answer is accepted. */
export async function initialize(session: Session): Promise<Greeting> {
  const offer = { protocolVersion: LEGACY_VERSION, capabilities: CLIENT_CAPABILITIES, clientInfo: CLIENT_INFO };
  const result = await session.request("initialize", offer);
  session.setProtocolVersion(/^[\w.-]+$/.exec(textOf(result.protocolVersion) ?? "")?.[0] ?? LEGACY_VERSION);
  await session.notify("notifications/initialized");
  return greeting(result, result.serverInfo, {});
}

async function discover(session: Session): Promise<Greeting> {
  const params = {
    _meta: {
      "io.modelcontextprotocol/protocolVersion": MODERN_VERSION,
      "io.modelcontextprotocol/clientCapabilities": CLIENT_CAPABILITIES,
      "io.modelcontextprotocol/clientInfo": CLIENT_INFO,
    },
  };
  const result = await session.request("server/discover", params);
  const { supportedVersions } = result;
  if (!Array.isArray(supportedVersions) || !supportedVersions.includes(MODERN_VERSION)) {
    throw new Failure("server-error", `it does not offer protocol revision ${MODERN_VERSION}`, {
      said: JSON.stringify({ supportedVersions }),
      advice: "If its revision is a later one, update ax-check.",
    });
  }
  return greeting(result, member(result, "_meta", "io.modelcontextprotocol/serverInfo"), params);
}

/** Hears of a refusal while an answer may still come, and of nothing once one has. It explains a time-out. */
type RefusalListener = (refusal: Failure | undefined) => void;

/** A modern server may refuse `initialize` with any error, so only the probe's own end tells what it is. */
async function afterRefusal(refusal: unknown, probe: Promise<Greeting>, listener: RefusalListener): Promise<Greeting> {
  if (isModernError(refusal)) return probe;
  if (refusal instanceof Failure) listener(refusal);
  const answer = await probe.catch(() => Promise.reject(refusal));
  listener(undefined);
  return answer;
}

/** For HTTP, where a probe costs a legacy server nothing. */
export async function greetModernFirst(session: Session, listener: RefusalListener): Promise<Greeting> {
  const probe = discover(session);
  // Any failure may be a legacy server's: a 400, a 500, silence, or CORS refusing the modern headers.
  const answer = await within(
    PROBE_PATIENCE_MS,
    probe.catch(() => undefined),
  );
  return answer ?? initialize(session).catch((refusal: unknown) => afterRefusal(refusal, probe, listener));
}

/**
 * For stdio, where legacy servers exit or hang for good on an unknown first message, and where that silence looks
 * just like a slow start. A modern server must refuse `initialize` aloud, so this order needs no timer and no respawn.
 */
export function greetLegacyFirst(session: Session, listener: RefusalListener): Promise<Greeting> {
  return initialize(session).catch((refusal: unknown) => afterRefusal(refusal, discover(session), listener));
}
