import type { RefObject } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";

const CONTROLS = "button, input, summary";

export function controlsOf(item: Element): HTMLElement[] {
  return [item, ...item.querySelectorAll(CONTROLS)].filter((one): one is HTMLElement => one.matches(CONTROLS));
}

/** The arrow keys move between a list's items, and Tab stops in one item only, so a long list is quick to leave. */
export function useArrowKeys<List extends HTMLElement>(itemSelector = "li"): RefObject<List | null> {
  const ref = useRef<List>(null);
  const lastFocused = useRef<Element | undefined>(undefined);

  useLayoutEffect(() => {
    const list = ref.current;
    if (!list) return undefined;
    const items = [...list.querySelectorAll(itemSelector)];
    const holding = (element: Element | null) => items.find((item) => item.contains(element));

    function setTabStop(): void {
      lastFocused.current = holding(document.activeElement) ?? lastFocused.current;
      const current = list?.querySelector('[aria-current="true"]') ?? null;
      const stop = holding(lastFocused.current ?? null) ?? holding(current) ?? items[0];
      for (const item of items) for (const control of controlsOf(item)) control.tabIndex = item === stop ? 0 : -1;
    }

    function move(event: KeyboardEvent): void {
      const index = items.findIndex((item) => item.contains(document.activeElement));
      const next = items[{ ArrowDown: index + 1, ArrowUp: index - 1, Home: 0, End: items.length - 1 }[event.key] ?? -1];
      if (index < 0 || !next) return;
      event.preventDefault();
      controlsOf(next)[0]?.focus();
    }

    setTabStop();
    const listening = new AbortController();
    list.addEventListener("focusin", setTabStop, { signal: listening.signal });
    list.addEventListener("keydown", move, { signal: listening.signal });
    return () => listening.abort();
  });
  return ref;
}
