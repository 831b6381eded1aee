import { useState } from "preact/hooks";
import { analysis, failure, isChecking } from "../analysis/results.ts";
import { count, formatNumber, messageOf } from "../format.ts";
import { useArrowKeys } from "../ui/arrow-keys.ts";
import { Dialog, DialogButtons } from "../ui/dialog.tsx";
import { CopyField } from "../ui/fields.tsx";
import { chooseFiles, chooseOwnFiles, makeLink, toShared } from "../workspace/sharing.ts";
import { workspace } from "../workspace/store.ts";
import { useAnswer } from "./use-answer.ts";

const LONG_LINK = 8000;

interface Outcome {
  link?: string;
  differing?: string[];
  problem?: string;
}

export function ShareDialog() {
  const [whole, own, checking] = [workspace.value, analysis.value, isChecking.value];
  const { files, tree } = whole;
  const [ticked, setTicked] = useState<ReadonlyMap<string, boolean>>(new Map());
  const [withNames, setWithNames] = useState(true);
  const [isAsked, setAsked] = useState(false);
  const list = useArrowKeys<HTMLUListElement>();

  const choice = useAnswer(async (signal) => (own ? chooseFiles(own, signal) : chooseOwnFiles(whole)), !checking, [
    own,
    whole,
  ]);
  const isIn = (path: string) => ticked.get(path) ?? choice?.leftOut.has(path) === false;
  const leftOut = new Set(files.map(({ path }) => path).filter((path) => !isIn(path)));
  const outcome = useAnswer<Outcome>(
    () => makeLink(toShared(whole, leftOut, withNames), own).catch((error: unknown) => ({ problem: messageOf(error) })),
    isAsked && choice !== undefined,
    [choice, ticked, withNames],
  );
  const { link, differing = [], problem } = outcome ?? {};

  return (
    <Dialog title="Share this workspace" onSubmit={() => setAsked(true)}>
      <p role="status">
        {choice
          ? `The link itself will hold ${count(files.length - leftOut.size, "file")} and your settings.`
          : "Finding the files that the report needs…"}{" "}
        Nothing is uploaded, and anyone with the link can read them.
      </p>
      {failure.value && (
        <p class="problem">The check failed, so the page cannot tell which files a report needs. Tick those to send.</p>
      )}
      <ul
        class="choices"
        aria-label="Files in the link"
        aria-busy={!choice}
        ref={list}
        onChange={() => setAsked(false)}
      >
        {files
          .map(({ path }) => path)
          .toSorted()
          .map((path) => (
            <li key={path}>
              <label>
                <input
                  type="checkbox"
                  checked={isIn(path)}
                  disabled={!choice}
                  onChange={({ currentTarget }) => setTicked(new Map(ticked).set(path, currentTarget.checked))}
                />
                <span>{path}</span>
                <small class="hint">{choice?.reasons.get(path)}</small>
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
      {differing.length > 0 && (
        <div class="problem" role="alert">
          <p>Whoever opens this link will not see your report.</p>
          {differing.map((sentence) => (
            <p key={sentence}>{sentence}</p>
          ))}
        </div>
      )}
      {link && own && differing.length === 0 && <p>The link gives the same tools and findings as you have.</p>}
      {link && <CopyField label="Share link" text={link} />}
      {link && link.length > LONG_LINK && (
        <p class="hint">It has {formatNumber(link.length)} characters. Chat and mail apps may cut it short.</p>
      )}
      <DialogButtons submit="Make the link" busy={isAsked && !outcome} />
    </Dialog>
  );
}
