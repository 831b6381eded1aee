import { AxCheckPreview } from "./element.ts";
import type { FailureEvent, ReportEvent } from "./props.ts";

export { AxCheckPreview };
export type { Linter } from "./linter.ts";
export { setLinter } from "./page.ts";
export type { AxCheckPreviewProps } from "./props.ts";
export type { Catalogue } from "./request.ts";

const TAG = "ax-check-preview";

declare global {
  interface HTMLElementTagNameMap {
    [TAG]: AxCheckPreview;
  }
  interface GlobalEventHandlersEventMap {
    "ax-check-report": ReportEvent;
    "ax-check-error": FailureEvent;
  }
}

// A server has no registry, and a page may load this script twice.
if (typeof customElements !== "undefined" && !customElements.get(TAG)) customElements.define(TAG, AxCheckPreview);
