import { OctagonAlert } from "lucide";
import { check, failure } from "../analysis/results.ts";
import { Empty } from "./empty.tsx";

/** Stands in for results that are not there yet, or that failed. */
export function Unchecked() {
  if (!failure.value) return <p class="empty">Checking…</p>;
  return (
    <Empty icon={OctagonAlert} title="Nothing was checked">
      <p role="alert">{failure.value}</p>
      <button type="button" class="button" onClick={check}>
        Try again
      </button>
    </Empty>
  );
}
