import type { Finding, Report, Severity } from "ax-check";
import { CircleCheck, FileQuestionMark, ListFilter } from "lucide";
import { useMemo, useState } from "preact/hooks";
import { detail } from "../../analysis/detail.ts";
import { gravestFirst, LEVELS, showFinding } from "../../analysis/findings.ts";
import { analysis, isChecking } from "../../analysis/results.ts";
import { count, formatNumber } from "../../format.ts";
import { Empty } from "../../ui/empty.tsx";
import { FindingActions, FindingHelp } from "../../ui/finding-parts.tsx";
import { LevelIcon } from "../../ui/icon.tsx";
import { usePaging } from "../../ui/paging.tsx";
import { Prose } from "../../ui/prose.tsx";
import { ignoreRepeatedClick } from "../../ui/single-click.ts";
import { Unchecked } from "../../ui/unchecked.tsx";
import { NotShown } from "./not-shown.tsx";

const LEVEL_NAMES = { error: "Errors", warning: "Warnings", info: "Notes" };

function FindingItem({ finding }: { finding: Finding }) {
  const { line, column } = finding.range.start;
  return (
    <li class="finding">
      <button
        type="button"
        class="finding-message"
        aria-current={detail.value?.finding === finding}
        onClick={() => showFinding(finding)}
      >
        <LevelIcon level={finding.severity} />
        <span>
          <Prose text={finding.message} />
          <span class="finding-place">
            {finding.path}:{line}:{column}
          </span>
        </span>
      </button>
      <FindingHelp finding={finding} />
      <FindingActions finding={finding} />
    </li>
  );
}

function NothingToList({ report }: { report: Report }) {
  if (report.findings.length > 0) return <Empty icon={ListFilter} title="The filter hides every finding" />;
  if (report.summary.files === 0) return <Empty icon={FileQuestionMark} title="Nothing to check yet" />;
  return (
    <Empty icon={CircleCheck} title="No findings">
      <p>
        {count(report.summary.files, "file")} checked.
        {report.skipped.length > 0 && " Some rules were skipped, which is not a pass."}
      </p>
    </Empty>
  );
}

function FindingList({ report, levels }: { report: Report; levels: readonly Severity[] }) {
  const findings = gravestFirst(report.findings, levels);
  const { shown, more, list } = usePaging(findings, 50);
  if (findings.length === 0) return <NothingToList report={report} />;
  return (
    <div class="finding-list" onClickCapture={ignoreRepeatedClick}>
      <ul ref={list}>
        {shown.map((finding, index) => (
          <FindingItem key={index} finding={finding} />
        ))}
      </ul>
      {more}
    </div>
  );
}

export function FindingsPanel() {
  const report = analysis.value?.report;
  const [levels, setLevels] = useState(LEVELS);
  const countOf = (level: Severity) => report?.findings.filter((finding) => finding.severity === level).length ?? 0;
  const toggle = (level: Severity) =>
    setLevels(levels.includes(level) ? levels.filter((other) => other !== level) : [...levels, level]);
  // The same element again is not rendered again, which keeps the list out of every keystroke.
  const list = useMemo(() => report && <FindingList report={report} levels={levels} />, [report, levels]);

  return (
    <section class="panel findings" aria-label="Findings" aria-busy={isChecking.value}>
      <div class="panel-bar">
        <h2 class="eyebrow">Findings</h2>
        <div class="panel-tools" role="group" aria-label="Levels to list">
          {LEVELS.map((level) => (
            <button
              key={level}
              type="button"
              class="level-filter"
              title={`Show or hide ${LEVEL_NAMES[level].toLowerCase()}`}
              aria-pressed={levels.includes(level)}
              onClick={() => toggle(level)}
            >
              <LevelIcon level={level} decorative />
              <span class="unseen">{LEVEL_NAMES[level]} </span>
              {formatNumber(countOf(level))}
            </button>
          ))}
        </div>
      </div>
      <p class="unseen" role="status">
        {report && count(report.findings.length, "finding")}
      </p>
      {list ?? <Unchecked />}
      {report && <NotShown report={report} />}
    </section>
  );
}
