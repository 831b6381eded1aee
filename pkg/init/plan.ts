import { causeOf } from "../project/errors.ts";
import { Fault } from "./edit/text.ts";
import { type Part, PARTS } from "./parts.ts";
import type { Setting } from "./setting.ts";

export interface Change {
  kind: "change";
  part: Part;
  path: string;
  /** Undefined for a new file. */
  before: string | undefined;
  after: string;
}

export type Step =
  | Change
  | { kind: "present"; part: Part; path: string }
  | { kind: "unfit"; part: Part }
  | { kind: "refused"; part: Part; reason: string };

function planPart(setting: Setting, part: Part): Step {
  const other = part.elsewhere?.(setting);
  if (other) return { kind: "present", part, path: other };
  const path = part.path(setting);
  try {
    const before = setting.files.open(path);
    const bom = before?.startsWith("\uFEFF") ? "\uFEFF" : "";
    const after = bom + part.edit(before?.slice(bom.length) ?? "", setting);
    return after === before ? { kind: "present", part, path } : { kind: "change", part, path, before, after };
  } catch (error) {
    const place = error instanceof Fault ? `${path}:${error.place}` : path;
    return { kind: "refused", part, reason: `${place}: ${causeOf(error)}. The file is left as it is.` };
  }
}

/** What init would do, for the chosen parts or else for those that fit. Writes nothing. */
export function planSetup(setting: Setting, chosen: readonly Part[] | undefined): Step[] {
  return PARTS.filter((part) => chosen?.includes(part) ?? true).map((part) =>
    chosen || part.fits(setting) ? planPart(setting, part) : { kind: "unfit", part },
  );
}
