import { computed, effect, signal } from "@preact/signals";
import { readPreference, writePreference } from "./preferences.ts";

const darkQuery = matchMedia("(prefers-color-scheme: dark)");
const systemTheme = signal(darkQuery.matches ? "dark" : "light");
const chosen = signal(readPreference("theme"));

export const theme = computed(() => (chosen.value === "light" || chosen.value === "dark" ? chosen : systemTheme).value);

/** Switching back to the system's theme follows the system again. */
export function switchTheme(): void {
  const next = theme.value === "dark" ? "light" : "dark";
  chosen.value = next === systemTheme.value ? "system" : next;
  writePreference("theme", chosen.value);
}

export function startTheme(): void {
  darkQuery.addEventListener("change", () => (systemTheme.value = darkQuery.matches ? "dark" : "light"));
  effect(() => void (document.documentElement.dataset.theme = theme.value));
}
