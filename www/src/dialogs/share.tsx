import { useEffect, useState } from "preact/hooks";
import { count, formatNumber, messageOf } from "../format.ts";
import { Dialog } from "../ui/dialog.tsx";
import { CopyField } from "../ui/fields.tsx";
import { encodeFragment } from "../workspace/share-link.ts";
import { workspace } from "../workspace/store.ts";

const LONG_LINK = 8000;

export function ShareDialog() {
  const shared = workspace.value;
  const [{ link, problem }, setResult] = useState<{ link?: string; problem?: string }>({});

  useEffect(() => {
    encodeFragment(shared).then(
      (fragment) => setResult({ link: location.origin + location.pathname + fragment }),
      (error: unknown) => setResult({ problem: messageOf(error) }),
    );
  }, [shared]);

  return (
    <Dialog title="Share this workspace">
      <p>
        The link itself holds {count(shared.files.length, "file")}
        {shared.tree?.length ? `, the names of ${count(shared.tree.length, "other")},` : ""} and your rule settings.
        Nothing is uploaded, and anyone with the link can read them.
      </p>
      {problem ? (
        <p class="problem" role="alert">
          {problem}
        </p>
      ) : (
        <CopyField label="Share link" text={link ?? ""} />
      )}
      {link && link.length > LONG_LINK && (
        <p class="hint">It has {formatNumber(link.length)} characters. Chat and mail apps may cut it short.</p>
      )}
    </Dialog>
  );
}
