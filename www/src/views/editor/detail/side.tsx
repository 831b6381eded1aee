import type { ComponentChildren } from "preact";
import { Prose } from "../../../ui/prose.tsx";

interface SideProps {
  title: string;
  tone: string;
  /** Stands beside the title. */
  action?: ComponentChildren;
  children: ComponentChildren;
}

/** One half of a finding's detail. */
export function Side({ title, tone, action, children }: SideProps) {
  return (
    <div class={`side ${tone}`} role="group" aria-label={title}>
      <div class="side-head">
        <h3>
          <Prose text={title} />
        </h3>
        {action}
      </div>
      {children}
    </div>
  );
}
