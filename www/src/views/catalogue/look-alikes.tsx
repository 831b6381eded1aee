import type { InspectedTool, SimilarPair } from "ax-check";
import { useState } from "preact/hooks";
import { percent } from "../../format.ts";
import { showFile } from "../../navigation.ts";
import { usePaging } from "../../ui/paging.tsx";
import { Threshold } from "../../ui/threshold.tsx";
import { workspace } from "../../workspace/store.ts";
import { Card, type SectionProps } from "./card.tsx";

function Words({ title, words, kind }: { title: string; words: readonly string[]; kind: "shared" | "own" }) {
  return (
    <div class={`words ${kind}`}>
      <h3 class="eyebrow">
        {title} · {words.length}
      </h3>
      {words.length === 0 ? (
        <p class="hint">None</p>
      ) : (
        <ul>
          {words.map((word) => (
            <li key={word}>{word}</li>
          ))}
        </ul>
      )}
    </div>
  );
}

function Side({ tool, own }: { tool: InspectedTool; own: readonly string[] }) {
  const pieces = (tool.description ?? "").split(/([\p{L}\p{N}]+)/u);
  const ownWords = new Set(own.map((word) => word.toLowerCase()));
  return (
    <div class="pair-side">
      <button type="button" class="tool-name" onClick={() => showFile(tool.path, tool.range)}>
        {tool.name}
      </button>
      <p>
        {pieces.map((piece, index) => (ownWords.has(piece.toLowerCase()) ? <mark key={index}>{piece}</mark> : piece))}
      </p>
      <Words title="Only here" words={own} kind="own" />
    </div>
  );
}

/** Whether the pair is one that the duplicate rule reports. */
export function isDuplicate(pair: SimilarPair, threshold: number): boolean {
  return pair.similarity >= threshold && pair.confidence === "high";
}

export function LookAlikes({ inspection: { tools, similar }, matches }: SectionProps) {
  const { duplicateThreshold } = workspace.value.settings;
  const toolAt = (index: number) => tools[index] as InspectedTool;
  const pairs = similar
    .filter(({ first, second }) => matches(toolAt(first).name) || matches(toolAt(second).name))
    .toSorted((a, b) => Number(a.confidence === "low") - Number(b.confidence === "low"));
  const [chosen, choose] = useState<number>();
  const [shown, more] = usePaging(pairs, 100);
  const selected: SimilarPair | undefined = pairs.find((pair) => pair.second === chosen) ?? pairs[0];

  return (
    <Card
      title="Look-alikes"
      about="An agent picks a tool by its description. These share half their words or more."
      class="look-alikes"
      tools={<Threshold />}
    >
      {selected ? (
        <div class="pairs">
          <div class="pair-list">
            <ul aria-label="Pairs">
              {shown.map((pair) => (
                <li key={pair.second}>
                  <button type="button" aria-current={pair === selected} onClick={() => choose(pair.second)}>
                    <span class="pair-names">
                      <span class="truncate">{toolAt(pair.first).name}</span>
                      <span class="truncate">{toolAt(pair.second).name}</span>
                    </span>
                    <span class={`badge ${isDuplicate(pair, duplicateThreshold) ? "warning" : ""}`}>
                      {percent(pair.similarity)}
                      {isDuplicate(pair, duplicateThreshold) && <span class="unseen">, reaches the threshold</span>}
                    </span>
                  </button>
                </li>
              ))}
            </ul>
            {more}
          </div>
          <div class="pair-detail">
            <Side tool={toolAt(selected.first)} own={selected.onlyFirst} />
            <Side tool={toolAt(selected.second)} own={selected.onlySecond} />
            <Words
              title={selected.confidence === "low" ? "In both, though the rest tells them apart" : "In both"}
              words={selected.shared}
              kind="shared"
            />
          </div>
        </div>
      ) : (
        <p class="card-note">
          {similar.length > 0 ? "No pair matches the filter." : "No two descriptions look alike."}
        </p>
      )}
    </Card>
  );
}
