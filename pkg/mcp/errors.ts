/** Why a server could not be listed. */
export type ListErrorCode =
  /** No answer at all: refused, unknown host, a bad certificate or, in a browser, CORS. */
  | "unreachable"
  /** HTTP 401 or 403. */
  | "unauthorized"
  /** Something answered, but not with MCP. */
  | "not-mcp"
  | "timeout"
  /** The server sent the request to another origin, where its headers must not go. */
  | "redirect"
  | "too-large"
  /** The program could not be started. */
  | "not-started"
  /** The program or the connection ended before the list was whole. */
  | "closed"
  /** The server answered with an error, or broke the protocol. */
  | "server-error";

/** A server could not be listed. The message gives the cause and what to try, and holds no secret. */
export class ListError extends Error {
  override name = "ListError";
  readonly code: ListErrorCode;
  /** The HTTP status, if one was the cause. */
  readonly status: number | undefined;

  constructor(code: ListErrorCode, message: string, status?: number) {
    super(message);
    this.code = code;
    this.status = status;
  }
}

interface FailureDetails {
  /** What to try. */
  advice: string;
  /** The server's own words. They may hold a secret, so they are kept apart until they are masked. */
  said?: string | undefined;
  status?: number | undefined;
  /** The `error` member of a JSON-RPC reply. */
  rpcCode?: number | undefined;
}

/** A ListError in the making: it has not been masked, and does not name the server yet. */
export class Failure extends Error {
  readonly code: ListErrorCode;
  readonly details: FailureDetails;

  constructor(code: ListErrorCode, cause: string, details: FailureDetails) {
    super(cause);
    this.code = code;
    this.details = details;
  }
}
