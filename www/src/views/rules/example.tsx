import type { ExampleFile, Finding, Report, RuleInfo } from "ax-check";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { MarkedText } from "../../ui/marked-text.tsx";

/** A file that the example is checked with. It opens if a finding is in it, or rests on it. */
function Context({ file: { path, content }, findings }: { file: ExampleFile; findings: readonly Finding[] }) {
  const places = findings.flatMap((finding) => [finding, ...(finding.related ?? [])]);
  const ranges = places.flatMap((place) => (place.path === path ? place.range : []));
  const tone = findings.find((finding) => finding.path === path)?.severity ?? "success";
  return (
    <details class={`example-context ${tone}`} open={ranges.length > 0}>
      <summary>
        With <code>{path}</code>
      </summary>
      <pre>
        <MarkedText text={content} ranges={ranges} />
      </pre>
    </details>
  );
}

export function Example({ rule, files }: { rule: RuleInfo; files: readonly ExampleFile[] }) {
  const parent = useRef<HTMLDivElement>(null);
  const [findings, setFindings] = useState<readonly Finding[]>([]);
  const [shown, ...context] = files;
  const ofProject = findings.find((finding) => !files.some(({ path }) => path === finding.path));

  useLayoutEffect(() => {
    const [first, ...others] = files;
    const preview = Object.assign(document.createElement("ax-check-preview"), {
      path: first?.path,
      value: first?.content.replace(/\n$/, ""),
      files: others,
      options: { ...rule.example.options, only: [rule.id] },
      editable: true,
    });
    preview.addEventListener("ax-check-report", (event) => setFindings((event as CustomEvent<Report>).detail.findings));
    parent.current?.replaceChildren(preview);
  }, [rule, files]);

  return (
    <div class="example">
      {ofProject && (
        <p class={`example-project ${ofProject.severity}`}>
          The finding is on <mark class="marked">the project as a whole</mark>, which has{" "}
          {files.map(({ path }) => path).join(", ")}.
        </p>
      )}
      <div ref={parent} hidden={!shown} />
      {context.map((file) => (
        <Context key={file.path} file={file} findings={findings} />
      ))}
    </div>
  );
}
