import { X } from "lucide";
import type { ComponentChildren } from "preact";
import { useId, useLayoutEffect, useRef } from "preact/hooks";
import { closeDialog } from "../navigation.ts";
import { Icon } from "./icon.tsx";

interface DialogProps {
  title: string;
  onSubmit?: () => void;
  children: ComponentChildren;
}

export function Dialog({ title, onSubmit, children }: DialogProps) {
  const titleId = useId();
  const element = useRef<HTMLDialogElement>(null);

  useLayoutEffect(() => {
    const dialog = element.current;
    dialog?.showModal();
    // Closing before removal gives the focus back to what opened it.
    return () => dialog?.close();
  }, []);

  return (
    <dialog ref={element} aria-labelledby={titleId} onClose={closeDialog}>
      <form
        onSubmit={(event) => {
          event.preventDefault();
          onSubmit?.();
        }}
      >
        <h2 id={titleId}>{title}</h2>
        {children}
      </form>
      <button type="button" class="icon-button dialog-close" aria-label="Close" onClick={closeDialog}>
        <Icon of={X} />
      </button>
    </dialog>
  );
}

export function DialogButtons({ submit, busy }: { submit: string; busy?: boolean }) {
  return (
    <div class="dialog-buttons">
      <button type="button" class="button" onClick={closeDialog}>
        Cancel
      </button>
      <button type="submit" class="button primary" aria-disabled={busy}>
        {submit}
      </button>
    </div>
  );
}
