import { effect, signal } from "@preact/signals";

export interface Notice {
  text: string;
  kind?: "problem";
  undo?: () => void;
  /** It goes as soon as this is false. Signals that it reads are watched. */
  lastsWhile?: () => boolean;
}

export const notices = signal<readonly Notice[]>([]);

const MOST_SHOWN = 3;
const FADE_AFTER_MS = 6000;

export function dismiss(notice: Notice): void {
  notices.value = notices.value.filter((other) => other !== notice);
}

effect(() => {
  for (const notice of notices.value) if (notice.lastsWhile?.() === false) dismiss(notice);
});

/** A problem, or a notice with an undo, stays until it is dismissed. */
export function notify(notice: Notice): void {
  const others = notices.value.filter((other) => other.undo || other.text !== notice.text);
  notices.value = [...others, notice].slice(-MOST_SHOWN);
  if (!notice.kind && !notice.undo) setTimeout(() => dismiss(notice), FADE_AFTER_MS);
}

export function notifyProblem(text: string): void {
  notify({ text, kind: "problem" });
}
