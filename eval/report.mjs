// Renders a set's results. The lists come first, so that the figures are on the last screen.

/**
 * @typedef {import("./score.mjs").Trial} Trial
 * @typedef {import("./observe.mjs").Observation
 *   & ReturnType<typeof import("./score.mjs").score>
 *   & { changes?: import("./difference.mjs").Change[] }} Result
 *   without `changes` if the repository failed or has no record
 */

/** @type {{ figure: import("./score.mjs").Figure, title: string, misses: string }[]} */
const FIGURES = [
  { figure: "right", title: "errors and warnings that are right", misses: "False findings" },
  { figure: "clean", title: "repositories without a false error", misses: "Repositories with a false error" },
  { figure: "stale", title: "stale statements reported", misses: "Stale statements missed" },
  { figure: "quiet", title: "true statements left alone", misses: "True statements reported" },
  { figure: "kept", title: "true findings kept", misses: "True findings lost" },
  { figure: "foreseen", title: "corrections foreseen", misses: "Corrections not foreseen" },
  { figure: "caught", title: "breaking changes caught", misses: "Breaking changes not caught" },
];

const CHANGES = ["added", "gone", "changed"];

/**
 * @param {string} set
 * @param {Result[]} results
 */
export function render(set, results) {
  const measured = results.filter(({ failure }) => !failure);
  const failed = results.filter(({ failure }) => failure);
  const sections = [
    ...CHANGES.map((kind) =>
      list(`Findings ${kind} since the record`, measured, ({ changes = [] }) =>
        changes.filter((change) => change.kind === kind).map(({ about }) => about),
      ),
    ),
    ...FIGURES.map(({ figure, misses }) =>
      list(misses, measured, ({ trials }) =>
        trials.filter((trial) => trial.figure === figure && !trial.isMet).map(({ about }) => about),
      ),
    ),
    list("Findings without a label", measured, ({ unlabelled }) => unlabelled),
    list("Files left empty, as the clone lacks them", measured, ({ emptied }) =>
      emptied.length > 0 ? [`${emptied.length}, such as ${emptied[0]}`] : [],
    ),
    list("Not recorded", measured, ({ changes }) => (changes ? [] : [""])),
    list("FAILED, and counted as missing every label", failed, ({ failure = "" }) => [failure]),
    [`Figures for ${set} (${measured.length} of ${results.length} repositories measured)`, ...figures(results)],
  ];
  const shown = sections.filter((lines) => lines.length > 0).map((lines) => lines.join("\n  "));
  return [`# ${set}`, ...shown].join("\n\n");
}

/**
 * @param {string} title
 * @param {Result[]} results
 * @param {(result: Result) => string[]} itemsOf
 */
function list(title, results, itemsOf) {
  const items = results.flatMap((result) =>
    itemsOf(result).map((item) => `${result.labels.repo} ${item}`.trimEnd().replaceAll("\n", "\n    ")),
  );
  return items.length > 0 ? [`${title} (${items.length})`, ...items] : [];
}

/** @param {Result[]} results */
function figures(results) {
  const lines = FIGURES.flatMap(({ figure, title }) => {
    const trials = results.flatMap((result) => result.trials).filter((trial) => trial.figure === figure);
    const groups = [...new Set(trials.flatMap(({ group }) => group ?? []))].toSorted();
    /** @param {string} name */
    const within = (name) => trials.filter(({ group }) => group === name);
    return [row(title, share(trials)), ...groups.map((name) => row(`  ${name}`, share(within(name))))];
  });
  const changes = results.flatMap((result) => result.changes ?? []);
  const counts = CHANGES.map((kind) => `${changes.filter((change) => change.kind === kind).length} ${kind}`);
  return [
    ...lines,
    row("findings without a label", `${results.flatMap(({ unlabelled }) => unlabelled).length}`),
    row("since the record", results.some((result) => result.changes) ? counts.join(", ") : "nothing to compare"),
  ];
}

/**
 * @param {string} name
 * @param {string} value
 */
function row(name, value) {
  return `${name.padEnd(36)} ${value}`;
}

/** @param {Trial[]} trials */
function share(trials) {
  if (trials.length === 0) return "no labels";
  const met = trials.filter(({ isMet }) => isMet).length;
  return `${met}/${trials.length} (${((100 * met) / trials.length).toFixed(1)}%)`;
}
