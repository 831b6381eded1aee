// Tells what ax-check has printed from any other file, by how it starts or ends.

import { closeSync, fstatSync, openSync, readSync } from "node:fs";

const EDGE_BYTES = 64 * 1024;

const STARTS = {
  // A baseline starts alike, but its entries have no name, and nothing follows them.
  report: /^\{\s*"version": ?1,\s*"findings": ?\[\s*(\{\s*"rule": ?"[\w./-]+",\s*"name"|\],\s*"skipped")/,
  jsonl: /^\{"rule":"[\w./-]+","name":"[\w./-]+","severity"/,
  lines: /^(.*: )?(error|warning|info)\[AXC-\w+\]: |^::\w+ file=.*,title=AXC-/,
  sarif: /^\{\s*"\$schema": ?"[^"]*sarif[^]*?"driver": ?\{\s*"name": ?"ax-check"/,
  gitlab: /^\[\]\s*$|^\[\s*\{\s*"description": ?".*",\s*"check_name"/,
  junit: /^<\?xml .*\s*<testsuites name="ax-check"/,
  html: /^<!doctype html>[^]{0,80}<meta name="generator" content="ax-check">/,
  overview: /^\{"version":1,"totals":\{"repositories"|^ *Errors +Warnings +Tokens at start +Repository/,
  markdown: /^### ax-check\s+.*\. Checked /,
  verify:
    /^audit:( skipped| error|\r?\n[^]*?(\[AXC-|\. Checked ))|^\{\s*"audit": ?(null,\s*"governance"|\{\s*("error"|"version": ?1,\s*"findings"))/,
  tools: /^\{\s*"tools": ?\[(\],\s*"complete": ?\w+,\s*"tokens"|[^]*?"catalogue": ?".*",\s*"served")/,
  context: /^.* loads about [\d,]+ tokens at the start, |^\{\s*"version": ?1,\s*"clients": ?\[\s*\{\s*"client"/,
  rules: /^(# )?AXC-[A-Z]\d+ +[a-z-]+(\s+Level: | +(error|warning|info) )|^\[\s*\{\s*"id": ?"AXC-/,
  dryRun: /^\{\s*"claims": ?\[(\],\s*"servers"|[^]*?"served": ?\w+,\s*"confidence")/,
};

const ENDS = {
  report: /(^|\n)(No findings|Found \d|The check failed).*\. Checked .*\s*(\nTo .*, run: .*\s*)*$/,
  stream: /(^|\n)[\d,]+ errors?, [\d,]+ warnings?, [\d,]+ info in .*\s*$/,
  tools: /, about [\d,]+ tokens\. Token counts are estimates\..*\s*$/,
  dryRun: /\nDry run: .* Nothing was contacted\.\s*$/,
};

function edgesOf(location: string): [head: string, tail: string] {
  const descriptor = openSync(location, "r");
  const buffer = Buffer.alloc(EDGE_BYTES);
  const from = (at: number) => buffer.toString("utf8", 0, readSync(descriptor, buffer, 0, EDGE_BYTES, at));
  try {
    return [from(0), from(Math.max(0, fstatSync(descriptor).size - EDGE_BYTES))];
  } finally {
    closeSync(descriptor);
  }
}

/** A patch bears no mark of who made it, so one counts only when another is to be written. */
export function isEarlierOutput(location: string, isPatch: boolean): boolean {
  const [head, tail] = edgesOf(location);
  return (
    (isPatch && /^--- "?a\//.test(head)) ||
    Object.values(STARTS).some((start) => start.test(head)) ||
    Object.values(ENDS).some((end) => end.test(tail))
  );
}
