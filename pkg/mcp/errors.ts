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
