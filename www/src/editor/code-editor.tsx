import { useLayoutEffect, useRef } from "preact/hooks";
import { analysis, isChecking } from "../analysis/results.ts";
import { pendingJump } from "../navigation.ts";
import { setContent } from "../workspace/edits.ts";
import type { WorkspaceFile } from "../workspace/model.ts";
import { workspace } from "../workspace/store.ts";
import { FileEditor } from "./file-editor.ts";

export function CodeEditor({ file }: { file: WorkspaceFile }) {
  const parent = useRef<HTMLDivElement>(null);
  const editor = useRef<FileEditor | undefined>(undefined);
  const { path } = file;
  const { files } = workspace.value;
  const checking = isChecking.value;
  const report = analysis.value?.report;
  const jump = pendingJump.value;

  useLayoutEffect(() => {
    editor.current = new FileEditor(parent.current as HTMLElement, setContent);
    return () => editor.current?.destroy();
  }, []);

  useLayoutEffect(() => editor.current?.show(file, files), [file, files]);

  // During a check, CodeMirror carries the underlines along with the edits.
  useLayoutEffect(() => {
    if (!checking) editor.current?.showFindings(report?.findings.filter((finding) => finding.path === path) ?? []);
  }, [checking, report, path]);

  useLayoutEffect(() => {
    if (jump?.path !== path) return;
    pendingJump.value = undefined;
    // The pane may be hidden until this render is over, and could not take the focus.
    queueMicrotask(() => editor.current?.select(jump.range));
  }, [jump, path]);

  return <div class="code-editor" ref={parent} />;
}
