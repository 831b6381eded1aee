import type { Edit, Finding } from "ax-check";
import { WandSparkles } from "lucide";
import type { ComponentChild } from "preact";
import { useEffect, useState } from "preact/hooks";
import { applyFix } from "../../../analysis/findings.ts";
import { Icon } from "../../../ui/icon.tsx";
import { fileAt, type Workspace } from "../../../workspace/model.ts";
import { Side } from "./side.tsx";

const MARKER = /<!--\s*\/?ax-check:.*?-->|\{\/\*\s*\/?ax-check:.*?\*\/\}/g;

/** The passage before and after the edit, each with the rest of its lines, since a count stands inside a sentence. */
function versionsOf(content: string, { range: { start, end }, text }: Edit): [string, string] {
  const lead = content.slice(content.lastIndexOf("\n", start.offset - 1) + 1, start.offset);
  const rest = content.slice(end.offset).split("\n", 1)[0] ?? "";
  const within = (body: string) => lead.replace(MARKER, "") + body + rest.replace(MARKER, "");
  return [within(content.slice(start.offset, end.offset)), within(text)];
}

const asSource = (text: string): ComponentChild => <pre>{text.trim()}</pre>;

/** The parser is fetched when first needed. Offline that may fail, and the source still says what will be written. */
function useRenderer(): typeof asSource | undefined {
  const [renderer, setRenderer] = useState<{ render: typeof asSource }>();
  useEffect(() => {
    import("./rendered-markdown.tsx").then(
      ({ renderMarkdown }) => setRenderer({ render: renderMarkdown }),
      () => setRenderer({ render: asSource }),
    );
  }, []);
  return renderer?.render;
}

export function PassagePreview({ finding, edit, workspace }: { finding: Finding; edit: Edit; workspace: Workspace }) {
  const render = useRenderer();
  const [now, next] = versionsOf(fileAt(workspace, edit.path)?.content ?? "", edit);
  const shown = (text: string) =>
    text.trim() ? <div class="rendered">{render?.(text)}</div> : <p class="card-note">The passage is empty.</p>;
  const apply = (
    <button type="button" class="button small fix" onClick={() => applyFix(finding)}>
      <Icon of={WandSparkles} />
      Write it
    </button>
  );
  return (
    <>
      <Side title="As it reads now" tone={finding.severity}>
        {shown(now)}
      </Side>
      <Side title="As it will read" tone="success" action={apply}>
        {shown(next)}
      </Side>
    </>
  );
}
