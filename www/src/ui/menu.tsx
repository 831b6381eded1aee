import { Check, type IconNode } from "lucide";
import type { ComponentChildren } from "preact";
import { useId, useRef, useState } from "preact/hooks";
import { Icon } from "./icon.tsx";

const EDGE = 8;

function moveFocus(menu: HTMLElement, event: KeyboardEvent): void {
  const items = [...menu.querySelectorAll("button")];
  const index = items.indexOf(document.activeElement as HTMLButtonElement);
  const next = { ArrowDown: (index + 1) % items.length, ArrowUp: Math.max(index, 0) - 1, Home: 0, End: -1 }[event.key];
  if (next === undefined) return;
  event.preventDefault();
  items.at(next)?.focus();
}

/** Under its button, on the side that has more room. */
function place(menu: HTMLElement, button: HTMLElement): void {
  const { left, right, bottom } = button.getBoundingClientRect();
  const opensRight = left < innerWidth / 2;
  const inset = innerWidth < 480 ? EDGE : Math.max(EDGE, opensRight ? left : innerWidth - right);
  menu.style.inset = `${bottom + 6}px ${opensRight ? "auto" : `${inset}px`} auto ${opensRight ? `${inset}px` : "auto"}`;
  menu.style.maxHeight = `${innerHeight - bottom - 6 - EDGE}px`;
}

interface MenuProps {
  label: string;
  class: string;
  button: ComponentChildren;
  children: ComponentChildren;
}

/** A native popover, which brings closing by Escape or a click outside, and the focus's return. */
export function Menu({ label, class: buttonClass, button, children }: MenuProps) {
  const id = useId();
  const trigger = useRef<HTMLButtonElement>(null);
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      <button
        ref={trigger}
        type="button"
        class={buttonClass}
        popovertarget={id}
        title={label}
        aria-label={label}
        aria-haspopup="menu"
        aria-expanded={isOpen}
      >
        {button}
      </button>
      <div
        id={id}
        class="menu"
        popover="auto"
        role="menu"
        aria-label={label}
        onBeforeToggle={({ currentTarget }) => place(currentTarget, trigger.current as HTMLElement)}
        onToggle={({ currentTarget, newState }) => {
          setOpen(newState === "open");
          if (newState === "open") currentTarget.querySelector("button")?.focus();
        }}
        onKeyDown={(event) => {
          if (event.key === "Tab") event.currentTarget.hidePopover();
          else moveFocus(event.currentTarget, event);
        }}
      >
        {children}
      </div>
    </>
  );
}

interface MenuItemProps {
  icon?: IconNode;
  hint?: string;
  current?: boolean;
  onSelect: () => void;
  children: ComponentChildren;
}

export function MenuItem({ icon, hint, current, onSelect, children }: MenuItemProps) {
  return (
    <button
      type="button"
      role="menuitem"
      aria-current={current}
      onClick={({ currentTarget }) => {
        currentTarget.closest<HTMLElement>("[popover]")?.hidePopover();
        onSelect();
      }}
    >
      {icon && <Icon of={icon} />}
      <span class="menu-text">
        <span>{children}</span>
        {hint && <small>{hint}</small>}
      </span>
      {current && <Icon of={Check} class="menu-current" />}
    </button>
  );
}

export function MenuGroup({ title, children }: { title?: string; children: ComponentChildren }) {
  return (
    <div role="group" aria-label={title}>
      {title && (
        <div class="eyebrow" aria-hidden="true">
          {title}
        </div>
      )}
      {children}
    </div>
  );
}
