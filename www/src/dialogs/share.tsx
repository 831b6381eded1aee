import { useMemo, useState } from "preact/hooks";
import { analysis } from "../analysis/results.ts";
import { count, formatNumber, messageOf } from "../format.ts";
import { useArrowKeys } from "../ui/arrow-keys.ts";
import { Dialog, DialogButtons } from "../ui/dialog.tsx";
import { CopyField } from "../ui/fields.tsx";
import { encodeFragment } from "../workspace/share-link.ts";
import { reasonsToLeaveOut, toShared } from "../workspace/sharing.ts";
import { workspace } from "../workspace/store.ts";

const LONG_LINK = 8000;

export function ShareDialog() {
  const { files, tree } = workspace.value;
  const result = analysis.value;
  const reasons = useMemo(() => reasonsToLeaveOut(files, result), [files, result]);
  const [ticked, setTicked] = useState<ReadonlyMap<string, boolean>>(new Map());
  const [withNames, setWithNames] = useState(true);
  const [{ link, problem }, setOutcome] = useState<{ link?: string; problem?: string }>({});
  const list = useArrowKeys<HTMLUListElement>();
  const leftOut = new Set(files.map(({ path }) => path).filter((path) => !(ticked.get(path) ?? !reasons.has(path))));

  function makeLink(): void {
    encodeFragment(toShared(workspace.value, leftOut, withNames)).then(
      (fragment) => setOutcome({ link: location.origin + location.pathname + fragment }),
      (error: unknown) => setOutcome({ problem: messageOf(error) }),
    );
  }

  return (
    <Dialog title="Share this workspace" onSubmit={makeLink}>
      <p>
        The link itself will hold {count(files.length - leftOut.size, "file")} and your settings. Nothing is uploaded,
        and anyone with the link can read them.
      </p>
      <ul class="choices" aria-label="Files in the link" ref={list} onChange={() => setOutcome({})}>
        {files
          .map(({ path }) => path)
          .toSorted()
          .map((path) => (
            <li key={path}>
              <label>
                <input
                  type="checkbox"
                  checked={!leftOut.has(path)}
                  onChange={({ currentTarget }) => setTicked(new Map(ticked).set(path, currentTarget.checked))}
                />
                <span>{path}</span>
                <small class="hint">{reasons.get(path)}</small>
              </label>
            </li>
          ))}
        {tree && (
          <li>
            <label>
              <input type="checkbox" checked={withNames} onChange={() => setWithNames(!withNames)} />
              <span>
                The names of {count(tree.length + leftOut.size, "other file")}, and of the code’s environment variables
              </span>
            </label>
          </li>
        )}
      </ul>
      {problem && (
        <p class="problem" role="alert">
          {problem}
        </p>
      )}
      {link && <CopyField label="Share link" text={link} />}
      {link && link.length > LONG_LINK && (
        <p class="hint">It has {formatNumber(link.length)} characters. Chat and mail apps may cut it short.</p>
      )}
      <DialogButtons submit="Make the link" />
    </Dialog>
  );
}
