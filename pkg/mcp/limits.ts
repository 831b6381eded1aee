export const DEFAULT_TIMEOUT_MS = 30_000;

/** A longer delay overflows a timer, which then fires at once. */
export const LONGEST_TIMEOUT_MS = 2 ** 31 - 1;

/** For all of a server's replies together, so that paging cannot get round it. */
export const MAX_REPLY_MEGABYTES = 128;

export const MAX_PAGES = 10_000;
