import { addToYaml } from "../edit/yaml.ts";
import type { Installation } from "../installation.ts";
import type { Part } from "../parts.ts";
import { Pipeline, PIPELINE_PATH } from "./gitlab-pipeline.ts";

const REPORT = "gl-code-quality-report.json";

/** Both have git, which the slim ones lack. */
const IMAGES = { node: "node:24", python: "python:3.13" };

// Each runs on the default branch too and finds nothing there: GitLab shows a report only beside one of the target.
const IN_MERGE_REQUESTS = {
  rules: [{ if: '$CI_PIPELINE_SOURCE == "merge_request_event"' }, { if: "$CI_COMMIT_BRANCH == $CI_DEFAULT_BRANCH" }],
  // In a merged results pipeline, HEAD also holds the target's newer commits. Only there is the first variable set.
  findBase: ['base="${CI_MERGE_REQUEST_TARGET_BRANCH_SHA:-${CI_MERGE_REQUEST_DIFF_BASE_SHA:-HEAD}}"'],
};
const ON_BRANCHES = {
  rules: [{ if: "$CI_COMMIT_BRANCH" }],
  findBase: ['git fetch origin "$CI_DEFAULT_BRANCH"', 'base="$(git rev-parse FETCH_HEAD)"'],
};

function stageAmong(stages: readonly string[]): string {
  return (
    stages.find((stage) => /lint/i.test(stage)) ??
    stages.find((stage) => /test|check/i.test(stage)) ??
    stages[0] ??
    "test"
  );
}

function jobFor(pipeline: Pipeline, { runtime, install, command }: Installation["ci"]): object {
  // As the only job of a merge request pipeline, it would stand for the project's tests in "Pipelines must succeed".
  const { rules, findBase } = pipeline.runsForMergeRequests ? IN_MERGE_REQUESTS : ON_BRANCHES;
  const check = `${command} --since "$base"`;
  return {
    stage: stageAmong(pipeline.stages),
    image: IMAGES[runtime],
    needs: [],
    // The project's before_script, services and cache are made for another image.
    inherit: { default: ["tags"] },
    variables: { GIT_DEPTH: "0" },
    rules,
    script: [
      // The image has no pipx, and needs none.
      install.replace(/^pipx/, "pip"),
      ...findBase,
      `${check} --fail-on never`,
      `${check} --format gitlab --output ${REPORT}`,
    ],
    artifacts: { when: "always", reports: { codequality: REPORT } },
  };
}

export const gitlab: Part = {
  name: "gitlab",
  fits: ({ files }) => files.has(PIPELINE_PATH),
  path: () => PIPELINE_PATH,
  elsewhere: (setting) =>
    [...new Pipeline(setting.files).documents.keys()].find((path) => setting.runsAxCheck(setting.files.peek(path))),
  edit(text, { files, installation }) {
    const entries = { "ax-check": jobFor(new Pipeline(files), installation.ci) };
    return addToYaml(text, { keys: [], entries }).replace(/(?<=\S(\r?\n))(?=ax-check:)/, "$1");
  },
  advice({ files }) {
    if (!new Pipeline(files).isPartial) return undefined;
    return `${PIPELINE_PATH} includes files that init has not read. Check that the job's stage and rules fit them.`;
  },
};
