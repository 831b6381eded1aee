import type { ComponentChild } from "preact";
import { useState } from "preact/hooks";
import { formatNumber } from "../format.ts";

const LARGEST_STEP = 300;

/** The first of a long list, and a button for more. Thousands of rows would make typing lag. */
export function usePaging<T>(items: readonly T[], first: number): [shown: T[], more: ComponentChild] {
  const [limit, setLimit] = useState(first);
  const step = Math.min(items.length - limit, LARGEST_STEP);
  const more = step > 0 && (
    <button type="button" class="button small show-more" onClick={() => setLimit(limit + step)}>
      Show {formatNumber(step)} more
    </button>
  );
  return [items.slice(0, limit), more];
}
