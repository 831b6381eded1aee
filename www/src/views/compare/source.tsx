import { useId } from "preact/hooks";
import { Prose } from "../../ui/prose.tsx";
import { isSnapshot, type WorkspaceFile } from "../../workspace/model.ts";
import type { Choice } from "./choices.ts";

interface SourceProps {
  title: string;
  catalogues: readonly WorkspaceFile[];
  choice: Choice;
  text: string;
  problem: string | undefined;
  onChoose: (choice: Choice) => void;
}

/** One side of the comparison. Typing over a file's text makes pasted text of it, and leaves the file alone. */
export function Source({ title, catalogues, choice, text, problem, onChoose }: SourceProps) {
  const problemId = useId();
  return (
    <section class="panel compare-source" aria-label={title}>
      <div class="panel-bar">
        <h2 class="eyebrow">{title}</h2>
        <select
          aria-label={`${title}: which catalogue`}
          value={choice.path ?? ""}
          onChange={({ currentTarget }) => onChoose({ ...choice, path: currentTarget.value || undefined })}
        >
          <option value="">Pasted text</option>
          {catalogues.map((file) => (
            <option key={file.path} value={file.path}>
              {file.path}
              {isSnapshot(file) && " (snapshot)"}
            </option>
          ))}
        </select>
      </div>
      <textarea
        aria-label={`${title}: the catalogue`}
        aria-invalid={Boolean(problem)}
        aria-describedby={problem && problemId}
        placeholder={'Paste a snapshot or a list of tools:\n{ "tools": [ … ] }'}
        spellcheck={false}
        autocapitalize="off"
        value={text}
        onInput={({ currentTarget }) => onChoose({ pasted: currentTarget.value })}
      />
      {problem && (
        <p id={problemId} class="compare-problem" role="alert">
          <Prose text={problem} />
        </p>
      )}
    </section>
  );
}
