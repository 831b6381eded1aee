import type { InspectedTool, Inspection } from "ax-check";
import type { ComponentChildren } from "preact";

export interface SectionProps {
  inspection: Inspection;
  /** Whether the filter lets a name through. */
  matches: (name: string) => boolean;
}

/** A list that the project generates from its source repeats the served tools, which count once. */
export function distinctTools({ tools }: Inspection): InspectedTool[] {
  const served = new Set(tools.filter((tool) => tool.served).map(({ name }) => name));
  return tools.filter((tool) => tool.served || !served.has(tool.name));
}

interface CardProps {
  title: string;
  about: string;
  class: string;
  tools?: ComponentChildren;
  children: ComponentChildren;
}

export function Card({ title, about, class: extra, tools, children }: CardProps) {
  return (
    <section class={`panel card ${extra}`} aria-label={title}>
      <div class="card-head">
        <div>
          <h2>{title}</h2>
          <p>{about}</p>
        </div>
        {tools}
      </div>
      {children}
    </section>
  );
}
