import type { InspectedTool } from "ax-check";
import { formatNumber } from "../../format.ts";
import { showFile } from "../../navigation.ts";
import { usePaging } from "../../ui/paging.tsx";
import { Card, distinctTools, type SectionProps } from "./card.tsx";

export function TokenCosts({ inspection, matches }: SectionProps) {
  const tools = distinctTools(inspection);
  const costliestFirst = tools.toSorted((a, b) => b.tokens - a.tokens);
  const most = costliestFirst[0]?.tokens || 1;
  const total = tools.reduce((sum, tool) => sum + tool.tokens, 0) || 1;
  const { shown, more, list } = usePaging<InspectedTool, HTMLTableSectionElement>(
    costliestFirst.filter((tool) => matches(tool.name)),
    15,
  );

  return (
    <Card title="Cost in tokens" about="What each definition takes of the model’s context, estimated." class="costs">
      {shown.length === 0 ? (
        <p class="card-note">No tool matches the filter.</p>
      ) : (
        <table>
          <thead class="unseen">
            <tr>
              <th scope="col">Tool</th>
              <th scope="col">Tokens</th>
              <th scope="col">Share of all</th>
            </tr>
          </thead>
          <tbody ref={list}>
            {shown.map(({ name, path, range, tokens }) => (
              <tr key={`${name}:${path}:${range.start.offset}`}>
                <th scope="row">
                  <button type="button" class="tool-name" onClick={() => showFile(path, range)}>
                    {name}
                  </button>
                </th>
                <td class="cost">
                  <span class="cost-bar" style={{ "--share": tokens / most }} />
                  {formatNumber(tokens)}
                </td>
                <td class="cost-share">{((tokens / total) * 100).toFixed(1)}%</td>
              </tr>
            ))}
          </tbody>
        </table>
      )}
      {more}
    </Card>
  );
}
