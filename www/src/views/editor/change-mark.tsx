import { computed } from "@preact/signals";
import { changesIn } from "../../workspace/originals.ts";
import { workspace } from "../../workspace/store.ts";

/** As one string, so that typing does not draw every mark again. */
const joinedMarks = computed(() =>
  JSON.stringify(
    changesIn(workspace.value).flatMap(({ path, before }) => [
      ...Array.from(path.matchAll(/\//g), ({ index }) => [path.slice(0, index + 1), "changed"]),
      [path, before.content === undefined ? "added" : "changed"],
    ]),
  ),
);
const marks = computed(() => new Map<string, string>(JSON.parse(joinedMarks.value)));

/** A dot for a file or a folder that is not as it was opened. A folder's path ends with a slash. */
export function ChangeMark({ path }: { path: string }) {
  const mark = marks.value.get(path);
  return mark ? (
    <span class={`change-mark ${mark}`} role="img" aria-label={mark} title={`This was ${mark} here`} />
  ) : null;
}
