import { useSignal } from "@preact/signals";
import type { Inspection } from "ax-check";
import { Wrench } from "lucide";
import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import { type Analysis, analysis, isChecking } from "../../analysis/results.ts";
import { duplicateThreshold } from "../../analysis/settings.ts";
import { formatNumber, percent } from "../../format.ts";
import { Empty } from "../../ui/empty.tsx";
import { SearchField } from "../../ui/fields.tsx";
import { Icon } from "../../ui/icon.tsx";
import { useKeptFocus } from "../../ui/kept-focus.ts";
import { Totals } from "../../ui/totals.tsx";
import { Unchecked } from "../../ui/unchecked.tsx";
import { ADD_ACTIONS } from "../editor/file-menus.tsx";
import { distinctTools } from "./card.tsx";
import { Coverage, missingNames } from "./coverage.tsx";
import { LookAlikes, reportedPairs } from "./look-alikes.tsx";
import { StartUpCost } from "./start-up.tsx";
import { TokenCosts } from "./token-costs.tsx";

function ToolTotals({ inspection }: { inspection: Inspection }) {
  const tools = distinctTools(inspection);
  const served = tools.filter((tool) => tool.served);
  const compared = (number: number) => (served.length > 0 ? formatNumber(number) : "–");
  const totals = {
    Tools: formatNumber(tools.length),
    "Tokens, estimated": formatNumber(tools.reduce((sum, tool) => sum + tool.tokens, 0)),
    [`Alike from ${percent(duplicateThreshold.value)}`]: formatNumber(reportedPairs(inspection).length),
    "Named, not served": compared(missingNames(inspection).length),
    Undocumented: compared(served.filter((tool) => !tool.documented).length),
  };
  return <Totals totals={totals} />;
}

function NoTools() {
  return (
    <Empty icon={Wrench} title="No tools in this workspace">
      <p>Add a catalogue to see which tools look alike, what each costs, and which are documented.</p>
      <div class="empty-actions">
        {ADD_ACTIONS.served.map(({ label, icon, run }) => (
          <button key={label} type="button" class="button" onClick={run}>
            <Icon of={icon} />
            {label}
          </button>
        ))}
      </div>
    </Empty>
  );
}

function ToolSections({ inspection }: { inspection: Inspection }) {
  const filter = useSignal("");
  const wanted = filter.value.trim().toLowerCase();
  const matches = (name: string) => name.toLowerCase().includes(wanted);
  return (
    <>
      <div class="catalogue-top">
        <ToolTotals inspection={inspection} />
        <SearchField label="Filter tools by name" value={filter} />
      </div>
      <LookAlikes inspection={inspection} matches={matches} />
      <TokenCosts inspection={inspection} matches={matches} />
      <Coverage inspection={inspection} matches={matches} />
    </>
  );
}

function Sections({ inspection, workspace }: Analysis) {
  return (
    <div class="catalogue">
      {inspection.tools.length > 0 ? <ToolSections inspection={inspection} /> : <NoTools />}
      <StartUpCost workspace={workspace} />
    </div>
  );
}

/** It is hidden and not removed, so that its filter and its place outlast a jump to the editor. */
export function CatalogueView({ hidden }: { hidden: boolean }) {
  const scroller = useRef<HTMLDivElement>(null);
  const kept = useRef<{ result?: Analysis; scrollTop: number }>({ scrollTop: 0 }).current;
  // While it is hidden it stays as it was, and costs typing nothing.
  if (!hidden) kept.result = analysis.value;
  const { result } = kept;
  const sections = useMemo(() => result && <Sections {...result} />, [result]);

  useKeptFocus(scroller, hidden);
  useLayoutEffect(() => {
    if (!hidden) scroller.current?.scrollTo({ top: kept.scrollTop });
  }, [hidden, kept]);

  return (
    <div
      class="catalogue-view"
      ref={scroller}
      hidden={hidden}
      aria-busy={isChecking.value}
      onScroll={({ currentTarget }) => hidden || (kept.scrollTop = currentTarget.scrollTop)}
    >
      {sections ?? (!hidden && <Unchecked />)}
    </div>
  );
}
