import type { InspectedTool, Inspection, SimilarPair } from "ax-check";
import { useState } from "preact/hooks";
import { showsLowConfidence } from "../../analysis/settings.ts";
import { percent } from "../../format.ts";
import { showFile } from "../../navigation.ts";
import { usePaging } from "../../ui/paging.tsx";
import { Threshold } from "../../ui/threshold.tsx";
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

const keyOf = ({ first, second }: SimilarPair): string => `${first} ${second}`;

/** The pairs that AXC-D013 reports. */
export function reportedPairs({ duplicates }: Inspection): SimilarPair[] {
  return duplicates.filter(({ confidence }) => confidence === "high" || showsLowConfidence.value);
}

/** The reported ones, and then each tool with its closest earlier match. Those that are told apart come last. */
function allPairs(inspection: Inspection, reported: ReadonlySet<string>): SimilarPair[] {
  const pairs = new Map([...inspection.similar, ...inspection.duplicates].map((pair) => [keyOf(pair), pair]));
  const rank = (pair: SimilarPair) => (reported.has(keyOf(pair)) ? 0 : pair.confidence === "high" ? 1 : 2);
  return [...pairs.values()].toSorted((a, b) => rank(a) - rank(b) || b.similarity - a.similarity);
}

/** A bare figure would mislead where the words in common are those of sentences that many tools repeat. */
function Likeness({ pair, isReported }: { pair: SimilarPair; isReported: boolean }) {
  if (pair.confidence === "low" && !isReported) return <span class="badge">told apart</span>;
  return (
    <span class={`badge ${isReported ? "warning" : ""}`}>
      {percent(pair.similarity)}
      {isReported && <span class="unseen">, reaches the threshold</span>}
    </span>
  );
}

export function LookAlikes({ inspection, matches }: SectionProps) {
  const toolAt = (index: number) => inspection.tools[index] as InspectedTool;
  const reported = new Set(reportedPairs(inspection).map(keyOf));
  const all = allPairs(inspection, reported);
  const pairs = all.filter(({ first, second }) => matches(toolAt(first).name) || matches(toolAt(second).name));
  const [chosen, choose] = useState<string>();
  const { shown, more, list } = usePaging(pairs, 100);
  const selected: SimilarPair | undefined = pairs.find((pair) => keyOf(pair) === chosen) ?? pairs[0];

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
            <ul aria-label="Pairs" ref={list}>
              {shown.map((pair) => (
                <li key={keyOf(pair)}>
                  <button type="button" aria-current={pair === selected} onClick={() => choose(keyOf(pair))}>
                    <span class="pair-names">
                      <span>{toolAt(pair.first).name}</span>
                      <span>{toolAt(pair.second).name}</span>
                    </span>
                    <Likeness pair={pair} isReported={reported.has(keyOf(pair))} />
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
              title={selected.confidence === "low" ? "In both, but told apart" : "In both"}
              words={selected.shared}
              kind="shared"
            />
          </div>
        </div>
      ) : (
        <p class="card-note">{all.length > 0 ? "No pair matches the filter." : "No two descriptions look alike."}</p>
      )}
    </Card>
  );
}
