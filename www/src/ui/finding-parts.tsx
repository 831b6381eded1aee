import type { Finding } from "ax-check";
import { Eye, WandSparkles } from "lucide";
import { passageEdit } from "../analysis/detail.ts";
import { applyFix, fixesOf, fixLabel, showFinding } from "../analysis/findings.ts";
import { showRule } from "../navigation.ts";
import { Icon } from "./icon.tsx";
import { Prose } from "./prose.tsx";

const MOST_UNFOLDED = 2;

function RelatedPlaces({ finding }: { finding: Finding }) {
  const links = (finding.related ?? []).map(({ message, path, range }, index) => (
    <button
      key={index}
      type="button"
      class="finding-related"
      onClick={() => showFinding(finding, { relatedIndex: index, goesToRelated: true })}
    >
      <Prose text={message.replace(/\.$/, "")} /> ({path === finding.path ? "line " : `${path}:`}
      {range.start.line})
    </button>
  ));
  if (links.length <= MOST_UNFOLDED) return <>{links}</>;
  return (
    <details class="finding-places">
      <summary>{links.length} related places</summary>
      {links}
    </details>
  );
}

export function FindingHelp({ finding }: { finding: Finding }) {
  return (
    <>
      <p class="finding-help">
        {/* The core's help for a passage is a command, and the page has a button for it. */}
        <Prose text={passageEdit(finding) ? "The fix writes it again from the project." : finding.help} />
      </p>
      <RelatedPlaces finding={finding} />
    </>
  );
}

export function FindingActions({ finding }: { finding: Finding }) {
  return (
    <div class="finding-actions">
      {fixesOf(finding).map((fix, choice) => (
        <button
          key={choice}
          type="button"
          class="button small fix"
          title={fix.safe ? "Safe: it cannot change what the file means" : "A suggestion: check the result"}
          onClick={() => applyFix(finding, choice)}
        >
          <Icon of={WandSparkles} />
          <span>
            <Prose text={fixLabel(fix)} />
          </span>
        </button>
      ))}
      {passageEdit(finding) && (
        <button type="button" class="button small" onClick={() => showFinding(finding)}>
          <Icon of={Eye} />
          Preview
        </button>
      )}
      <button type="button" class="rule-link" title={`About ${finding.name}`} onClick={() => showRule(finding.rule)}>
        {finding.rule}
      </button>
      {finding.confidence === "low" && <span class="tag">low confidence</span>}
    </div>
  );
}
