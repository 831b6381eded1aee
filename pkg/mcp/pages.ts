import { Failure } from "./errors.ts";
import { type JsonObject, member } from "./json.ts";
import { MAX_PAGES } from "./limits.ts";

const INVALID_PARAMS = -32602;

function endless(cause: string): Failure {
  return new Failure("server-error", cause, { advice: "The server must leave out nextCursor on its last page." });
}

/**
 * Follows `nextCursor` until it is absent or null, and joins the pages.
 *
 * An empty string is a real cursor. Some servers send it to mean "no more" all the same; they show it by starting
 * over or by refusing it, and the list ends there.
 */
export async function readPages(
  kind: "tools" | "prompts",
  requestPage: (params: JsonObject) => Promise<JsonObject>,
): Promise<unknown[]> {
  const pages: unknown[][] = [];
  const seen = new Set<string>();
  let cursor: unknown;
  do {
    if (pages.length === MAX_PAGES) throw endless(`its ${kind}/list still had more after ${MAX_PAGES} pages`);
    let result: JsonObject;
    try {
      result = await requestPage(cursor === undefined ? {} : { cursor });
    } catch (error) {
      if (cursor === "" && error instanceof Failure && error.details.rpcCode === INVALID_PARAMS) break;
      throw error;
    }
    // Go writes an empty list as null.
    const page = result[kind] === null ? [] : result[kind];
    if (!Array.isArray(page)) {
      throw new Failure("server-error", `its reply to ${kind}/list has no "${kind}" array`, {
        advice: `The result must be {"${kind}": […]}.`,
      });
    }
    // A cursor may be the handle of a position that the server keeps, so only one that brings the same page is a loop.
    const identity = JSON.stringify([result.nextCursor, page.map((item) => member(item, "name"))]);
    if (seen.has(identity)) {
      if (cursor === "") break;
      throw endless(`its ${kind}/list pages for ever: the same page and cursor came twice`);
    }
    seen.add(identity);
    pages.push(page);
    cursor = result.nextCursor ?? undefined;
  } while (cursor !== undefined);
  return pages.flat();
}
