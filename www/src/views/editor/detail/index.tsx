import { X } from "lucide";
import { useLayoutEffect, useRef } from "preact/hooks";
import { closeDetail, detail, passageEdit } from "../../../analysis/detail.ts";
import { Icon, LevelIcon } from "../../../ui/icon.tsx";
import { isFocusLost } from "../../../ui/kept-focus.ts";
import { Prose } from "../../../ui/prose.tsx";
import { PassagePreview } from "./passage-preview.tsx";
import { Proof } from "./proof.tsx";

/** The button that closes it goes with it, so the keyboard returns to the finding's place in the list. */
function close(): void {
  const row = document.querySelector<HTMLElement>('.finding-message[aria-current="true"]');
  closeDetail();
  requestAnimationFrame(() => isFocusLost() && row?.focus());
}

/** Two sides of the chosen finding: a statement and what refutes it, or a passage and what it will be. */
export function FindingDetail() {
  const shown = detail.value;
  const sides = useRef<HTMLDivElement>(null);
  const [fingerprint, relatedIndex] = [shown?.finding.fingerprint, shown?.relatedIndex ?? 0];
  useLayoutEffect(() => sides.current?.scrollTo({ top: 0 }), [fingerprint, relatedIndex]);
  if (!shown) return null;

  const { finding, workspace } = shown;
  const edit = passageEdit(finding);
  const related = finding.related?.[relatedIndex];
  return (
    <section
      class="panel finding-detail"
      aria-label={edit ? "Preview" : "Proof"}
      onKeyDown={({ key }) => key === "Escape" && close()}
    >
      <div class="panel-bar">
        <h2 class="eyebrow">{edit ? "Preview" : "Proof"}</h2>
        <p class="detail-message">
          <LevelIcon level={finding.severity} />
          <span>
            <Prose text={finding.message} />
          </span>
        </p>
        <div class="panel-tools">
          <button
            type="button"
            class="icon-button"
            aria-label={`Close the ${edit ? "preview" : "proof"}`}
            onClick={close}
          >
            <Icon of={X} />
          </button>
        </div>
      </div>
      <div class="sides" ref={sides} tabindex={0} role="group" aria-label="Both sides">
        {edit ? (
          <PassagePreview finding={finding} edit={edit} workspace={workspace} />
        ) : (
          related && <Proof finding={finding} related={related} relatedIndex={relatedIndex} workspace={workspace} />
        )}
      </div>
    </section>
  );
}
