import type { ComponentChild, RefObject } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { formatNumber } from "../format.ts";
import { controlsOf, useArrowKeys } from "./arrow-keys.ts";

const LARGEST_STEP = 300;

interface Paging<Item, List> {
  shown: Item[];
  /** The button that shows more. */
  more: ComponentChild;
  /** For the element whose children are the shown items. */
  list: RefObject<List | null>;
}

/** The first of a long list, and a button for more. Thousands of rows would make typing lag. */
export function usePaging<Item, List extends HTMLElement = HTMLUListElement>(
  items: readonly Item[],
  first: number,
): Paging<Item, List> {
  const [limit, setLimit] = useState(first);
  const list = useArrowKeys<List>(":scope > *");
  const earlierLimit = useRef(first);

  // The button may be gone now, and the reader goes on at the first new item.
  useLayoutEffect(() => {
    const next = limit > earlierLimit.current && list.current?.children[earlierLimit.current];
    earlierLimit.current = limit;
    if (next) controlsOf(next)[0]?.focus();
  }, [limit, list]);

  const step = Math.min(items.length - limit, LARGEST_STEP);
  const more = step > 0 && (
    <button type="button" class="button small show-more" onClick={() => setLimit(limit + step)}>
      Show {formatNumber(step)} more
    </button>
  );
  return { shown: items.slice(0, limit), more, list };
}
