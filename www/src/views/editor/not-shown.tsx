import type { Report } from "ax-check";
import { ChevronRight } from "lucide";
import { rules } from "../../analysis/results.ts";
import { isOn, showsLowConfidence } from "../../analysis/settings.ts";
import { count } from "../../format.ts";
import { groupBy } from "../../group-by.ts";
import { showRule } from "../../navigation.ts";
import { Icon } from "../../ui/icon.tsx";
import { Prose } from "../../ui/prose.tsx";
import { changeSettings } from "../../workspace/edits.ts";
import { isOnByDefault } from "../../workspace/model.ts";
import { workspace } from "../../workspace/store.ts";

function RuleLinks({ ids }: { ids: readonly string[] }) {
  return (
    <p class="rule-links">
      {[...new Set(ids)].map((id) => (
        <button key={id} type="button" class="rule-link" onClick={() => showRule(id)}>
          {id}
        </button>
      ))}
    </p>
  );
}

/** Everything that a short list of findings might hide: silence is not a pass. */
export function NotShown({ report: { skipped, summary, notes = [] } }: { report: Report }) {
  const { folder } = workspace.value;
  const unread = skipped.filter(({ rule }) => rule === "*");
  const skippedRules = skipped.filter(({ rule }) => rule !== "*");
  const off = rules.value.filter((rule) => isOnByDefault(rule) && !isOn(rule));
  const guesses = showsLowConfidence.value ? 0 : summary.lowConfidence;
  const headline = [
    skippedRules.length > 0 && `${count(new Set(skippedRules.map(({ rule }) => rule)).size, "rule")} skipped`,
    unread.length > 0 && `${count(unread.length, "file")} not read`,
    off.length > 0 && `${off.length} switched off`,
    guesses > 0 && `${guesses} unsure`,
    summary.suppressed > 0 && `${summary.suppressed} suppressed`,
    folder && "no git history",
    notes.length > 0 && count(notes.length, "note"),
  ].filter(Boolean);
  if (headline.length === 0) return <p class="panel-foot">No rule was skipped</p>;

  return (
    <details class="not-shown">
      <summary class="panel-foot">
        <Icon of={ChevronRight} />
        <span class="truncate">{headline.join(" · ")}</span>
      </summary>
      <ul tabindex={0} aria-label="What is not shown">
        {[...groupBy(skippedRules, ({ reason }) => reason)].map(([reason, group]) => (
          <li key={reason}>
            Skipped: <Prose text={reason} />
            <RuleLinks ids={group.map(({ rule }) => rule)} />
          </li>
        ))}
        {unread.map(({ path, reason }) => (
          <li key={path}>
            <code>{path}</code>: <Prose text={reason} />
          </li>
        ))}
        {off.length > 0 && (
          <li>
            Switched off here or by the config file
            <RuleLinks ids={off.map(({ id }) => id)} />
          </li>
        )}
        {guesses > 0 && (
          <li>
            {count(guesses, "finding")} of low confidence.{" "}
            <button type="button" class="link" onClick={() => changeSettings({ lowConfidence: true })}>
              Show {guesses === 1 ? "it" : "them"}
            </button>
          </li>
        )}
        {summary.suppressed > 0 && (
          <li>{count(summary.suppressed, "finding")} silenced by a comment or the baseline.</li>
        )}
        {folder && (
          <li>
            A browser cannot read git’s history, or see a symlink that git does not track. The command line finds more
            stale paths and names, and says what became of them.
          </li>
        )}
        {notes.map((note) => (
          <li key={note}>
            <Prose text={note} />
          </li>
        ))}
      </ul>
    </details>
  );
}
