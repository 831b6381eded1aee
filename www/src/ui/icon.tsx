import type { Severity } from "ax-check";
import { CircleX, Info, TriangleAlert, type IconNode } from "lucide";
import { createElement } from "preact";

export function Icon({ of: shape, label, class: extra = "" }: { of: IconNode; label?: string; class?: string }) {
  return (
    <svg class={`icon ${extra}`} viewBox="0 0 24 24" role="img" aria-label={label} aria-hidden={!label}>
      {shape.map(([tag, attributes]) => createElement(tag, attributes))}
    </svg>
  );
}

const LEVEL_SHAPES = { error: CircleX, warning: TriangleAlert, info: Info };

/** Each level has its own shape, so that colour is never the only sign. */
export function LevelIcon({ level, decorative }: { level: Severity; decorative?: boolean }) {
  return <Icon of={LEVEL_SHAPES[level]} label={decorative ? undefined : level} class={`level-icon ${level}`} />;
}
