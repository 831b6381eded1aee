import { Download } from "lucide";
import type { Bump, ChangedTool, ToolChanges, ToolStatus } from "../../../../pkg/core/types.ts";
import { download } from "../../download.ts";
import { formatNumber } from "../../format.ts";
import { Icon } from "../../ui/icon.tsx";
import { usePaging } from "../../ui/paging.tsx";
import { Prose } from "../../ui/prose.tsx";
import { Totals } from "../../ui/totals.tsx";
import { Card } from "../catalogue/card.tsx";

const ADVICE: Record<Bump, string> = {
  major: "A call that worked may now fail, so this is a major release.",
  minor: "No call is known to break, so this is a minor release.",
  patch: "Only descriptions or hints changed, so this is a patch release.",
  none: "No tool is known to have changed.",
};

const TONES: Record<ToolStatus, string> = {
  added: "success",
  removed: "error",
  renamed: "warning",
  changed: "info",
  unread: "neutral",
};

function Tool({ tool: { name, from, status, description, changes } }: { tool: ChangedTool }) {
  return (
    <li class="changed-tool">
      <span class={`tag ${TONES[status]}`}>{status}</span>
      <div>
        <h3>
          {from && `${from} → `}
          {name}
        </h3>
        {status === "added" && description && <p class="hint">{description}</p>}
        {status === "unread" && <p class="hint">It was not found, but the later list may not be whole.</p>}
        {changes.map(({ message, breaking }, index) => (
          <p key={index}>
            <Prose text={message} /> {breaking && <span class="tag error">breaking</span>}
          </p>
        ))}
      </div>
    </li>
  );
}

export function Changes({ changes, markdown }: { changes: ToolChanges; markdown: string }) {
  const { bump, tools, count, tokens, gaps } = changes;
  const { shown, more, list } = usePaging(
    tools.toSorted((a, b) => Number(b.breaking) - Number(a.breaking)),
    50,
  );
  const totals = {
    Tools: `${formatNumber(count.before)} → ${formatNumber(count.after)}`,
    "Tokens, estimated": `${formatNumber(tokens.before)} → ${formatNumber(tokens.after)}`,
    "Tools that break calls": formatNumber(tools.filter(({ breaking }) => breaking).length),
  };
  const notes = tools.length > 0 && (
    <button type="button" class="button" onClick={() => download("tool-changes.md", markdown)}>
      <Icon of={Download} />
      Release notes
    </button>
  );
  return (
    <Card title="What changed in the tools" about={ADVICE[bump]} class="tool-changes" tools={notes}>
      <Totals totals={totals} />
      {gaps.map((gap) => (
        <p key={gap} class="card-note">
          A side may lack tools. <Prose text={gap} />
        </p>
      ))}
      <ul ref={list}>
        {shown.map((tool) => (
          <Tool key={`${tool.status} ${tool.name}`} tool={tool} />
        ))}
      </ul>
      {more}
    </Card>
  );
}
