import { AxCheckPreview } from "./element.ts";

export { AxCheckPreview };
export { setLinter, type Linter } from "./linter.ts";
export type { Catalogue } from "./request.ts";

const TAG = "ax-check-preview";

declare global {
  interface HTMLElementTagNameMap {
    [TAG]: AxCheckPreview;
  }
}

// A server has no registry, and a page may load this script twice.
if (typeof customElements !== "undefined" && !customElements.get(TAG)) customElements.define(TAG, AxCheckPreview);
