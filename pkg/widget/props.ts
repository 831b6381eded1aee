import type { SurfaceFile } from "../core/engine.ts";
import type { Options, Report } from "../core/types.ts";
import type { Catalogue } from "./request.ts";

export type ReportEvent = CustomEvent<Report>;
export type FailureEvent = CustomEvent<unknown>;

/** What `<ax-check-preview>` takes in JSX. A string is JSON, as in the attribute. */
export interface AxCheckPreviewProps {
  value?: string | undefined;
  path?: string | undefined;
  editable?: boolean | "" | undefined;
  catalogue?: Catalogue | string | undefined;
  options?: Options | string | undefined;
  files?: readonly SurfaceFile[] | string | undefined;
  "onax-check-report"?: ((event: ReportEvent) => void) | undefined;
  "onax-check-error"?: ((event: FailureEvent) => void) | undefined;
}
