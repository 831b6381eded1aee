// In this page's memory only, so that listing again is one click. They never reach the workspace.

import { computed, signal } from "@preact/signals";

export const url = signal("");
export const headerName = signal("Authorization");
export const headerValue = signal("");

/** The last value that was sent, and where to. */
const sent = signal<{ value: string; to: URL } | undefined>(undefined);

/** The port and the path may be corrected. What went over HTTPS does not go in the clear. */
function mayFollow(to: URL, address: string): boolean {
  if (!URL.canParse(address)) return false;
  const { hostname, protocol } = new URL(address);
  return hostname === to.hostname && (protocol === to.protocol || protocol === "https:");
}

/** The server that the header's value was for, while the URL names another. */
export const withheldFor = computed(() => {
  const to = sent.value?.to;
  return to && !mayFollow(to, url.value) ? to.origin : undefined;
});

// A value must not go to the next host unnoticed. It comes back with its own, since a URL is typed key by key.
withheldFor.subscribe((origin) => {
  if (origin) headerValue.value = "";
  else if (sent.value) headerValue.value = sent.value.value;
});

export function noteSent(address: string, value: string): void {
  sent.value = value && URL.canParse(address) ? { value, to: new URL(address) } : undefined;
}
