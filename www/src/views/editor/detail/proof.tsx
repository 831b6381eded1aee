import type { Finding, Related } from "ax-check";
import { showFinding } from "../../../analysis/findings.ts";
import { MarkedText } from "../../../ui/marked-text.tsx";
import { fileAt, type Workspace } from "../../../workspace/model.ts";
import { excerptLines } from "./excerpt-lines.ts";
import { Side } from "./side.tsx";

interface ExcerptProps {
  title: string;
  tone: string;
  place: Pick<Related, "path" | "range">;
  workspace: Workspace;
  onOpen: () => void;
}

function Excerpt({ title, tone, place: { path, range }, workspace, onOpen }: ExcerptProps) {
  const file = fileAt(workspace, path);
  const link = (
    <button type="button" class="rule-link" title="Go there in the editor" onClick={onOpen}>
      {path}:{range.start.line}
    </button>
  );
  return (
    <Side title={title} tone={tone} action={file && link}>
      {file ? (
        <div class="excerpt">
          {excerptLines(file.content, range).map(({ number, text, from, isCutAtStart, isCutAtEnd }) => (
            <div key={number} class={range.start.line <= number && number <= range.end.line ? "is-meant" : undefined}>
              <span class="line-number">{number}</span>
              <span>
                {isCutAtStart && "…"}
                <MarkedText text={text} from={from} ranges={[range]} />
                {isCutAtEnd && "…"}
              </span>
            </div>
          ))}
        </div>
      ) : (
        <p class="card-note">This workspace does not have the text of {path}.</p>
      )}
    </Side>
  );
}

interface ProofProps {
  finding: Finding;
  related: Related;
  relatedIndex: number;
  workspace: Workspace;
}

/** What a file says, beside the place that the finding rests on. */
export function Proof({ finding, related, relatedIndex, workspace }: ProofProps) {
  return (
    <>
      <Excerpt
        title="The statement"
        tone={finding.severity}
        place={finding}
        workspace={workspace}
        onOpen={() => showFinding(finding, { relatedIndex })}
      />
      <Excerpt
        title={related.message.replace(/\.$/, "")}
        tone="success"
        place={related}
        workspace={workspace}
        onOpen={() => showFinding(finding, { relatedIndex, goesToRelated: true })}
      />
    </>
  );
}
