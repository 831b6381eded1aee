import { stringsIn, valueAt } from "../edit/addition.ts";
import { readYaml } from "../edit/yaml.ts";
import type { Files } from "../files.ts";

export const PIPELINE_PATH = ".gitlab-ci.yml";

const FOR_MERGE_REQUESTS =
  /==\s*["']merge_request_event|(?:^|[(&|])\s*\$CI_MERGE_REQUEST_\w+\s*(?:$|[)&|]|=~|==(?!\s*null))/;

const listOf = (value: unknown): unknown[] => [value ?? []].flat(Infinity);

/** Where the rule is about merge request pipelines, whether it lets them run. */
function verdictOf(rule: unknown): boolean | undefined {
  return FOR_MERGE_REQUESTS.test(stringsIn(valueAt(rule, "if"))) ? valueAt(rule, "when") !== "never" : undefined;
}

function runsInMergeRequests(job: unknown): boolean {
  const only = listOf(valueAt(job, "only", "refs") ?? valueAt(job, "only"));
  return only.includes("merge_requests") || listOf(valueAt(job, "rules")).some(verdictOf);
}

/** A project's .gitlab-ci.yml, with the files of the repository that it includes. */
export class Pipeline {
  /** By path, the file whose keys win first. */
  readonly documents = new Map<string, unknown>();
  /** It includes a file that was not read, which may set the stages. */
  isPartial = false;

  constructor(files: Files) {
    this.#read(files, PIPELINE_PATH);
  }

  #read(files: Files, path: string): void {
    if (this.documents.has(path)) return;
    try {
      this.documents.set(path, readYaml(files.peek(path)));
    } catch {
      this.isPartial = true;
    }
    for (const include of listOf(valueAt(this.documents.get(path), "include")).toReversed()) {
      const local = stringsIn(valueAt(include, "local") ?? (typeof include === "string" ? include : ""));
      const included = local.replace(/^\.?\//, "");
      if (included && !included.includes("..") && files.has(included)) this.#read(files, included);
      else this.isPartial = true;
    }
  }

  #setting(...keys: string[]): unknown {
    return [...this.documents.values()].map((data) => valueAt(data, ...keys)).find((value) => value != null);
  }

  /** Without .pre and .post, whose jobs start no pipeline. */
  get stages(): string[] {
    return listOf(this.#setting("stages")).filter(
      (stage): stage is string => typeof stage === "string" && !stage.startsWith("."),
    );
  }

  get runsForMergeRequests(): boolean {
    const verdicts = listOf(this.#setting("workflow", "rules")).map(verdictOf);
    // A rule that stops only some of them, such as drafts, is followed by one that lets the others run.
    if (verdicts.some((verdict) => verdict !== undefined)) return verdicts.includes(true);
    return [...this.documents.values()].some(
      (data) =>
        Object.values(data ?? {}).some(runsInMergeRequests) ||
        stringsIn(valueAt(data, "include")).includes("Workflows/MergeRequest-Pipelines"),
    );
  }
}
