import { isDeepStrictEqual } from "node:util";
import type { CallToolResult } from "@modelcontextprotocol/server";
import type { Finding, Report, Severity } from "../core/types.ts";
import { host } from "../project/host.ts";

/** Text and data together. About 13,000 tokens, and under a client's cap of 25,000 even at two bytes a token. */
export const MAX_REPLY_BYTES = 40_000;
const MAX_ERROR_LENGTH = 4000;
const MAX_TEXT_LENGTH = 500;
const MAX_LIST_LENGTH = 10;
const MAX_FIX_LENGTH = 1000;
const URGENCY: Record<Severity, number> = { error: 0, warning: 1, info: 2 };

/** What a reply lacks of a report. Its `summary` still counts everything. */
export interface Omitted {
  findings: number;
  skipped: number;
  observations: number;
  /** Findings that are there, with long texts or lists cut. */
  shortened: number;
}

export interface Excerpt {
  report: Report;
  omitted?: Omitted;
}

function clip(text: string, length: number): string {
  return text.length > length ? `${text.slice(0, length).replace(/\p{Cs}$/u, "")}…` : text;
}

export function clipError(message: string): string {
  return clip(host.sanitize(message), MAX_ERROR_LENGTH);
}

function shorten<T>(value: T): T {
  return JSON.parse(JSON.stringify(value), (key, item: unknown) => {
    if (typeof item === "string") return clip(item, MAX_TEXT_LENGTH);
    // The callers are capped already, and end with a note.
    return Array.isArray(item) && key !== "callers" ? item.slice(0, MAX_LIST_LENGTH) : item;
  }) as T;
}

function shortenFinding({ fix, ...finding }: Finding): Finding {
  // Part of a fix would be a wrong fix.
  return { ...shorten(finding), ...(fix && JSON.stringify(fix).length <= MAX_FIX_LENGTH && { fix }) };
}

/** At most `limit` findings, the gravest first to be kept, in the report's order. */
function excerpt(whole: Report, limit: number): Excerpt {
  const gravest = new Set(whole.findings.toSorted((a, b) => URGENCY[a.severity] - URGENCY[b.severity]).slice(0, limit));
  const kept = whole.findings.filter((finding) => gravest.has(finding));
  const findings = kept.map(shortenFinding);
  const skippedRules = whole.skipped.filter(({ path }) => path === undefined);
  const skippedFiles = whole.skipped
    .filter(({ path }) => path !== undefined)
    .slice(0, Math.min(limit, MAX_LIST_LENGTH));
  const skipped = [...skippedRules, ...skippedFiles].map(shorten);
  const observations = whole.observations.slice(0, limit + MAX_LIST_LENGTH).map(shorten);
  const omitted = {
    findings: whole.findings.length - findings.length,
    skipped: whole.skipped.length - skipped.length,
    observations: whole.observations.length - observations.length,
    shortened: findings.filter((finding, index) => !isDeepStrictEqual(finding, kept[index])).length,
  };
  const report = { ...whole, findings, skipped, observations };
  return Object.values(omitted).some(Boolean) ? { report, omitted } : { report };
}

export function describeOmitted({ findings, skipped, observations, shortened }: Omitted): string {
  const parts = [
    findings > 0 && `${findings} of the findings left out, least severe first`,
    skipped > 0 && `${skipped} of the skipped files left out`,
    observations > 0 && `${observations} of the catalogues left out`,
    shortened > 0 && `${shortened} of the findings shortened`,
  ];
  const next = "Fix these and call again, or call `audit` with a narrower path or with one rule.";
  return `To fit the reply: ${parts.filter(Boolean).join("; ")}. The totals count everything. ${next}`;
}

export function reply(text: string, data: object): CallToolResult {
  return { content: [{ type: "text", text }], structuredContent: { ...data } };
}

/** The fullest reply under the cap. `build` passes each of its reports through the `cut` that it is given. */
export function fitted(build: (cut: (report: Report) => Excerpt) => CallToolResult): CallToolResult {
  const fits = (value: unknown): boolean => Buffer.byteLength(JSON.stringify(value)) <= MAX_REPLY_BYTES;
  // No finding is smaller than this, so a longer report need not be rendered whole to know that it is too long.
  const mostFindings = MAX_REPLY_BYTES / 250;
  const whole = build((report) => (report.findings.length > mostFindings ? excerpt(report, mostFindings) : { report }));
  if (fits(whole)) return whole;

  const withLimit = (limit: number): CallToolResult => build((report) => excerpt(report, limit));
  let [low, high] = [0, mostFindings];
  while (low < high) {
    const middle = Math.ceil((low + high) / 2);
    if (fits(withLimit(middle))) low = middle;
    else high = middle - 1;
  }
  return withLimit(low);
}
