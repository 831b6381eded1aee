import { Failure } from "./errors.ts";
import { isObject, type JsonObject, member, textOf } from "./json.ts";

export const METHOD_NOT_FOUND = -32601;

/** Carries JSON-RPC messages to a server. What comes back goes to `Session.receive`. */
export interface Channel {
  /** Calls `onUnanswered` when it learns that no reply can follow. */
  send(message: JsonObject, onUnanswered?: () => void): Promise<void>;
  setProtocolVersion?(version: string): void;
}

/** Some servers list more tools to a client that declares these. */
export const CLIENT_CAPABILITIES = { roots: {}, sampling: {}, elicitation: { form: {}, url: {} } };

/** Having declared them, a client that only lists gives nothing. */
function declined(method: string): JsonObject {
  switch (method) {
    case "ping":
      return { result: {} };
    case "roots/list":
      return { result: { roots: [] } };
    case "elicitation/create":
      return { result: { action: "decline" } };
    case "sampling/createMessage":
      return { error: { code: -1, message: "Declined: ax-check only lists tools" } };
    default:
      return { error: { code: METHOD_NOT_FOUND, message: "Method not found" } };
  }
}

export function rpcDetails(error: unknown): { said: string | undefined; rpcCode: number | undefined } {
  const code = member(error, "code");
  return { said: textOf(member(error, "message")), rpcCode: typeof code === "number" ? code : undefined };
}

interface Pending {
  method: string;
  resolve(result: JsonObject): void;
  reject(error: unknown): void;
}

/**
 * Matches replies to requests, and leaves results as they came. The SDK's Client cannot stand here: it refuses a whole
 * list for one malformed tool, and strips the misspelt keys that ax-check exists to report.
 */
export class Session {
  /** How often the server has said that its tools changed. */
  toolChanges = 0;
  readonly #channel: Channel;
  readonly #pending = new Map<string, Pending>();
  #lastId = 0;

  constructor(channel: Channel) {
    this.#channel = channel;
  }

  setProtocolVersion(version: string): void {
    this.#channel.setProtocolVersion?.(version);
  }

  request(method: string, params: JsonObject): Promise<JsonObject> {
    const id = ++this.#lastId;
    return new Promise<JsonObject>((resolve, reject) => {
      const advice = "Look in the server's log for the reason, then try again.";
      const unanswered = (): void => reject(new Failure("closed", `it ended its reply to ${method} early`, { advice }));
      this.#pending.set(String(id), { method, resolve, reject });
      this.#channel.send({ jsonrpc: "2.0", id, method, params }, unanswered).catch(reject);
    }).finally(() => this.#pending.delete(String(id)));
  }

  notify(method: string): Promise<void> {
    return this.#channel.send({ jsonrpc: "2.0", method });
  }

  receive(message: JsonObject): void {
    const { id, method } = message;
    if (typeof method !== "string") return this.#settle(message);
    if (method === "notifications/tools/list_changed") this.toolChanges++;
    // If a refusal is lost, the request that waits on it reports the failure.
    if (id !== undefined) this.#channel.send({ jsonrpc: "2.0", id, ...declined(method) }).catch(() => {});
  }

  #settle({ id, result, error }: JsonObject): void {
    // An error about a request that the server could not read has no id.
    const pending = this.#pending.get(String(id ?? (error ? this.#lastId : "")));
    if (!pending) return;
    if (isObject(result)) return pending.resolve(result);
    const details = rpcDetails(error);
    const answer = error ? `error${details.rpcCode === undefined ? "" : ` ${details.rpcCode}`}` : "no result";
    const advice = "Check the server's settings and its log.";
    pending.reject(new Failure("server-error", `it answered ${pending.method} with ${answer}`, { ...details, advice }));
  }
}
