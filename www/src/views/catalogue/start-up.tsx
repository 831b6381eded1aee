import { useEffect, useState } from "preact/hooks";
import type { ClientLoad, LoadKind, StartUp } from "../../../../pkg/core/types.ts";
import { call } from "../../analysis/client.ts";
import { formatNumber, messageOf } from "../../format.ts";
import { Prose } from "../../ui/prose.tsx";
import type { Workspace } from "../../workspace/model.ts";
import { Card } from "./card.tsx";

const PARTS: { title: string; tone: string; kinds: LoadKind[] }[] = [
  { title: "Instructions", tone: "part-instructions", kinds: ["instructions", "import"] },
  {
    title: "Skills and subagents",
    tone: "part-skills",
    kinds: ["skill-listing", "subagent-listing", "skill", "subagent"],
  },
  { title: "Tools", tone: "part-tools", kinds: ["server-instructions", "tool-names", "tools"] },
];

function ClientCost({ client, plugin, most }: { client: ClientLoad; plugin?: string; most: number }) {
  const { title, tokens, window, loaded, leftOut } = client;
  const shareOf = (kinds: LoadKind[]) =>
    loaded.reduce((sum, load) => sum + (kinds.includes(load.kind) ? load.tokens : 0), 0) / most;
  return (
    <details class="client-cost">
      <summary>
        <span>
          {plugin ? (
            <>
              {plugin} <small>in {title}</small>
            </>
          ) : (
            title
          )}
        </span>
        <span class="stack" aria-hidden="true">
          {PARTS.map(
            ({ tone, kinds }) =>
              shareOf(kinds) > 0 && <span key={tone} class={tone} style={{ "--share": shareOf(kinds) }} />,
          )}
        </span>
        <span>
          {formatNumber(tokens)} <small>{((tokens / window) * 100).toFixed(1)}% of its window</small>
        </span>
      </summary>
      <ul>
        {loaded.map(({ kind, name, tokens: own, note }) => (
          <li key={`${kind} ${name}`}>
            <b>{formatNumber(own)}</b> {name} <span class="hint">{note ?? kind.replace("-", " ")}</span>
          </li>
        ))}
      </ul>
      <p class="hint">
        {/* What the core puts in brackets is the command line's cure. */}
        <Prose text={`Not counted: ${leftOut.map((one) => one.replace(/ \(`ax-check .*\)$/, "")).join("; ")}.`} />
      </p>
    </details>
  );
}

function Chart({ clients, plugins, unread }: StartUp) {
  const most = Math.max(1, ...[...clients, ...plugins.map(({ load }) => load)].map(({ tokens }) => tokens));
  const isAnyLoaded = clients.some(({ tokens }) => tokens > 0);
  if (!isAnyLoaded && plugins.length === 0)
    return <p class="card-note">No client loads any of these files at the start.</p>;
  return (
    <>
      <ul class="legend">
        {PARTS.map(({ title, tone }) => (
          <li key={tone} class={tone}>
            {title}
          </li>
        ))}
      </ul>
      {isAnyLoaded && clients.map((client) => <ClientCost key={client.client} client={client} most={most} />)}
      {plugins.length > 0 && (
        <section class="plugin-costs" aria-label="Plugins">
          <h3 class="eyebrow">What installing a plugin adds</h3>
          {plugins.map(({ name, path, load }) => (
            <ClientCost key={`${path} ${name} ${load.client}`} client={load} plugin={name} most={most} />
          ))}
        </section>
      )}
      {unread.length > 0 && <p class="card-note">Imported, but not in this workspace: {unread.join(", ")}.</p>}
    </>
  );
}

export function StartUpCost({ workspace }: { workspace: Workspace }) {
  const [outcome, setOutcome] = useState<StartUp | string>("Counting…");
  useEffect(() => {
    let isWanted = true;
    void call("startUp", workspace)
      .catch(messageOf)
      .then((result) => isWanted && setOutcome(result));
    return () => void (isWanted = false);
  }, [workspace]);

  return (
    <Card
      title="Cost at the start"
      about="The tokens that each client loads before you type, estimated."
      class="start-up"
    >
      {typeof outcome === "string" ? <p class="card-note">{outcome}</p> : <Chart {...outcome} />}
    </Card>
  );
}
