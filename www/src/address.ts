// The place in the page is in its address, so that a reload keeps it, Back returns to it, and a rule can be linked to.

import { batch, effect } from "@preact/signals";
import { percentDecoded } from "../../pkg/mcp/percent-decoded.ts";
import { activePane, openPaths, selectedRule, showFile, type View, view, VIEWS } from "./navigation.ts";

/** Such as `#/rules/AXC-F006`, `#/catalogue` or `#/editor/docs/guide.md`. */
export function currentAddress(): string {
  const details: Partial<Record<View, string>> = {
    editor: openPaths.value[activePane.value],
    rules: selectedRule.value,
  };
  const detail = details[view.value];
  const parts = [view.value, ...(detail?.split("/") ?? [])].map((part) =>
    encodeURIComponent(part.replace(/\p{Cs}/gu, "\uFFFD")),
  );
  return location.pathname + location.search + (view.value === "editor" && !detail ? "" : `#/${parts.join("/")}`);
}

function goToAddress(): void {
  const [match, name, detail = ""] = new RegExp(`^(?:#/(${VIEWS.join("|")})/?(.*)|#?)$`).exec(location.hash) ?? [];
  if (match === undefined) return;
  batch(() => {
    view.value = VIEWS.find((known) => known === name) ?? "editor";
    if (name === "rules") selectedRule.value = percentDecoded(detail) || undefined;
    if (name === "editor") showFile(percentDecoded(detail));
  });
}

export function startAddresses(): void {
  goToAddress();
  let isArriving = false;
  addEventListener("hashchange", () => {
    isArriving = true;
    goToAddress();
    isArriving = false;
  });
  let lastView: View | undefined;
  effect(() => {
    const address = currentAddress();
    // Back is for views and rules. It would be of no use if it went through every file.
    const isStep = lastView !== undefined && (view.value !== lastView || view.value === "rules") && !isArriving;
    lastView = view.value;
    if (address === location.pathname + location.search + location.hash) return;
    history[isStep ? "pushState" : "replaceState"](null, "", address);
  });
}
