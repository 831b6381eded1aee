import { useLayoutEffect } from "preact/hooks";
import { undoLastFix } from "../workspace/fixing.ts";

/** These undo their own typing, or hide what would be undone. */
const HAS_OWN_UNDO = ".cm-editor, input, textarea, dialog";

function onKeyDown(event: KeyboardEvent): void {
  const isUndo = (event.ctrlKey || event.metaKey) && !event.shiftKey && event.key.toLowerCase() === "z";
  if (!isUndo || event.composedPath().some((node) => node instanceof Element && node.matches(HAS_OWN_UNDO))) return;
  // The browser would undo the typing in whichever field had the keyboard last.
  event.preventDefault();
  undoLastFix();
}

/** Ctrl+Z undoes a fix also where the keyboard is in no editor, as after a double click in the list. */
export function useUndoKey(): void {
  useLayoutEffect(() => {
    addEventListener("keydown", onKeyDown);
    return () => removeEventListener("keydown", onKeyDown);
  }, []);
}
