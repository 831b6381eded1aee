import type { RefObject } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";

/** Whether the keyboard is on no control, or on one that has been hidden. */
export function isFocusLost(): boolean {
  const focused = document.activeElement;
  return !focused || focused.matches("body, main") || focused.getClientRects().length === 0;
}

/** An edit elsewhere may have rebuilt the control. Its successor has the same text, in the same part of the view. */
function successorOf(control: HTMLElement, part: Element | null): HTMLElement | undefined {
  if (control.isConnected) return control;
  return [...(part?.querySelectorAll("button") ?? [])].find(({ textContent }) => textContent === control.textContent);
}

/** For a view that is hidden and shown again: the keyboard goes on where it left off. */
export function useKeptFocus(root: RefObject<HTMLElement | null>, hidden: boolean): void {
  const last = useRef<{ control: HTMLElement; part: Element | null } | undefined>(undefined);

  useLayoutEffect(() => {
    if (hidden) return undefined;
    const left = last.current;
    // After the render, so that a jump to a place in this view comes first.
    queueMicrotask(() => left && isFocusLost() && successorOf(left.control, left.part)?.focus({ preventScroll: true }));

    function remember({ target }: FocusEvent): void {
      if (target instanceof HTMLElement) last.current = { control: target, part: target.closest("section") };
    }
    const listening = new AbortController();
    root.current?.addEventListener("focusin", remember, { signal: listening.signal });
    return () => listening.abort();
  }, [root, hidden]);
}
