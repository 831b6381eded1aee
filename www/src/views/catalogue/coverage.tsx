import type { Claim, Inspection, Range } from "ax-check";
import { showsLowConfidence } from "../../analysis/settings.ts";
import { formatNumber } from "../../format.ts";
import { groupBy } from "../../group-by.ts";
import { showFile } from "../../navigation.ts";
import { usePaging } from "../../ui/paging.tsx";
import { Card, type SectionProps } from "./card.tsx";

interface Name {
  name: string;
  path: string;
  range: Range;
  suggestion?: string;
}

/** The first claim of each name that nothing serves. */
export function missingNames({ claims }: Inspection): Claim[] {
  const missing = claims.filter((claim) => !claim.served && (showsLowConfidence.value || claim.confidence === "high"));
  return [...groupBy(missing, (claim) => claim.name).values()].flatMap((same) => same.slice(0, 1));
}

function Group({ title, tone, names }: { title: string; tone: string; names: readonly Name[] }) {
  const { shown, more, list } = usePaging(names, 12);
  return (
    <section class={`coverage-group ${tone}`} aria-label={title}>
      <h3>
        {title} <span>{formatNumber(names.length)}</span>
      </h3>
      <ul ref={list}>
        {shown.map(({ name, path, range, suggestion }) => (
          <li key={`${name}:${path}:${range.start.offset}`}>
            <button type="button" class="chip" onClick={() => showFile(path, range)}>
              {name}
              {suggestion && <small> did you mean {suggestion}?</small>}
            </button>
          </li>
        ))}
      </ul>
      {more}
    </section>
  );
}

export function Coverage({ inspection, matches }: SectionProps) {
  const served = inspection.tools.filter((tool) => tool.served);
  const groups = [
    { title: "Named, but not served", tone: "error", names: missingNames(inspection) },
    { title: "Served, but undocumented", tone: "neutral", names: served.filter((tool) => !tool.documented) },
    { title: "Documented and served", tone: "success", names: served.filter((tool) => tool.documented) },
  ];

  return (
    <Card
      title="Docs against server"
      about="The names in your files, beside the tools that are served."
      class="coverage"
    >
      {served.length === 0 ? (
        <p class="card-note">Nothing to compare with: no catalogue is among the served tools.</p>
      ) : (
        <>
          <div class="coverage-bar" aria-hidden="true">
            {groups.map(
              ({ tone, names }) =>
                names.length > 0 && <span key={tone} class={tone} style={{ flexGrow: names.length }} />,
            )}
          </div>
          {groups.map(({ title, tone, names }) => (
            <Group key={tone} title={title} tone={tone} names={names.filter(({ name }) => matches(name))} />
          ))}
        </>
      )}
    </Card>
  );
}
