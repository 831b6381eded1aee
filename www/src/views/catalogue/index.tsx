import { useSignal } from "@preact/signals";
import type { Inspection } from "ax-check";
import { Wrench } from "lucide";
import { analysis, isChecking } from "../../analysis/results.ts";
import { formatNumber, percent } from "../../format.ts";
import { Empty } from "../../ui/empty.tsx";
import { SearchField } from "../../ui/fields.tsx";
import { Icon } from "../../ui/icon.tsx";
import { Unchecked } from "../../ui/unchecked.tsx";
import { workspace } from "../../workspace/store.ts";
import { ADD_ACTIONS } from "../editor/file-menus.tsx";
import { Coverage, missingNames } from "./coverage.tsx";
import { isDuplicate, LookAlikes } from "./look-alikes.tsx";
import { TokenCosts } from "./token-costs.tsx";

function Totals({ inspection }: { inspection: Inspection }) {
  const { tools, similar } = inspection;
  const { duplicateThreshold } = workspace.value.settings;
  const served = tools.filter((tool) => tool.served);
  const compared = (number: number) => (served.length > 0 ? formatNumber(number) : "–");
  const totals = {
    Tools: formatNumber(tools.length),
    "Tokens, estimated": formatNumber(tools.reduce((sum, tool) => sum + tool.tokens, 0)),
    [`Alike from ${percent(duplicateThreshold)}`]: formatNumber(
      similar.filter((pair) => isDuplicate(pair, duplicateThreshold)).length,
    ),
    "Named, not served": compared(missingNames(inspection).length),
    Undocumented: compared(served.filter((tool) => !tool.documented).length),
  };
  return (
    <dl class="totals">
      {Object.entries(totals).map(([label, value]) => (
        <div key={label}>
          <dt>{label}</dt>
          <dd>{value}</dd>
        </div>
      ))}
    </dl>
  );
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

export function CatalogueView() {
  const filter = useSignal("");
  const inspection = analysis.value?.inspection;
  if (!inspection) return <Unchecked />;
  if (inspection.tools.length === 0) return <NoTools />;

  const wanted = filter.value.trim().toLowerCase();
  const matches = (name: string) => name.toLowerCase().includes(wanted);
  return (
    <div class="catalogue-view" aria-busy={isChecking.value}>
      <div class="catalogue">
        <div class="catalogue-top">
          <Totals inspection={inspection} />
          <SearchField label="Filter tools by name" value={filter} />
        </div>
        <LookAlikes inspection={inspection} matches={matches} />
        <TokenCosts inspection={inspection} matches={matches} />
        <Coverage inspection={inspection} matches={matches} />
      </div>
    </div>
  );
}
