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

/** What a listing lacked that its caller can give. Each host says how, in its own terms. */
export type Lack =
  /** No header was sent, and the server wants one. */
  | "credentials"
  /** The `Authorization` header has a bare token, with no scheme such as `Bearer`. */
  | "scheme"
  /** The server says that it uses OAuth. */
  | "sign-in"
  | "time"
  /** In a browser: the server keeps sessions, and does not let the page read `Mcp-Session-Id`. */
  | "exposed-session";

/** A server could not be listed. The message gives the cause and what to try, and holds no secret. */
export class ListError extends Error {
  override name = "ListError";
  readonly code: ListErrorCode;
  /** The HTTP status, if one was the cause. */
  readonly status: number | undefined;

  readonly lacks: readonly Lack[];

  constructor(code: ListErrorCode, message: string, status?: number, lacks: readonly Lack[] = []) {
    super(message);
    this.code = code;
    this.status = status;
    this.lacks = lacks;
  }
}

interface FailureDetails {
  /** What to try, in words that hold for every host. */
  advice: string;
  lacks?: readonly Lack[];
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
