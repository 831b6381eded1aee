import { X } from "lucide";
import { isImporting } from "../import/import-items.ts";
import { dismiss, type Notice, notices } from "../notices.ts";
import { Icon, LevelIcon } from "../ui/icon.tsx";
import { Prose } from "../ui/prose.tsx";
import { ignoreRepeatedClick } from "../ui/single-click.ts";

/** Its buttons go with it, and the keyboard would be left nowhere. */
function close(notice: Notice): void {
  document.querySelector("main")?.focus();
  dismiss(notice);
}

export function Notices() {
  return (
    <section class="notices" aria-label="Notices" aria-live="polite" onClickCapture={ignoreRepeatedClick}>
      {notices.value.map((notice) => (
        <div key={notice} class="notice">
          {notice.kind && <LevelIcon level="error" />}
          <p>
            <Prose text={notice.text} />
          </p>
          {notice.undo && (
            <button
              type="button"
              class="button small"
              onClick={() => {
                close(notice);
                notice.undo?.();
              }}
            >
              Undo
            </button>
          )}
          <button type="button" class="icon-button" aria-label="Dismiss" onClick={() => close(notice)}>
            <Icon of={X} />
          </button>
        </div>
      ))}
      {isImporting.value && (
        <div class="notice">
          <p>Reading…</p>
        </div>
      )}
    </section>
  );
}
