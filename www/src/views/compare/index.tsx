import { GitCompareArrows, OctagonAlert } from "lucide";
import { useEffect, useMemo, useState } from "preact/hooks";
import { call } from "../../analysis/client.ts";
import type { ComparedCatalogue, Comparison, Moment } from "../../checker/comparison.ts";
import { count, messageOf } from "../../format.ts";
import { Empty } from "../../ui/empty.tsx";
import type { WorkspaceFile } from "../../workspace/model.ts";
import { workspace } from "../../workspace/store.ts";
import { Changes } from "./changes.tsx";
import { cataloguesOf, type Choice, likeliestPair } from "./choices.ts";
import { Source } from "./source.tsx";

const MOMENTS = ["before", "after"] as const;
const TITLES = { before: "Before", after: "After" };

type Choices = Partial<Record<Moment, Choice>>;

/** The last answer, or why there is none. It is undefined while a side is blank. */
function useComparison(before: ComparedCatalogue, after: ComparedCatalogue): Comparison | string | undefined {
  const [outcome, setOutcome] = useState<Comparison | string>();
  const isBlank = !before.content.trim() || !after.content.trim();
  useEffect(() => {
    if (isBlank) return void setOutcome(undefined);
    let isWanted = true;
    void call("compareCatalogues", before, after)
      .catch(messageOf)
      .then((result) => isWanted && setOutcome(result));
    return () => void (isWanted = false);
  }, [before, after, isBlank]);
  return outcome;
}

function useCatalogue(file: WorkspaceFile | undefined, pasted: string): ComparedCatalogue {
  return useMemo(
    () => ({
      name: file?.path ?? "the earlier catalogue",
      content: file?.content ?? pasted,
      complete: file?.server?.complete,
    }),
    [file, pasted],
  );
}

function Outcome({ outcome }: { outcome: Comparison | string | undefined }) {
  if (typeof outcome === "object" && "changes" in outcome) return <Changes {...outcome} />;
  if (outcome === undefined) {
    return (
      <Empty icon={GitCompareArrows} title="See what changed in the tools">
        <p>Paste or choose a catalogue on each side. A server that you connect to is among the choices.</p>
      </Empty>
    );
  }
  return (
    <Empty icon={OctagonAlert} title="Nothing was compared">
      <p>{typeof outcome === "string" ? outcome : "Both sides must be catalogues."}</p>
    </Empty>
  );
}

function Compare({ chosen, onChoose }: { chosen: Choices; onChoose: (chosen: Choices) => void }) {
  const catalogues = cataloguesOf(workspace.value);
  const likeliest = likeliestPair(catalogues);
  const sideOf = (moment: Moment) => {
    const { path, pasted } = chosen[moment] ?? { path: likeliest[moment], pasted: "" };
    const file = catalogues.find((one) => one.path === path);
    return { file, choice: { path: file?.path, pasted } };
  };
  const sides = { before: sideOf("before"), after: sideOf("after") };
  const compared = {
    before: useCatalogue(sides.before.file, sides.before.choice.pasted),
    after: useCatalogue(sides.after.file, sides.after.choice.pasted),
  };
  const outcome = useComparison(compared.before, compared.after);
  const problems = typeof outcome === "object" && "problems" in outcome ? outcome.problems : {};

  return (
    <div class="compare-view">
      <div class="compare">
        {MOMENTS.map((moment) => (
          <Source
            key={moment}
            title={TITLES[moment]}
            catalogues={catalogues}
            choice={sides[moment].choice}
            text={compared[moment].content}
            problem={problems[moment]}
            onChoose={(choice) => onChoose({ ...chosen, [moment]: choice })}
          />
        ))}
        <p class="unseen" role="status">
          {typeof outcome === "object" &&
            "changes" in outcome &&
            `${count(outcome.changes.tools.length, "tool")} changed`}
        </p>
        <Outcome outcome={outcome} />
      </div>
    </div>
  );
}

/** The choices and what was pasted outlast a visit to another view. They are no part of the workspace. */
export function CompareView({ hidden }: { hidden: boolean }) {
  const [chosen, choose] = useState<Choices>({});
  return hidden ? null : <Compare chosen={chosen} onChoose={choose} />;
}
