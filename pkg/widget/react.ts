// The types of `ax-check/react`, whose script is the widget's own.

import type { DetailedHTMLProps, HTMLAttributes } from "react";
import type { AxCheckPreview, AxCheckPreviewProps } from "./index.ts";

export * from "./index.ts";

export type ReactPreviewProps = DetailedHTMLProps<HTMLAttributes<AxCheckPreview>, AxCheckPreview> & AxCheckPreviewProps;

declare module "react" {
  namespace JSX {
    interface IntrinsicElements {
      "ax-check-preview": ReactPreviewProps;
    }
  }
}
